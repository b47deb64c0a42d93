"""The settled part of earlier years as one sum, so that the books need not read it.

The stream works it out. An act that writes into an earlier year ends it, in the same commit, by raising
the edition that it was worked out for. Until there is a new one, the books are read whole.
"""

from datetime import date, timedelta

from chalicelib.club.evening import Evening
from chalicelib.club.ledger import Entry
from chalicelib.core.model import Model

# December's money is often put right in January. It also keeps a slow act at New Year clear of the sum.
LEFT_OPEN = timedelta(90)
MAX_NOTED = 500


class Carried(Model):
    basis: str
    before: date
    forward: Entry | None = None  # stands for all that is not read
    # What is read, besides the evenings from `before` on and the entries that have been noted since.
    evenings: list[str] = []
    entries: list[str] = []
    dues: list[str] = []


class Amendments(Model):
    edition: int = 0
    year: int = 0
    entries: dict[str, date] = {}  # those written in this edition, since their ids do not say when

    def anew(self, today: date) -> "Amendments":
        return Amendments(edition=self.edition + 1, year=today.year)

    def noting(self, entry_id: str, day: date, today: date) -> "Amendments":
        if self.year != today.year or len(self.entries) >= MAX_NOTED:
            return self.anew(today)
        return self.but(entries=self.entries | {entry_id: day})

    def since(self, first: date) -> list[str]:
        return [entry_id for entry_id, day in self.entries.items() if day >= first]


def recent_since(today: date) -> date:
    return date((today - LEFT_OPEN).year, 1, 1)


def is_recent_cause(evening: Evening, since: date) -> bool:
    return evening.is_for_a_cause and not evening.deleted_at and evening.date.year >= since.year - 1
