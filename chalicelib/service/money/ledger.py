"""The books of a period: what came in and went out, who owes, and what is in the kitty. Also as CSV."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from datetime import date as Date
from decimal import Decimal

from pydantic import Field

from chalicelib.club.evening import Evening
from chalicelib.club.ledger import BUY_INS, Dues, Entry, PaidMarks, PaidOut, handout_id
from chalicelib.club.periods import Period, find_period, year_of
from chalicelib.core.model import Flag, Model
from chalicelib.core.names import alphabetical
from chalicelib.core.wording import money, spoken
from chalicelib.service.acts import act, announce_each
from chalicelib.service.context import Context
from chalicelib.service.facts import BuyInsPaid
from chalicelib.service.money.dues import unpaid_dues
from chalicelib.service.money.entries import LedgerEntry, check_may_read, people, written_line
from chalicelib.service.money.paid import paid_marks
from chalicelib.service.money.payouts import change_id, change_since, currency_of, paid_out
from chalicelib.service.money.prizes import Payout
from chalicelib.service.play.live import settlement
from chalicelib.service.responses import CSV, ExportOptions, File, Named
from chalicelib.sheets.writing import Cells, to_csv
from chalicelib.store import kinds


@dataclass(frozen=True)
class Account:
    evening_id: str
    evening: Evening
    lines: list[LedgerEntry]
    unpaid: list[str]
    for_cause_cents: int


def accounts(context: Context, period: Period) -> list[Account]:
    """Of every evening up to the period's end."""
    evenings = {i: each for i, each in context.stored_evenings().items() if each.date <= period.end}
    for kind in (kinds.PAID, kinds.PAID_OUT):
        context.docs.fetch(*(kind.of(context.generation, i) for i in evenings))
    return [_account(context, i, each, period.holds(each.date)) for i, each in evenings.items()]


def _account(context: Context, evening_id: str, evening: Evening, recount: bool) -> Account:
    paid = paid_out(context, evening_id)
    came = paid.came or evening.came
    lines = [*_buy_ins(context, evening_id, evening), *_handouts(context, evening_id, evening, paid)]
    due: Mapping[str, int] = {}
    for_cause = 0
    if recount and not evening.deleted_at and evening.has_money and evening.is_held:
        sheet = settlement(context, evening_id)
        came, due = list(sheet.payers), sheet.payouts
        if sheet.cause and evening.closed:
            for_cause = max(sheet.kept_cents, 0)
    if recount:
        lines += _change(context, evening_id, evening, paid, due)
    unpaid = set()
    if evening.rules.buy_in_cents and evening.is_held and not evening.deleted_at:
        unpaid = set(map(context.merges.person, came)) - paid_marks(context, evening_id).keys()
    return Account(evening_id, evening, lines, sorted(unpaid), for_cause)


def _buy_ins(context: Context, evening_id: str, evening: Evening) -> Iterator[LedgerEntry]:
    marks = context.read(kinds.PAID.of(context.generation, evening_id)) or PaidMarks()
    is_deleted = evening.deleted_at is not None
    if marks.cents:
        yield LedgerEntry(
            id=BUY_INS,
            kind="buy_ins",
            date=evening.date,
            text="Buy-ins of a deleted evening" if is_deleted else "Buy-ins",
            evening=evening_id,
            in_cents=sum(marks.cents.values()),
            people=people(context, marks.cents),
            voided=marks.voided and is_deleted,
            can_be_voided=is_deleted,
        )
    for mark in marks.taken_off:
        if mark.player in context.roster.players:  # a name typed by mistake can be deleted
            yield LedgerEntry(
                id=f"unpaid-{mark.player}-{mark.cents}",
                kind="buy_ins",
                date=evening.date,
                text="Paid mark taken off",
                evening=evening_id,
                in_cents=mark.cents,
                people=people(context, {mark.player: mark.cents}),
                voided=True,
                can_be_voided=False,
            )


def _handouts(context: Context, evening_id: str, evening: Evening, paid: PaidOut) -> Iterator[LedgerEntry]:
    for number, handout in enumerate(paid.handouts):
        line = LedgerEntry(
            id=handout_id(number),
            kind="payouts",
            date=evening.date,
            text="Prizes paid at closing",
            evening=evening_id,
            in_cents=-sum(cents for cents in handout.cents.values() if cents < 0),
            out_cents=sum(cents for cents in handout.cents.values() if cents > 0),
            people=people(context, handout.cents),
            voided=handout.voided,
        )
        if number > 0:
            line = line.but(kind="settled", text="Prizes put right")
        yield line


