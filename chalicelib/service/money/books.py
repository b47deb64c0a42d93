"""The books as lines, in the order in which the money moved, each with the kitty after it."""

from bisect import bisect
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from datetime import date as Date
from functools import cached_property
from typing import Literal

from pydantic import Field

from chalicelib.club.carried import Amendments, Carried, recent_since
from chalicelib.club.evening import Evening
from chalicelib.club.ledger import Cash, Dated, Dues, Entry, EntryKind, Mark
from chalicelib.core.model import Model
from chalicelib.core.versions import etag_of
from chalicelib.core.wording import money, spoken
from chalicelib.service.context import Context
from chalicelib.service.money.cash import Payout, people
from chalicelib.service.money.dues import all_dues, existing_dues
from chalicelib.service.money.entries import BUY_INS, handout_id, mark_id
from chalicelib.store import kinds

EARLIEST = datetime.min.replace(tzinfo=UTC)
FORWARD = "brought forward"  # no id has a space


class LedgerEntry(Model):
    id: str = Field(description="With `evening`, it names the entry.")
    kind: EntryKind | Literal["buy_ins", "payouts", "settled", "change"] = Field(
        description="A `change` moves no money until it is settled. A `count` moves its difference."
    )
    date: Date = Field(description="The day on which the money moved.")
    text: str
    evening: str | None = None
    in_cents: int = 0
    out_cents: int = 0
    people: list[Payout] = Field([], description="A refund, or a prize to give back, is negative.")
    voided: bool = Field(False, description="It counts nowhere.")
    can_be_voided: bool = True
    kitty_cents: int = Field(0, description="After this line.")
    currency: str | None = Field(None, description="Set for a line of an earlier kitty, in other money.")

    @property
    def net(self) -> int:
        return 0 if self.voided else self.in_cents - self.out_cents


