"""An evening's replies, and who has a seat by them. One document, so that one put decides the last seat."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal

from chalicelib.club.merges import Merges
from chalicelib.club.roster import Roster
from chalicelib.core.model import Model

KEPT_CHANGES = 200
Answer = Literal["in", "out"]
# Her own seat as a member: she held it when she replied, she had none to hold, or she has let it go.
Hold = Literal["held", "none", "let_go"]


class Reply(Model):
    player: str
    answer: Answer | None = None  # None: taken back after her seat had gone to another
    sub: str | None = None
    hold: Hold = "none"
    number: int = 0  # of two merged players' replies, the higher counts


class ReplyChange(Model):
    at: datetime
    player: str
    answer: Answer | None = None  # None: taken back
    sub: str | None = None
    role: str
    key_id: str | None = None
    link: str = ""  # its label, unless it is one player's own
    by: str | None = None  # the player who was asking, if that is known


class Replies(Model):
    queue: list[Reply] = []  # in order of asking
    changes: list[ReplyChange] = []  # oldest first

    def noting(self, change: ReplyChange) -> "Replies":
        return self.but(changes=[*self.changes, change][-KEPT_CHANGES:])

    def erasing(self, players: Collection[str]) -> "Replies":
        queue, changes = [], []
        for reply in self.queue:
            if reply.player not in players:
                queue.append(reply.but(sub=None, hold="let_go") if reply.sub in players else reply)
        for change in self.changes:
            if change.player not in players and change.sub not in players:
                changes.append(change.but(by=None) if change.by in players else change)
        return Replies(queue=queue, changes=changes)


@dataclass(frozen=True)
class SeatQueue:
    """Worked out on reading, so it follows the roster, merges and the number of seats with no write."""

    replies: Replies
    roster: Roster
    merges: Merges
    limit: int | None

    def plays(self, person: str) -> bool:
        player = self.roster.players.get(person)
        return player is not None and not player.retired and not player.guest

    @cached_property
    def members(self) -> dict[str, None]:
        """In the roster's order."""
        return dict.fromkeys(self.roster.members(self.merges))

    @property
    def count(self) -> int:
        """With no limit set: the tables that the members need."""
        if self.limit is not None:
            return self.limit
        return max(4, len(self.members) + -len(self.members) % 4)

    @property
    def members_hold(self) -> bool:
        return len(self.members) <= self.count

    @cached_property
    def said(self) -> dict[str, Reply]:
        """The reply that counts for each person, in order of asking."""
        by_age = sorted(self.replies.queue, key=lambda reply: reply.number)
        latest = {self.merges.person(reply.player): reply for reply in by_age}
        said: dict[str, Reply] = {}
        for reply in self.replies.queue:
            person = self.merges.person(reply.player)
            if latest[person] is reply and self.plays(person):
                said[person] = reply
        return said

    def answer(self, person: str) -> Answer | None:
        return self.said[person].answer if person in self.said else None

    def sub_of(self, person: str) -> str | None:
        reply = self.said.get(person)
        if reply is None or reply.sub is None:
            return None
        sub = self.merges.person(reply.sub)
        return sub if self.plays(sub) and self.answer(sub) != "out" else None

    @cached_property
    def claims(self) -> dict[str, str]:
        """Everyone who wants a seat, first served first, and whose reply gives her that place."""
        claims: dict[str, str] = {}
        for person in sorted(self.said, key=lambda person: not self._is_own_seat(person)):
            if self.answer(person) == "in":
                claims.setdefault(person, person)
            elif sub := self.sub_of(person):
                claims.setdefault(sub, person)
        return claims

    @cached_property
    def silent(self) -> list[str]:
        return [p for p in self.members if self.answer(p) is None and p not in self.claims]

    @cached_property
    def holding(self) -> list[str]:
        """The silent members for whom a seat is kept."""
        if not self.members_hold:
            return []
        return [person for person in self.silent if person not in self.said]

    @cached_property
    def seated(self) -> list[str]:
        return list(self.claims)[: self.count - len(self.holding)]

    @property
    def waiting(self) -> list[str]:
        return list(self.claims)[len(self.seated) :]

    @property
    def out(self) -> list[str]:
        return [person for person in self.said if self.answer(person) == "out"]

    @property
    def open(self) -> int:
        return self.count - len(self.holding) - len(self.seated)

    @property
    def subs(self) -> dict[str, str]:
        """Each member who has named a sub, and that sub."""
        return {person: sub for person in self.said if (sub := self.sub_of(person))}

    def _is_own_seat(self, person: str) -> bool:
        hold = self.said[person].hold
        return hold == "held" or (hold == "none" and self.members_hold and person in self.members)
