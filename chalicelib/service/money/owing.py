"""The one list of who owes and who is owed, over all years, and settling it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date as Date
from datetime import datetime
from itertools import count
from typing import Annotated, Literal

from pydantic import Field

from chalicelib.club.ledger import Cash, Dated, Entry, Handout, after_forgiving, cause_share, still_to_pay
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Cents, Flag, Id, Model
from chalicelib.core.names import alphabetical
from chalicelib.core.versions import etag_of
from chalicelib.core.wording import money, spoken
from chalicelib.service.acts import act, announce_each
from chalicelib.service.context import Context
from chalicelib.service.facts import BuyInsNotPaid, BuyInsPaid
from chalicelib.service.money.books import EARLIEST, Books, LedgerEntry
from chalicelib.service.money.cash import currency_of, save_cash
from chalicelib.service.money.entries import handout_id, mark_id, save_entry, stored_entry
from chalicelib.service.money.paid import mark_late
from chalicelib.service.play.live import settlement
from chalicelib.store import kinds

# An evening that is still open has not noted what is due, so its scores are read. A club has few such.
OPEN_EVENINGS_READ = 12
OwingKind = Literal["dues", "buy_in", "prize", "cause"]


class Account(Model):
    kind: OwingKind
    evening: Id | None = None
    period: Id | None = Field(None, description="For dues.")
    player: Id | None = Field(None, description="Null for a cause.")

    @property
    def key(self) -> str:
        return f"{self.kind}.{self.evening or self.period}.{self.player or ''}"


class Owing(Account):
    name: str = Field(description="The player's, or the cause's.")
    text: str
    since: Date
    cents: int = Field(description="What she owes the club. What the club owes is negative.")
    settled_today: LedgerEntry | None = Field(
        None, exclude=True
    )  # so that a page keeps her row, with an undo


def read_owing(books: Books) -> list[Owing]:
    """By name. With what was settled today, at 0."""
    found = [
        *_dues(books),
        *(each for i, cash in due_now(books).items() for each in _of_evening(books, i, cash)),
    ]
    listed = [each for each in found if each.cents or each.settled_today]
    return sorted(listed, key=lambda each: (alphabetical(each.name), each.since, each.key))


def due_now(books: Books) -> dict[str, Cash]:
    """Each evening's money, with who owes a buy-in and what is due. An earlier kitty's is left out."""
    context = books.context
    ours = {
        i: each
        for i, each in books.evenings.items()
        if each.date > books.kitty_began or currency_of(context, each) == context.club.settings.currency
    }
    found = {i: books.cash[i] for i in ours}
    still_open = [
        i
        for i, each in ours.items()
        if each.has_money and each.is_held and not (each.closed or each.deleted_at)
    ]
    for evening_id, evening in ours.items():
        cash = found[evening_id]
        if evening.deleted_at or not evening.is_held:
            found[evening_id] = cash.but(came=[], due={})
        elif evening_id in still_open[-OPEN_EVENINGS_READ:]:
            settled = settlement(context, evening_id)
            found[evening_id] = cash.but(came=settled.payers, due=settled.payouts)
        elif not evening.closed:
            found[evening_id] = cash.but(came=cash.came or evening.came)
    return found


def _dues(books: Books) -> Iterator[Owing]:
    context = books.context
    for period_id, dues in books.dues.items():
        if not dues.cents or dues.currency not in (None, context.club.settings.currency):
            continue
        charged = context.merges.people(each for each in dues.players if each in context.roster.players)
        owed = Counter[str](dict.fromkeys(charged, dues.cents))
        latest, let_go = dict[str, tuple[str, Dated]](), Counter[str]()
        for entry_id, entry in sorted(books.written.items(), key=lambda each: each[1].at or EARLIEST):
            if entry.period == period_id and entry.player and not entry.voided:
                person: str = context.merges.person(entry.player)
                cents = -entry.cents if entry.kind == "spending" else entry.cents
                owed[person] -= 0 if entry.forgiven else cents
                let_go[person] += cents if entry.forgiven else 0
                latest[person] = entry_id, entry
        for person, cents in owed.items():
            account = Account(kind="dues", period=period_id, player=person)
            yield _owing(
                books,
                account,
                f"Dues for {dues.title}",
                dues.start,
                after_forgiving(cents, let_go[person]),
                latest.get(person),
            )


def _of_evening(books: Books, evening_id: str, cash: Cash) -> Iterator[Owing]:
    evening, merges = books.evenings[evening_id], books.context.merges
    day, marks, came = spoken(evening.date), cash.marks_by_person(merges), merges.people(cash.came)
    # A ticket is the cause's whether or not she comes.
    goes_back = evening.deleted_at or evening.cancelled or (evening.closed and not evening.fundraiser)
    for person in dict.fromkeys([*came, *marks]):
        hers = marks.get(person, [])
        price = evening.rules.buy_in_cents if person in came else None
        cents = still_to_pay(hers, price) if person in came or goes_back else 0
        late = (mark_id(hers[-1]), hers[-1]) if hers and hers[-1].late else None
        account = Account(kind="buy_in", evening=evening_id, player=person)
        yield _owing(
            books,
            account,
            f"{'Ticket' if evening.fundraiser else 'Buy-in'}, {day}",
            evening.date,
            cents,
            late,
        )
    change = cash.prizes_to_put_right(cash.due, merges)
    latest: dict[str, tuple[str, Dated]] = {
        person: (handout_id(position), handout)
        for position, handout in enumerate(cash.handouts)
        for person in merges.people(handout.cents)
        if handout.late and not handout.voided
    }
    for person in dict.fromkeys([*change, *latest]):
        account = Account(kind="prize", evening=evening_id, player=person)
        yield _owing(
            books, account, f"Prize, {day}", evening.date, -change.get(person, 0), latest.get(person)
        )
    if evening.rules.cause and evening.closed and not evening.deleted_at:
        given = [(i, entry) for i, entry in cash.entries.items() if entry.to_cause and not entry.voided]
        let_go = sum(cause_share(entry) for _, entry in given if entry.forgiven)
        cents = -after_forgiving(max(cash.raised(sum(cash.due.values())), 0) - cash.handed_over, let_go)
        account = Account(kind="cause", evening=evening_id)
        yield _owing(books, account, f"Raised on {day}", evening.date, cents, given[-1] if given else None)


def _owing(
    books: Books, account: Account, text: str, since: Date, cents: int, latest: tuple[str, Dated] | None
) -> Owing:
    context, line = books.context, None
    if latest and latest[1].date == context.today():
        line = next(each for each in books.lines if (each.id, each.evening) == (latest[0], account.evening))
    name = (
        context.shown.name(account.player)
        if account.player
        else books.evenings[account.evening or ""].rules.cause
    )
    return Owing(**dict(account), name=name or "", text=text, since=since, cents=cents, settled_today=line)


class Payment(Account):
    owed: int = Field(strict=True, description="Its `cents`, as you read them. If they have changed: 409.")
    cents: Annotated[Cents, Field(ge=1)] | None = Field(None, description="For a part. Without it, all.")
    forgiven: Flag = Field(False, description="It is let go, and no money moves.")


@act
def settle(context: Context, payment: Payment) -> LedgerEntry:
    """Gives the line that it wrote. To undo it, void that."""
    key = payment.but(player=context.merges.person_if_any(payment.player)).key
    owing = next((each for each in read_owing(Books.of(context)) if each.key == key), None)
    if owing is None or not owing.cents or owing.cents != payment.owed:
        raise Conflict(
            "That has been settled or has changed, so nothing was written. Look at it again.", "owed"
        )
    cents = payment.cents or abs(owing.cents)
    if cents > abs(owing.cents):
        whole = money(abs(owing.cents), context.club.settings.currency)
        raise Impossible(f"That is more than the {whole} that is owed.", "cents")
    line_id = _write(context, owing, cents if owing.cents > 0 else -cents, payment.forgiven)
    return next(
        each for each in Books.of(context).lines if (each.id, each.evening) == (line_id, owing.evening)
    )


def _write(context: Context, owing: Owing, into_box: int, forgiven: bool) -> str:
    if owing.kind == "buy_in" and owing.evening and owing.player:
        return mark_id(mark_late(context, owing.evening, owing.player, into_box, forgiven))
    if owing.kind == "prize" and owing.evening and owing.player:
        return _hand_out(context, owing.evening, {owing.player: -into_box}, forgiven)
    entry = Entry(
        kind="dues" if into_box > 0 else "spending",
        cents=abs(into_box),
        date=context.today(),
        at=context.clock(),
        forgiven=forgiven,
        player=owing.player,
        period=owing.period,
    )
    if owing.kind == "cause":
        kind, words = ("income", "Given back by") if into_box > 0 else ("spending", "Handed to")
        entry = entry.but(kind=kind, to_cause=True, text=f"{words} {owing.name}")
    # Two phones at once make the same id, and so one entry.
    ids = (f"{owing.kind}-" + etag_of(f"{owing.key} {number}")[1:-1] for number in count())
    entry_id = next(each for each in ids if stored_entry(context, each, owing.evening) is None)
    save_entry(context, entry_id, owing.evening, entry)
    return entry_id


def _hand_out(context: Context, evening_id: str, cents: dict[str, int], forgiven: bool = False) -> str:
    cash = context.cash(evening_id)
    handout = Handout(cents=cents, date=context.today(), at=context.clock(), late=True, forgiven=forgiven)
    save_cash(context, evening_id, cash.but(handouts=[*cash.handouts, handout], provisional=False))
    return handout_id(len(cash.handouts))


class Settling(Model):
    evening: Id
    change: Id = Field(description="The id of the entry that shows the change.")


def change_id(change: Mapping[str, int]) -> str:
    return "change-" + etag_of(repr(sorted(change.items()))).strip('"')[:12]


@act
def settle_change(context: Context, evening_id: str, seen: str) -> None:
    """All of an evening's prizes at once. `seen` is the id of the change that the treasurer read."""
    cash = due_now(Books.of(context, context.stored_evening(evening_id).date)).get(evening_id)
    if cash is None or not cash.handouts:
        raise Conflict("This night has paid nothing out, so there is no change to settle.", "evening")
    if change := cash.prizes_to_put_right(cash.due, context.merges):
        if change_id(change) != seen:
            raise Conflict("This night's prizes have changed again. Look at the change, then settle it.")
        _hand_out(context, evening_id, change)


@act
def mark_paid_on_the_night(context: Context, owing: Iterable[Owing]) -> datetime:
    """For buy-ins that were paid and never marked. Gives the moment that `undo_marks` takes."""
    at, players = context.clock(), defaultdict[str, list[str]](list)
    for each in owing:
        if each.kind == "buy_in" and each.cents > 0 and each.evening and each.player:
            players[each.evening].append(each.player)
    announce_each(context, [BuyInsPaid(evening=i, players=unpaid, at=at) for i, unpaid in players.items()])
    return at


@act
def undo_marks(context: Context, at: datetime) -> None:
    every = context.docs.each(kinds.CASH.all(context.generation))
    marked = [evening_id for evening_id, cash in every.items() if any(mark.at == at for mark in cash.marks)]
    announce_each(context, [BuyInsNotPaid(evening=evening_id, at=at) for evening_id in marked])
