"""The books of a period: what came in and went out, who owes, and what is in the kitty. Also as CSV."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from datetime import date as Date
from decimal import Decimal

from pydantic import Field

from chalicelib.club.periods import Period, find_period
from chalicelib.core.model import Flag, Model
from chalicelib.core.names import alphabetical
from chalicelib.core.wording import money
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.money.books import Books, LedgerEntry
from chalicelib.service.money.cash import Payout, people
from chalicelib.service.money.entries import check_may_read
from chalicelib.service.money.owing import Owing, change_id, due_now, mark_paid_on_the_night, read_owing
from chalicelib.service.responses import CSV, ExportOptions, File, Named
from chalicelib.sheets.writing import Cells, to_csv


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
    currency: str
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
    debts: list[Debt] = Field(description="Dues and buy-ins that are still owed, from before the period too.")
    owing: list[Owing] = Field(description="Those, and all else that is to be put right, whatever its year.")


class EveryonePaid(Model):
    earlier: Flag = Field(False, description="The evenings before the period, in place of its own.")


def read_ledger(context: Context, period_id: str) -> Ledger:
    check_may_read(context)
    period = context.period(period_id)
    books = Books.of(context, period.start)
    so_far = [line for line in books.lines if line.date <= period.end]
    lines = [line for line in so_far if line.date >= period.start]
    # Two kitties in different money are never added up.
    counted = [line for line in lines if not line.voided and line.currency == so_far[-1].currency]
    kitty, balance = so_far[-1].kitty_cents if so_far else 0, sum(line.net for line in counted)
    owing = [each for each in read_owing(books) if each.cents]
    owed = [
        each
        for each in owing
        if each.cents > 0 and each.kind in ("dues", "buy_in") and each.since <= period.end
    ]
    debts = _debts(owed)
    unpaid, earlier = (sum(each.cents for each in _buy_ins(owed, period, before)) for before in (False, True))
    return Ledger(
        period=period.id,
        title=period.title,
        start=period.start,
        end=period.end,
        currency=(so_far and so_far[-1].currency) or context.club.settings.currency,
        in_cents=sum(line.in_cents for line in counted),
        out_cents=sum(line.out_cents for line in counted),
        balance_cents=balance,
        brought_forward_cents=kitty - balance,
        kitty_cents=kitty,
        unpaid_buy_ins_cents=unpaid,
        earlier_unpaid_buy_ins_cents=earlier,
        shown_to_members=context.club.books_shown,
        notes=list(_notes(books, period, owing, unpaid, earlier)),
        entries=sorted([*lines, *_changes(books, period)], key=lambda line: line.date),
        players=_players(context, counted, debts),
        debts=debts,
        owing=owing,
    )


@act
def mark_period_paid(context: Context, period_id: str, wanted: EveryonePaid) -> None:
    period = find_period(period_id, context.club.seasons)
    mark_paid_on_the_night(context, _buy_ins(read_owing(Books.of(context)), period, wanted.earlier))


def _buy_ins(owing: list[Owing], period: Period, earlier: bool) -> list[Owing]:
    buy_ins = [each for each in owing if each.kind == "buy_in"]
    return [each for each in buy_ins if (each.since < period.start if earlier else period.holds(each.since))]


def _debts(owed: list[Owing]) -> list[Debt]:
    debts: dict[tuple[str | None, str | None], Debt] = {}
    for each in sorted(owed, key=lambda each: (each.kind, each.since)):
        blank = Debt(text=each.text, evening=each.evening, period=each.period, people=[])
        debt = debts.setdefault((each.evening, each.period), blank)
        debt.people.append(Payout(id=each.player or "", name=each.name, cents=each.cents))
    return list(debts.values())


def _changes(books: Books, period: Period) -> Iterator[LedgerEntry]:
    for evening_id, cash in due_now(books).items():
        evening, change = books.evenings[evening_id], cash.prizes_to_put_right(cash.due, books.context.merges)
        is_reopened = not evening.closed and not evening.deleted_at and bool(cash.handouts)
        if period.holds(evening.date) and (change or is_reopened):
            what = (
                "Evening deleted"
                if evening.deleted_at
                else "Evening reopened"
                if is_reopened
                else "Prizes changed"
            )
            yield LedgerEntry(
                id=change_id(change),
                kind="change",
                date=evening.date,
                text=f"{what} since closing",
                evening=evening_id,
                people=people(books.context, change),
                can_be_voided=False,
            )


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


def _notes(books: Books, period: Period, owing: list[Owing], unpaid: int, earlier: int) -> Iterator[str]:
    """Why the kitty may not match the cash box."""
    currency = books.context.club.settings.currency
    if unpaid:
        yield f"{money(unpaid, currency)} of buy-ins is not marked Paid, so the kitty does not count it yet."
    if earlier:
        yield f"{money(earlier, currency)} of earlier buy-ins is not marked Paid, so it is not counted."
    for each in owing:
        if each.kind == "cause" and each.cents < 0 and each.since <= period.end:
            yield f"{money(-each.cents, currency)} is still to be handed to {each.name}."
    paid_in = {
        books.evenings[line.evening].currency for line in books.lines if line.evening and not line.currency
    }
    for other in sorted(filter(None, paid_in - {currency})):
        yield f"Some nights were paid in {other}. Count the box, so that the kitty goes on in {currency}."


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
        if entry.currency and entry.currency != ledger.currency:
            yield _row(f"Earlier kitty, in {entry.currency}", about | {"Player": names}, Amount=entry.net)
        elif entry.voided:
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
