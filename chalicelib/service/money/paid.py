"""Paid marks: who has handed over an evening's buy-in, and how much it was then."""

from collections.abc import Collection

from chalicelib.club.ledger import Mark, PaidMarks
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Flag, Model
from chalicelib.game.limits import GHOST
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.facts import BuyInsPaid
from chalicelib.service.money.entries import people
from chalicelib.service.money.prizes import Payout
from chalicelib.service.play.live import settlement
from chalicelib.store import kinds


def paid_marks(context: Context, evening_id: str) -> dict[str, int]:
    """Cents by person. Whoever has not paid is not in it."""
    return context.merges.added_up(_marks(context, evening_id).cents)


@act
def mark_paid(context: Context, evening_id: str, player: str, paid: bool) -> None:
    """Safe to repeat, and from many phones at once."""
    context.evening(evening_id)
    if player == GHOST:
        raise Impossible("A ghost pays nothing.", "player")
    context.roster.player(player)
    marks, spellings = _marks(context, evening_id), context.merges.spellings(player)
    if paid:
        mark_all_paid(context, evening_id, [player])
    elif hers := [Mark(player=p, cents=cents) for p, cents in marks.cents.items() if p in spellings]:
        others = {p: cents for p, cents in marks.cents.items() if p not in spellings}
        _save(context, evening_id, PaidMarks(cents=others, taken_off=marks.taken_off + hers))


@act
def mark_all_paid(context: Context, evening_id: str, players: Collection[str]) -> None:
    """Whoever is marked already keeps the amount that she paid."""
    buy_in = context.evening(evening_id).rules.buy_in_cents
    if not buy_in:
        raise Conflict("This evening has no buy-in, so there is nothing to pay. Set one under Prizes.")
    marks, marked = _marks(context, evening_id), paid_marks(context, evening_id)
    new = {context.merges.person(p): p for p in players if context.merges.person(p) not in marked}
    put_back = [Mark(player=player, cents=buy_in) for player in new.values()]
    taken_off = [each for each in marks.taken_off if each not in put_back]
    _save(
        context,
        evening_id,
        PaidMarks(cents=marks.cents | dict.fromkeys(new.values(), buy_in), taken_off=taken_off),
    )


def mark_buy_ins(context: Context, fact: BuyInsPaid) -> None:
    mark_all_paid(context, fact.evening, fact.players)


def forget_voided_marks(context: Context, evening_id: str, player: str) -> None:
    """For a name that was typed by mistake: nobody paid, so the books have nothing to keep."""
    marks = _marks(context, evening_id)
    _save(
        context, evening_id, marks.but(taken_off=[mark for mark in marks.taken_off if mark.player != player])
    )


def _marks(context: Context, evening_id: str) -> PaidMarks:
    return context.read(kinds.PAID.of(context.generation, evening_id)) or PaidMarks()


def _save(context: Context, evening_id: str, marks: PaidMarks) -> None:
    if marks != _marks(context, evening_id):
        context.save(kinds.PAID.of(context.generation, evening_id), marks)


class PaidMark(Model):
    paid: Flag


class PaidList(Model):
    buy_in_cents: int
    paid: list[Payout]
    unpaid: list[Payout]


def read_paid(context: Context, evening_id: str) -> PaidList:
    buy_in = context.evening(evening_id).rules.buy_in_cents
    marks = paid_marks(context, evening_id)
    owed = {}
    if buy_in:
        owed = {player: buy_in for player in settlement(context, evening_id).payers if player not in marks}
    return PaidList(buy_in_cents=buy_in, paid=people(context, marks), unpaid=people(context, owed))


@act
def mark_everyone_paid(context: Context, evening_id: str) -> PaidList:
    mark_all_paid(context, evening_id, [person.id for person in read_paid(context, evening_id).unpaid])
    return read_paid(context, evening_id)