def _change(
    context: Context, evening_id: str, evening: Evening, paid: PaidOut, due: Mapping[str, int]
) -> Iterator[LedgerEntry]:
    change = change_since(context, paid, due)
    is_reopened = not evening.closed and not evening.deleted_at and bool(paid.handouts)
    if not change and not is_reopened:
        return
    text = "Prizes changed since closing"
    if evening.deleted_at:
        text = "Evening deleted since closing"
    elif is_reopened:
        text = "Evening reopened since closing"
    yield LedgerEntry(
        id=change_id(change),
        kind="change",
        date=evening.date,
        text=text,
        evening=evening_id,
        people=people(context, change),
        can_be_voided=False,
    )


class LedgerPlayer(Named):
    paid_cents: int = Field(description="Buy-ins, dues and other income in her name.")
    won_cents: int
    owes_cents: int


class Debt(Model):
    """An evening's buy-ins or a period's dues."""

    text: str
    evening: str | None = None
    period: str | None = None
    people: list[Payout]


class Ledger(Model):
    period: str
    title: str
    start: Date
    end: Date
    in_cents: int
    out_cents: int
    balance_cents: int = Field(description="In less out, for this period alone.")
    brought_forward_cents: int
    kitty_cents: int = Field(description="What was brought forward, plus the balance.")
    unpaid_buy_ins_cents: int
    earlier_unpaid_buy_ins_cents: int
    shown_to_members: bool
    notes: list[str]
    entries: list[LedgerEntry]
    players: list[LedgerPlayer]
    debts: list[Debt]


class EveryonePaid(Model):
    earlier: Flag = Field(False, description="The evenings before the period, in place of its own.")


def read_ledger(context: Context, period_id: str) -> Ledger:
    check_may_read(context)
    period = find_period(period_id, context.club.seasons)
    own, earlier = _accounts(context, period)
    written = context.docs.each(kinds.ENTRY.all(context.generation))
    dues = context.docs.each(kinds.DUES.all(context.generation))
    every_line = [line for account in earlier + own for line in account.lines]
    every_line += [written_line(context, entry_id, entry, dues) for entry_id, entry in written.items()]
    lines = sorted((line for line in every_line if period.holds(line.date)), key=lambda line: line.date)
    counted = [line for line in lines if not line.voided]
    before = [line for line in every_line if line.date < period.start and not line.voided]
    debts = [*_buy_in_debts(context, own), *_dues_debts(context, period, dues, list(written.values()))]
    return Ledger(
        period=period.id,
        title=period.title,
        start=period.start,
        end=period.end,
        in_cents=sum(line.in_cents for line in counted),
        out_cents=sum(line.out_cents for line in counted),
        balance_cents=_balance(counted),
        brought_forward_cents=_balance(before),
        kitty_cents=_balance(before + counted),
        unpaid_buy_ins_cents=_unpaid(own),
        earlier_unpaid_buy_ins_cents=_unpaid(earlier),
        shown_to_members=context.club.books_shown,
        notes=list(_notes(context, own, earlier)),
        entries=lines,
        players=_players(context, counted, debts),
        debts=debts,
    )


def all_debts(context: Context) -> list[Debt]:
    """Of every year so far."""
    so_far = replace(year_of(context.today()), start=Date.min)
    written = list(context.docs.each(kinds.ENTRY.all(context.generation)).values())
    dues = context.docs.each(kinds.DUES.all(context.generation))
    return [*_buy_in_debts(context, accounts(context, so_far)), *_dues_debts(context, so_far, dues, written)]


@act
def mark_period_paid(context: Context, period_id: str, wanted: EveryonePaid) -> None:
    own, earlier = _accounts(context, find_period(period_id, context.club.seasons))
    owing = [account for account in (earlier if wanted.earlier else own) if account.unpaid]
    announce_each(context, [BuyInsPaid(evening=each.evening_id, players=each.unpaid) for each in owing])


def _accounts(context: Context, period: Period) -> tuple[list[Account], list[Account]]:
    found = accounts(context, period)
    own = [account for account in found if period.holds(account.evening.date)]
    return own, [account for account in found if account.evening.date < period.start]


def _balance(lines: Iterable[LedgerEntry]) -> int:
    return sum(line.in_cents - line.out_cents for line in lines)


def _unpaid(found: list[Account]) -> int:
    return sum(len(account.unpaid) * account.evening.rules.buy_in_cents for account in found)


def _buy_in_debts(context: Context, own: list[Account]) -> Iterator[Debt]:
    for account in own:
        if owed := dict.fromkeys(account.unpaid, account.evening.rules.buy_in_cents):
            text = f"Buy-in, {spoken(account.evening.date)}"
            yield Debt(text=text, evening=account.evening_id, people=people(context, owed))


def _dues_debts(
    context: Context, period: Period, every_dues: Mapping[str, Dues], written: list[Entry]
) -> Iterator[Debt]:
    for period_id, dues in every_dues.items():
        overlaps = dues.start <= period.end and period.start <= dues.end
        if overlaps and (owed := unpaid_dues(context, period_id, dues, written)):
            yield Debt(text=f"Dues for {dues.title}", period=period_id, people=people(context, owed))


