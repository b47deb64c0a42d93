"""What each evening puts in the books. An earlier one has its rounds read only if nothing is written down."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from chalicelib.club.evening import Evening
from chalicelib.club.ledger import BUY_INS, PaidMarks, PaidOut, handout_id
from chalicelib.club.periods import Period
from chalicelib.service.context import Context
from chalicelib.service.evenings.live import settlement
from chalicelib.service.money.ledger_lines import LedgerEntry, people
from chalicelib.service.money.ledger_payouts import change_id, change_since, paid_out
from chalicelib.service.money.paid import paid_marks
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
