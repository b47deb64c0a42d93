"""Every evening's date and state, in one small document.

It is written in the same commit as the evening, so unlike the index it never lags. An act finds the
evenings that it needs here, and reads no others.
"""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Literal, NamedTuple

from chalicelib.club.evening import LINKS_LAST, Evening
from chalicelib.core.model import Model

ListedState = Literal["planned", "open", "closed", "cancelled"]


class Filed(NamedTuple):
    day: date
    state: ListedState | Literal["deleted"]
    links_until: date | None = None

    @classmethod
    def of(cls, evening: Evening) -> "Filed":
        return cls(evening.date, _state(evening), _links_until(evening))

    def may_have_links(self, today: date) -> bool:
        return self.links_until is not None and today <= self.links_until


class Register(Model):
    evenings: dict[str, Filed] = {}

    @classmethod
    def of(cls, evenings: Mapping[str, Evening]) -> "Register":
        return cls(evenings={evening_id: Filed.of(evening) for evening_id, evening in evenings.items()})

    def filing(self, evening_id: str, evening: Evening | None, today: date) -> "Register":
        """It also forgets the links that have ended, to stay small."""
        others = {
            each: filed if filed.may_have_links(today) else filed._replace(links_until=None)
            for each, filed in self.evenings.items()
            if each != evening_id
        }
        return self.but(evenings=others | ({evening_id: Filed.of(evening)} if evening else {}))

    def in_order(self) -> dict[str, Filed]:
        return dict(sorted(self.evenings.items(), key=lambda item: (item[1].day, item[0])))

    def days(self) -> dict[str, date]:
        """Without those that are deleted."""
        return {each: filed.day for each, filed in self.evenings.items() if filed.state != "deleted"}


def _state(evening: Evening) -> ListedState | Literal["deleted"]:
    if evening.deleted_at:
        return "deleted"
    if evening.cancelled:
        return "cancelled"
    if evening.closed:
        return "closed"
    return "planned" if evening.is_planned else "open"


def _links_until(evening: Evening) -> date | None:
    if not evening.keys:
        return None
    if not evening.closed:
        return date.max
    closed_on = evening.closed_at.date() if evening.closed_at else evening.date
    latest = max(closed_on, *(record.created_at.date() for record in evening.keys))
    return latest + LINKS_LAST + timedelta(2)  # whatever the time zone
