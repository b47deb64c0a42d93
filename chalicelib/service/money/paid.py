"""Paid marks: who has handed over an evening's buy-in or ticket, and refunds."""

from collections.abc import Collection
from datetime import datetime

from chalicelib.club.ledger import Mark, money_in, price_for, still_to_pay
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Flag, Model
from chalicelib.game.limits import GHOST
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.states import not_while
from chalicelib.service.facts import BuyInsNotPaid, BuyInsPaid
from chalicelib.service.money.cash import Payout, people, save_cash
from chalicelib.service.play.live import settlement


def paid_marks(context: Context, evening_id: str) -> dict[str, int]:
    """Cents by person. Whoever still has something to pay is not in it."""
    price, marks = context.stored_evening(evening_id).rules.buy_in_cents, _marks(context, evening_id)
    return {
        p: money_in(hers)
        for p, hers in marks.items()
        if any(each.cents > 0 for each in hers) and still_to_pay(hers, price) <= 0
    }


@act
def mark_paid(context: Context, evening_id: str, player: str, paid: bool) -> None:
    """Safe to repeat, and from many phones at once. Taking a mark off says that she never paid."""
    evening = context.evening(evening_id)
    if player == GHOST:
        raise Impossible("A ghost pays nothing.", "player")
    context.roster.player(player)
    if paid:
        mark_all_paid(context, evening_id, [player], late=evening.closed)
    else:
        cash, hers = context.cash(evening_id), context.merges.spellings(player)
        marks = [
            mark.but(voided=True, taken_off=context.today())
            if mark.player in hers and not mark.voided
            else mark
            for mark in cash.marks
        ]
        save_cash(context, evening_id, cash.but(marks=marks))


@act
def mark_all_paid(
    context: Context,
    evening_id: str,
    players: Collection[str],
    late: bool = False,
    at: datetime | None = None,
) -> None:
    """Each pays what she still has to."""
    evening, marks = context.evening(evening_id), _marks(context, evening_id)
    if evening.cancelled:
        raise not_while("cancelled", evening, "paid")
    price = evening.rules.buy_in_cents
    if not price:
        raise Conflict("This night has no buy-in, so there is nothing to pay. Set one under Prizes.")
    blank = Mark(
        number=0, player="", cents=0, price=0, date=context.today(), at=at or context.clock(), late=late
    )
    new, cash = [], context.cash(evening_id)
    for person, player in {context.merges.person(each): each for each in players}.items():
        hers = marks.get(person, [])
        # A mark that was taken off today was a slip of the finger, and comes back as it was.
        slips = [each for each in cash.marks if each.player == player and each.taken_off == context.today()]
        if slips and not hers:
            new += [each.but(voided=False, taken_off=None) for each in slips]
        elif (cents := still_to_pay(hers, price)) > 0:
            new.append(blank.but(player=player, cents=cents, price=price_for(hers, price)))
    save_cash(context, evening_id, cash.marking(new))


def pays_late(context: Context, evening_id: str) -> bool:
    """For “everyone has paid”. Where nobody at all is marked, it only says what happened on the night."""
    return context.evening(evening_id).closed and bool(_marks(context, evening_id))


def mark_late(context: Context, evening_id: str, person: str, cents: int, forgiven: bool = False) -> Mark:
    """Any amount, today. A refund is negative."""
    hers = _marks(context, evening_id).get(person, [])
    price = price_for(hers, context.stored_evening(evening_id).rules.buy_in_cents)
    today, now = context.today(), context.clock()
    mark = Mark(
        number=0, player=person, cents=cents, price=price, date=today, at=now, late=True, forgiven=forgiven
    )
    save_cash(context, evening_id, context.cash(evening_id).marking([mark]))
    return context.cash(evening_id).marks[-1]


@act
def refund(context: Context, evening_id: str, player: str) -> None:
    """She has been given back all that she paid. Safe to repeat."""
    context.evening(evening_id)
    context.roster.player(player)
    person = context.merges.person(player)
    if (cents := money_in(_marks(context, evening_id).get(person, []))) > 0:
        mark_late(context, evening_id, person, -cents)


def mark_buy_ins(context: Context, fact: BuyInsPaid) -> None:
    mark_all_paid(context, fact.evening, fact.players, at=fact.at)


def unmark_buy_ins(context: Context, fact: BuyInsNotPaid) -> None:
    """The undo of one press for many. Nobody had paid, so the books have nothing to keep."""
    cash = context.cash(fact.evening)
    save_cash(context, fact.evening, cash.but(marks=[mark for mark in cash.marks if mark.at != fact.at]))


def forget_voided_marks(context: Context, evening_id: str, player: str) -> None:
    """For a name that was typed by mistake."""
    cash = context.cash(evening_id)
    marks = [mark for mark in cash.marks if not (mark.voided and mark.player == player)]
    save_cash(context, evening_id, cash.but(marks=marks))


def _marks(context: Context, evening_id: str) -> dict[str, list[Mark]]:
    return context.cash(evening_id).marks_by_person(context.merges)


class PaidMark(Model):
    paid: Flag


class PaidList(Model):
    buy_in_cents: int
    paid: list[Payout]
    unpaid: list[Payout]


def read_paid(context: Context, evening_id: str) -> PaidList:
    buy_in, marks = context.evening(evening_id).rules.buy_in_cents, _marks(context, evening_id)
    payers = settlement(context, evening_id).payers if buy_in else []
    owed = {p: cents for p in payers if (cents := still_to_pay(marks.get(p, []), buy_in)) > 0}
    paid = people(context, paid_marks(context, evening_id))
    return PaidList(buy_in_cents=buy_in, paid=paid, unpaid=people(context, owed))


@act
def mark_everyone_paid(context: Context, evening_id: str) -> PaidList:
    unpaid = [person.id for person in read_paid(context, evening_id).unpaid]
    mark_all_paid(context, evening_id, unpaid, late=pays_late(context, evening_id))
    return read_paid(context, evening_id)