def _players(context: Context, counted: list[LedgerEntry], debts: list[Debt]) -> list[LedgerPlayer]:
    paid: Counter[str] = Counter()
    won: Counter[str] = Counter()
    owes: Counter[str] = Counter()
    for line in counted:
        amounts = {person.id: person.cents for person in line.people}
        if line.kind in ("buy_ins", "dues", "income"):
            paid.update(amounts)
        elif line.kind in ("payouts", "settled"):
            won.update(amounts)
    for debt in debts:
        owes.update({person.id: person.cents for person in debt.people})
    players = [
        LedgerPlayer(
            id=p, name=context.shown.name(p), paid_cents=paid[p], won_cents=won[p], owes_cents=owes[p]
        )
        for p in sorted({*paid, *won, *owes})
    ]
    return sorted(players, key=lambda player: alphabetical(player.name))


def _notes(context: Context, own: list[Account], earlier: list[Account]) -> Iterator[str]:
    """Why the kitty may not match the cash box."""
    currency = context.club.settings.currency
    if cents := _unpaid(own):
        yield f"{money(cents, currency)} of buy-ins is not marked Paid, so the kitty does not count it yet."
    if cents := _unpaid(earlier):
        yield f"{money(cents, currency)} of earlier buy-ins is not marked Paid, so it is not brought forward."
    for other in sorted(
        {currency_of(context, each.evening) for each in earlier + own if each.lines} - {currency}
    ):
        yield f"Some evenings were paid in {other}. Their amounts are counted as {currency}, not converted."
    for account in own:
        evening, day = account.evening, spoken(account.evening.date)
        if evening.deleted_at:
            continue
        currency = currency_of(context, evening)
        if account.for_cause_cents:
            raised = f"{day} raised {money(account.for_cause_cents, currency)} for {evening.rules.cause}"
            yield f"{raised}. The kitty holds it until it is written in as spending."
        if not evening.rules.buy_in_cents and any(line.out_cents for line in account.lines):
            yield f"{day} paid prizes but had no buy-in. If money was collected, write it in as income."
        for person in people(context, paid_marks(context, account.evening_id)):
            if person.cents != evening.rules.buy_in_cents:
                paid, buy_in = money(person.cents, currency), money(evening.rules.buy_in_cents, currency)
                yield f"On {day}, {person.name} paid {paid}, but the buy-in is {buy_in}."


HEADINGS = ("Section", "Date", "What", "Player", "In", "Out", "Amount", "Paid", "Won", "Owes")


def ledger_file(context: Context, period_id: str, options: ExportOptions) -> File:
    ledger = read_ledger(context, period_id)
    content = to_csv([HEADINGS, *_entries(ledger), *_sums(ledger)], options.delimiter)
    return File(f"{context.club_id}-{period_id}-books.csv", CSV, content)


def _entries(ledger: Ledger) -> Iterator[Cells]:
    """Only what counts is under In and Out, so those columns add up."""
    for entry in ledger.entries:
        about: dict[str, str | date] = {"Date": entry.date, "What": entry.text}
        names = ", ".join(person.name for person in entry.people)
        if entry.voided:
            yield _row("Voided", about | {"Player": names}, Amount=entry.in_cents - entry.out_cents)
        elif entry.kind == "change":
            for person in entry.people:
                yield _row("Change, not settled", about | {"Player": person.name}, Amount=person.cents)
        elif not entry.people:
            yield _row("Entry", about, In=entry.in_cents, Out=entry.out_cents)
        else:
            for person in entry.people:
                came_in = person.cents
                if entry.kind in ("payouts", "settled", "spending"):
                    came_in = -person.cents
                yield _row("Entry", about | {"Player": person.name}, In=max(came_in, 0), Out=max(-came_in, 0))


def _sums(ledger: Ledger) -> Iterator[Cells]:
    yield _row("Balance", {"What": "Brought forward"}, Amount=ledger.brought_forward_cents)
    yield _row("Balance", {"What": "Came in"}, Amount=ledger.in_cents)
    yield _row("Balance", {"What": "Went out"}, Amount=ledger.out_cents)
    yield _row("Balance", {"What": "In the kitty"}, Amount=ledger.kitty_cents)
    for each in ledger.players:
        yield _row(
            "Player", {"Player": each.name}, Paid=each.paid_cents, Won=each.won_cents, Owes=each.owes_cents
        )
    for note in ledger.notes:
        yield _row("Note", {"What": note})


def _row(section: str, words: Mapping[str, str | date], **cents: int) -> Cells:
    amounts = {heading: Decimal(value).scaleb(-2) for heading, value in cents.items()}
    cells: dict[str, str | date | Decimal] = {"Section": section, **words, **amounts}
    return [cells.get(heading) for heading in HEADINGS]
