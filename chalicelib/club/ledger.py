"""What the books keep: only money that someone said changed hands, each with its own amount and day.

Players are ids, so a rename, a merge or an erasure rewrites nothing here.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date as Date
from datetime import datetime
from typing import Literal

from chalicelib.club.merges import Merges
from chalicelib.core.model import Model

EntryKind = Literal["income", "spending", "dues", "count"]
REST_OF_POT = "rest-of-pot"  # the id of the entry for what a typed pot has beyond the buy-ins
MAX_HANDOUTS = 200
MAX_MARKS = 3_000
MAX_EVENING_ENTRIES = 200


class Dated(Model):
    date: Date
    at: datetime | None = None  # orders the lines of one day
    voided: bool = False
    forgiven: bool = False  # it ends a debt, and no money moved

    @property
    def counts(self) -> bool:
        return not (self.voided or self.forgiven)


class Entry(Dated):
    """Written by hand, and only ever voided."""

    kind: EntryKind
    cents: int
    text: str | None = None
    player: str | None = None
    period: str | None = None  # whose dues it pays, or pays back
    to_cause: bool = False  # spending that hands over what an evening raised, and so is none of its costs
    ends_currency: str | None = None  # a count that begins a new kitty: the sign of the one before


class OfEvening(Dated):
    late: bool = False  # it settles something afterwards

    def day(self, night: Date) -> Date:
        """Otherwise it moved on the night, whenever that was typed up, or ahead of it."""
        return self.date if self.late else min(self.date, night)


class Mark(OfEvening):
    """A buy-in or a ticket, or a part of one. A refund is negative."""

    number: int
    player: str
    cents: int
    price: int  # hers, whatever it becomes afterwards
    taken_off: Date | None = None


class Handout(OfEvening):
    """Prize money. What a player gave back is negative."""

    cents: dict[str, int] = {}


class Cash(Model):
    """One evening's money. It also notes what is due, so that the books need not read its scores."""

    marks: list[Mark] = []
    handouts: list[Handout] = []  # first what was paid at closing, then what was put right
    entries: dict[str, Entry] = {}  # raffles, donations, costs, and what went to the cause
    marks_voided: bool = False  # holds only while the evening is deleted
    everyone_paid: bool | None = None  # what was said at closing
    # It was closed without scores. Until one is corrected, the first handout follows what is typed in.
    provisional: bool = False
    came: list[str] = []  # who owes a buy-in, in the order of their names at closing
    due: dict[str, int] = {}  # the prizes, as the sheet has them now

    @property
    def has_lines(self) -> bool:
        return bool(self.marks or self.entries or any(handout.cents for handout in self.handouts))

    def marks_by_person(self, merges: Merges) -> dict[str, list[Mark]]:
        found: dict[str, list[Mark]] = {}
        for mark in self.marks:
            if not mark.voided:
                found.setdefault(merges.person(mark.player), []).append(mark)
        return found

    def marking(self, marks: Iterable[Mark]) -> "Cash":
        """A mark that is put back takes the place of the one that was taken off."""
        first = 1 + max((mark.number for mark in self.marks), default=0)
        new = [mark.but(number=number) for number, mark in enumerate(marks, first)]
        back = {(mark.player, mark.cents) for mark in new}
        kept = [mark for mark in self.marks if not (mark.voided and (mark.player, mark.cents) in back)]
        return self.but(marks=kept + new)

    def prizes_to_put_right(self, due: Mapping[str, int], merges: Merges) -> dict[str, int]:
        """What each person should get, or give back if it is negative."""
        if not self.handouts or self.handouts[0].voided:
            return {}
        difference, let_go = Counter(merges.added_up(due)), Counter[str]()
        for handout in self.handouts:
            if not handout.voided:
                (let_go.update if handout.forgiven else difference.subtract)(merges.added_up(handout.cents))
        return {p: left for p, cents in difference.items() if (left := after_forgiving(cents, let_go[p]))}

    @property
    def gifts(self) -> int:
        """Raffles and donations."""
        income = (entry for entry in self.entries.values() if entry.kind == "income" and not entry.to_cause)
        return sum(entry.cents for entry in income if entry.counts)

    @property
    def rest_of_pot(self) -> int:
        entry = self.entries.get(REST_OF_POT)
        return entry.cents if entry and entry.counts else 0

    @property
    def takings(self) -> int:
        return money_in(self.marks) + self.gifts

    def raised(self, prizes: int) -> int:
        costs = (entry for entry in self.entries.values() if entry.kind == "spending" and not entry.to_cause)
        return self.takings - prizes - sum(entry.cents for entry in costs if entry.counts)

    @property
    def handed_over(self) -> int:
        return sum(cause_share(entry) for entry in self.entries.values() if entry.to_cause and entry.counts)


def cause_share(entry: Entry) -> int:
    return entry.cents if entry.kind == "spending" else -entry.cents


def money_in(marks: Iterable[Mark]) -> int:
    return sum(mark.cents for mark in marks if mark.counts)


def after_forgiving(owed: int, let_go: int) -> int:
    """Letting go makes a debt smaller, in either direction. It never makes one the other way."""
    if owed * let_go <= 0:
        return owed
    return owed - let_go if abs(let_go) < abs(owed) else 0


def price_for(hers: Sequence[Mark], price: int) -> int:
    """Once she has paid something, a new price is not for her."""
    return hers[-1].price if money_in(hers) > 0 else price


def still_to_pay(hers: Sequence[Mark], price: int | None) -> int:
    """With no price, all of it goes back."""
    owed = (0 if price is None else price_for(hers, price)) - money_in(hers)
    return after_forgiving(owed, sum(mark.cents for mark in hers if mark.forgiven))


class Dues(Model):
    """They keep their period's name and days, since a season can be removed."""

    title: str
    start: Date
    end: Date
    cents: int
    players: list[str]
    currency: str | None = None  # set once they belong to an earlier kitty
