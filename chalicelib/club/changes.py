"""What has changed in a club lately, for apps that poll. A thing that changes again keeps one entry."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from chalicelib.core.model import Model

ChangeKind = Literal["scores", "evening", "replies", "roster", "club"]
KEPT = 1_000
KEPT_FOR = timedelta(days=45)
CURSOR = re.compile(r"(?P<generation>[0-9a-f]{0,16})-(?P<number>[0-9]{1,12})")


class Subject(NamedTuple):
    kind: ChangeKind
    evening: str | None
    is_private: bool  # for members and organisers only


class Noted(NamedTuple):
    number: int
    subject: Subject
    at: datetime


class Changes(Model):
    noted: list[Noted] = []  # oldest first
    forgotten: int = 0  # whoever has not seen this number has missed something
    forgotten_public: int = 0  # likewise, for a key that sees nothing private
    active_at: datetime | None = None
    public_at: datetime | None = None  # of the last change that any key may know of
    roster_edition: int | None = None  # the last that was noted

    @property
    def latest(self) -> int:
        return self.noted[-1].number if self.noted else self.forgotten

    def noting(self, subjects: Iterable[Subject], now: datetime) -> "Changes":
        new = dict.fromkeys(subjects)
        noted = [each for each in self.noted if each.subject not in new]
        noted += [Noted(number, subject, now) for number, subject in enumerate(new, self.latest + 1)]
        too_old = sum(each.at < now - KEPT_FOR for each in noted)
        going = max(too_old, len(noted) - KEPT)
        public = [each.number for each in noted[:going] if not each.subject.is_private]
        return self.but(
            noted=noted[going:],
            forgotten=max((each.number for each in noted[:going]), default=self.forgotten),
            forgotten_public=max(public, default=self.forgotten_public),
            active_at=now,
            public_at=self.public_at if all(subject.is_private for subject in new) else now,
        )

    def oldest_cursor(self, sees_private: bool) -> int:
        return self.forgotten if sees_private else self.forgotten_public

    def having_lost_track(self) -> "Changes":
        return self.but(noted=[], forgotten=self.latest + 1, forgotten_public=self.latest + 1)
