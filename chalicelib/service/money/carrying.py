"""Carry earlier years forward, and end what was carried when one of them is written in."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

from chalicelib.club.carried import Carried, is_recent_cause, recent_since
from chalicelib.club.evening import Evening
from chalicelib.club.ledger import Cash, Entry
from chalicelib.club.periods import CURRENT
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.service.facts import BooksWritten
from chalicelib.service.money.books import Books, amendments, carried_now, carrying_basis
from chalicelib.service.money.cash import currency_of
from chalicelib.service.money.owing import Owing, read_owing
from chalicelib.service.standings.putting import Recipe, put
from chalicelib.store import kinds
from chalicelib.store.protocol import Key


def amend(context: Context, fact: BooksWritten) -> None:
    ref, today = kinds.AMENDMENTS.of(context.generation), context.today()
    if any(_may_be_carried(context, fact.name, each) for each in fact.versions):
        context.unit.stage(ref, amendments(context).anew(today))
    elif isinstance(entry := fact.versions[0], Entry):
        context.unit.stage(ref, amendments(context).noting(fact.name, entry.date, today))


def _may_be_carried(context: Context, name: str, document: Model) -> bool:
    new_year = context.today().replace(month=1, day=1)
    match document:
        case Entry():
            return document.date < new_year or bool(document.ends_currency)
        case Evening() if document.date < new_year:  # an import writes many, and none has money
            context.unit.require(kinds.cash(context.generation, name))  # it may be getting some
            return document.has_money or document.is_for_a_cause or context.cash(name).has_lines
        case Evening():
            return False
        case Cash():
            context.unit.require(kinds.evening(context.generation, name))  # it may be moving
            return context.stored_evening(name).date < new_year
    return True


def carry_forward(context: Context, written: Iterable[Key]) -> None:
    """For the stream."""
    if any(kinds.kind_at(key) in (kinds.CLUB, *kinds.BOOKS) for key in written):
        put(context, Recipe(kinds.CARRIED.of(context.generation), _count))


def _count(context: Context) -> Carried | None:
    """None if the stored one will do. The basis is read first, so it is never newer than the books."""
    before = min(recent_since(context.today()), context.period(CURRENT).start)
    basis, stored = carrying_basis(context), carried_now(context)
    if context.club.state != "open" or (stored and stored.before == before):
        return None
    whole, eve = Books.whole(context), before - timedelta(1)
    owing = [each for each in read_owing(whole) if each.cents]
    dues = _open_dues(whole, owing, before)
    evenings, entries = _open_evenings(whole, owing, before), _open_entries(whole, dues, before)
    rest = replace(whole, evenings=evenings, written=entries)
    forward = Entry(
        kind="income",
        cents=whole.kitty_on(eve) - rest.kitty_on(eve),
        date=max((line.date for line in whole.lines if line.date < before), default=eve),
        at=datetime.max.replace(tzinfo=UTC),
        text="Brought forward",
    )
    return Carried(
        basis=basis,
        before=before,
        forward=forward if len(rest.lines) < len(whole.lines) else None,
        evenings=[i for i, evening in evenings.items() if evening.date < before],
        entries=list(entries),
        dues=dues,
    )


def _open_dues(whole: Books, owing: list[Owing], before: date) -> list[str]:
    """A deleted player owes nothing, but her id may come back."""
    named = {each.period for each in owing} | {e.period for e in whole.written.values() if e.date >= before}
    roster = whole.context.roster.players.keys()
    return [
        i
        for i, dues in whole.dues.items()
        if i in named or dues.end >= before or not roster >= {*dues.players}
    ]


def _open_evenings(whole: Books, owing: list[Owing], before: date) -> dict[str, Evening]:
    """With those that a score can still change, and recent causes, which may yet get a donation."""
    context, currency = whole.context, whole.context.club.settings.currency
    named = {each.evening for each in owing} | {line.evening for line in whole.lines if line.date >= before}
    in_this_kitty = {line.evening for line in whole.lines if not line.currency}
    return {
        i: evening
        for i, evening in whole.evenings.items()
        if i in named
        or evening.date >= before
        or (evening.has_money and evening.is_held and not evening.closed and not evening.deleted_at)
        or is_recent_cause(evening, before)
        or (i in in_this_kitty and currency_of(context, evening) != currency)  # the ledger warns of it
    }


def _open_entries(whole: Books, dues: list[str], before: date) -> dict[str, Entry]:
    """The kitty goes on from the last count, and began with the last change of money."""
    last_count = [count for count in whole.counts if count.date < before][-1:]
    return {
        i: entry
        for i, entry in whole.written.items()
        if entry.date >= before or entry.period in dues or entry.ends_currency or entry in last_count
    }
