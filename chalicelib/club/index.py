"""A club's evenings by date, and its months, so that no page has to read its whole history."""

import datetime
from collections.abc import Iterable

from chalicelib.club.evening import Evening
from chalicelib.core.model import Model

# A night runs past midnight, and its cards are often typed in the next morning.
NIGHT_LINGERS = datetime.timedelta(1)


class Listed(Model):
    id: str
    date: datetime.date
    title: str | None = None
    closed: bool
    in_standings: bool
    host: str | None = None
    time: str | None = None
    place: str | None = None  # this and the note are private: whoever shows them checks the caller
    note: str | None = None
    seats: int | None = None
    cancelled: bool = False
    fundraiser: bool = False
    is_planned: bool = False
    sequence: int = 0
    changed_at: datetime.datetime | None = None

    @property
    def is_held(self) -> bool:
        return not self.is_planned and not self.cancelled

    def is_to_come(self, today: datetime.date) -> bool:
        """Tonight is, until it has been opened."""
        is_ahead = self.date > today or (self.date == today and self.is_planned)
        return is_ahead and not self.cancelled and not self.closed


class IndexEntry(Model):
    evening: Listed | None = None  # None under a date that the evening has left
    counted: int | None = None  # the edition of the evening that the standings have followed


class Calendar(Model):
    """The first day of each month that has an evening, for links between pages."""

    months: list[datetime.date] = []
    years: list[int] = []  # those that are kept as totals
    seasons: list[str] = []  # likewise
    counted: int | None = None  # the edition of the club that the standings have followed


def listed(evening_id: str, evening: Evening) -> Listed:
    shared = {name: getattr(evening, name) for name in Listed.model_fields if name != "id"}
    return Listed(id=evening_id, **shared)


def is_day_over(evenings: Iterable[Listed | Evening], has_passed: bool = False) -> bool:
    """Given one day's evenings. Awards are often given on the last night itself, once all are closed."""
    counting = [evening for evening in evenings if evening.in_standings and not evening.cancelled]
    return all(evening.closed for evening in counting) if counting else has_passed