@dataclass(frozen=True)
class Books:
    """All that has moved or is owed. Settled years may be one line, `club/carried.py` says how."""

    context: Context
    evenings: dict[str, Evening]
    cash: dict[str, Cash]
    written: dict[str, Entry]
    dues: dict[str, Dues]

    @classmethod
    def of(cls, context: Context, since: Date = Date.max) -> "Books":
        """With every line from `since` on, and the recent ones in any case."""
        carried, generation = carried_now(context), context.generation
        if carried is None or min(since, recent_since(context.today())) < carried.before:
            return cls.whole(context)
        register = context.register.in_order()
        ids = [i for i, filed in register.items() if filed.day >= carried.before or i in carried.evenings]
        entries, dues = kinds.ENTRY.all(generation), kinds.DUES.all(generation)
        entry_ids = sorted({*carried.entries, *amendments(context).since(carried.before)})
        context.docs.fetch(
            *(ref(generation, i) for i in ids for ref in (kinds.evening, kinds.cash)),
            *map(entries.at, entry_ids),
            *map(dues.at, carried.dues),
        )
        written = {i: entry for i in entry_ids if (entry := context.read(entries.at(i)))}
        if any(entry.period not in (None, *carried.dues) for entry in written.values()):
            return cls.whole(context)  # more was paid on dues that had been settled
        written |= {FORWARD: carried.forward} if carried.forward else {}
        evenings = context.evenings_called(ids)
        cash = {i: _standing(evening, context.cash(i)) for i, evening in evenings.items()}
        return cls(context, evenings, cash, written, {i: existing_dues(context, i) for i in carried.dues})

    @classmethod
    def whole(cls, context: Context) -> "Books":
        evenings, generation = context.stored_evenings(), context.generation
        stored = context.docs.each(kinds.CASH.all(generation))
        cash = {i: _standing(evening, stored.get(i, Cash())) for i, evening in evenings.items()}
        return cls(context, evenings, cash, context.docs.each(kinds.ENTRY.all(generation)), all_dues(context))

    @cached_property
    def counts(self) -> list[Entry]:
        return sorted((e for e in self.written.values() if e.kind == "count" and not e.voided), key=_when)

    @property
    def kitty_began(self) -> Date:
        """The day on which the club took up its present money."""
        return max((count.date for count in self.counts if count.ends_currency), default=Date.min)

    def kitty_on(self, day: Date) -> int:
        return next((line.kitty_cents for line in self.lines[::-1] if line.date <= day), 0)

    @cached_property
    def lines(self) -> list[LedgerEntry]:
        found = [each for evening_id in self.evenings for each in self._of_evening(evening_id)]
        found += [(entry, self._written(entry_id, None, entry)) for entry_id, entry in self.written.items()]
        found.sort(key=lambda each: (each[1].date, each[0].at or EARLIEST))
        lines: list[LedgerEntry] = []
        kitty = 0
        for source, line in found:
            if isinstance(source, Entry) and source.kind == "count" and not source.voided:
                line = self._counted(line, source, kitty, is_first=source is self.counts[0])
                kitty = source.cents - line.net
                if ended := source.ends_currency:
                    lines = [each.but(currency=each.currency or ended) for each in lines]
            kitty += line.net
            lines.append(line.but(kitty_cents=kitty))
        return lines

    def _counted(self, line: LedgerEntry, count: Entry, kitty: int, is_first: bool) -> LedgerEntry:
        if count.ends_currency:
            return line.but(
                text=f"A new kitty. The one before ended with {money(kitty, count.ends_currency)}"
            )
        difference = count.cents - kitty
        words = (
            "more than expected" if difference > 0 else "less than expected" if difference else "as expected"
        )
        text = count.text or ("Starting balance" if is_first else f"Counted the box: {words}")
        return line.but(text=text, in_cents=max(difference, 0), out_cents=max(-difference, 0))

    def _written(self, entry_id: str, evening_id: str | None, entry: Entry) -> LedgerEntry:
        text = entry.text or "Counted the box"
        if entry.period and not entry.text:
            text = f"Dues for {self.dues[entry.period].title}" + ", paid back" * (entry.kind == "spending")
        line = LedgerEntry(id=entry_id, kind=entry.kind, date=entry.date, text=text, evening=evening_id)
        sign = {"spending": -1, "count": 0}.get(entry.kind, 1)
        return self._moving(
            line, entry, [sign * entry.cents], {entry.player: entry.cents} if entry.player else {}
        )

    def _of_evening(self, evening_id: str) -> Iterator[tuple[Dated, LedgerEntry]]:
        evening, cash = self.evenings[evening_id], self.cash[evening_id]
        yield from self._buy_ins(evening_id)
        for entry_id, entry in cash.entries.items():
            yield entry, self._written(entry_id, evening_id, entry)
        for position, handout in enumerate(cash.handouts):
            line = LedgerEntry(
                id=handout_id(position),
                kind="settled" if position else "payouts",
                date=handout.day(evening.date),
                text=f"Prizes of {spoken(evening.date)} put right" if position else "Prizes paid at closing",
                evening=evening_id,
            )
            yield (
                handout,
                self._moving(line, handout, [-cents for cents in handout.cents.values()], handout.cents),
            )

    def _buy_ins(self, evening_id: str) -> Iterator[tuple[Dated, LedgerEntry]]:
        """Those of one day are one line, unless the box was counted between them."""
        evening, cash = self.evenings[evening_id], self.cash[evening_id]
        what = "Ticket" if evening.fundraiser else "Buy-in"
        together: dict[tuple[Date, int], list[Mark]] = {}
        for mark in cash.marks:
            day = mark.day(evening.date)
            if mark.late or (mark.voided and not cash.marks_voided):
                text = f"{what} for {spoken(evening.date)}" + ", paid back" * (mark.cents < 0)
                line = LedgerEntry(id=mark_id(mark), kind="buy_ins", date=day, text=text, evening=evening_id)
                if not mark.late:
                    line = line.but(text="Paid mark taken off", can_be_voided=False)
                yield mark, self._moving(line, mark, [mark.cents], {mark.player: mark.cents})
            else:
                counted = bisect(self.counts, _when(mark.but(date=day)), key=_when)
                together.setdefault((day, counted), []).append(mark)
        for number, ((day, _), marks) in enumerate(together.items(), 1):
            text = f"{what}s" if day == evening.date else f"{what}s for {spoken(evening.date)}"
            line = LedgerEntry(
                id=BUY_INS if number == 1 else f"{BUY_INS}-{number}",
                kind="buy_ins",
                date=day,
                text=f"{what}s of a deleted night" if evening.deleted_at else text,
                evening=evening_id,
                can_be_voided=evening.deleted_at is not None,
            )
            by_player = Counter[str]()
            for mark in marks:
                by_player[mark.player] += mark.cents
            paid = +by_player
            yield marks[0], self._moving(line, marks[0], paid.values(), paid)

    def _moving(
        self, line: LedgerEntry, source: Dated, into_box: Collection[int], by_player: Mapping[str, int]
    ) -> LedgerEntry:
        if source.forgiven:
            let_go = money(abs(sum(into_box)), self.context.club.settings.currency)
            line = line.but(
                text=f"{let_go} let go: " + line.text.removesuffix(", paid back").removesuffix(" put right")
            )
            into_box, by_player = [], dict.fromkeys(by_player, 0)
        return line.but(
            in_cents=sum(cents for cents in into_box if cents > 0),
            out_cents=-sum(cents for cents in into_box if cents < 0),
            people=people(self.context, by_player),
            voided=source.voided,
        )


def amendments(context: Context) -> Amendments:
    return context.read(kinds.AMENDMENTS.of(context.generation)) or Amendments()


def carrying_basis(context: Context) -> str:
    club = context.club
    return etag_of([amendments(context).edition, club.edition, club.settings.currency])


def carried_now(context: Context) -> Carried | None:
    ref, generation = kinds.CARRIED.of(context.generation), context.generation
    context.docs.fetch(ref, kinds.AMENDMENTS.of(generation))
    carried = context.read(ref)
    return carried if carried and carried.basis == carrying_basis(context) else None


def _when(recorded: Dated) -> tuple[Date, datetime]:
    return recorded.date, recorded.at or EARLIEST


def _standing(evening: Evening, cash: Cash) -> Cash:
    """The buy-ins of a deleted evening are voided as one, and come back with it."""
    if not (cash.marks_voided and evening.deleted_at):
        return cash.but(marks_voided=False)
    return cash.but(marks=[mark.but(voided=True) for mark in cash.marks if mark.late or not mark.voided])
