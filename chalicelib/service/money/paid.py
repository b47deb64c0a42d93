"""Paid marks: who has handed over an evening's buy-in, and how much it was then."""

from collections import Counter
from collections.abc import Collection, Mapping

from chalicelib.club.ledger import Mark, PaidMarks
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.game.limits import GHOST
from chalicelib.service.context import Context
from chalicelib.store import kinds


def by_person(context: Context, cents: Mapping[str, int]) -> dict[str, int]:
    """Merged spellings are added together."""
    totals: Counter[str] = Counter()
    for player, amount in cents.items():
        totals[context.club.person(player)] += amount
    return dict(totals)


def paid_marks(context: Context, evening_id: str) -> dict[str, int]:
    """Cents by person. Whoever has not paid is not in it."""
    marks = context.read(kinds.PAID.of(context.life, evening_id)) or PaidMarks()
    return by_person(context, marks.cents)


def mark_paid(context: Context, evening_id: str, player: str, paid: bool) -> None:
    """Safe to repeat, and from many phones at once."""
    context.evening(evening_id)
    if player == GHOST:
        raise Impossible("A ghost pays nothing.", "player")
    context.roster.player(player)
    if paid:
        mark_all_paid(context, evening_id, [player])
    elif context.club.person(player) in paid_marks(context.afresh(), evening_id):
        _unmark(context.afresh(), evening_id, context.club.spellings(player))


def mark_all_paid(context: Context, evening_id: str, players: Collection[str]) -> None:
    """Whoever is marked already keeps the amount that she paid."""
    buy_in = context.evening(evening_id).rules.buy_in_cents
    if not buy_in:
        raise Conflict("This evening has no buy-in, so there is nothing to pay. Set one under Prizes.")

    def mark(stored: PaidMarks | None) -> PaidMarks:
        marks = stored or PaidMarks()
        marked = by_person(context, marks.cents)
        new = {context.club.person(p): p for p in players if context.club.person(p) not in marked}
        put_back = [Mark(player=player, cents=buy_in) for player in new.values()]
        return PaidMarks(
            cents=marks.cents | dict.fromkeys(new.values(), buy_in),
            taken_off=[each for each in marks.taken_off if each not in put_back],
        )

    context.change(kinds.PAID.of(context.life, evening_id), mark)


def _unmark(context: Context, evening_id: str, spellings: Collection[str]) -> None:
    def unmark(stored: PaidMarks | None) -> PaidMarks:
        marks = stored or PaidMarks()
        hers = [Mark(player=p, cents=paid) for p, paid in marks.cents.items() if p in spellings]
        others = {player: paid for player, paid in marks.cents.items() if player not in spellings}
        return PaidMarks(cents=others, taken_off=marks.taken_off + hers)

    context.change(kinds.PAID.of(context.life, evening_id), unmark)


def forget_voided_marks(context: Context, evening_id: str, player: str) -> None:
    """For a name that was typed by mistake: nobody paid, so the books have nothing to keep."""

    def forget(stored: PaidMarks | None) -> PaidMarks:
        marks = stored or PaidMarks()
        return marks.but(taken_off=[mark for mark in marks.taken_off if mark.player != player])

    ref = kinds.PAID.of(context.life, evening_id)
    if context.afresh().read(ref):
        context.afresh().change(ref, forget)
