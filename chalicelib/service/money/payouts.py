"""What an evening paid out at closing, kept apart from what its prize sheet says now."""

from collections import Counter
from collections.abc import Mapping

from pydantic import Field

from chalicelib.club.evening import Evening
from chalicelib.club.ledger import MAX_HANDOUTS, Handout, PaidOut
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Id, Model
from chalicelib.core.versions import etag_of
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.facts import EveningEdited, ScoresWritten
from chalicelib.service.play.live import settlement
from chalicelib.store import kinds


class Settling(Model):
    evening: Id
    change: Id = Field(description="The id of the entry that shows the change.")


def currency_of(context: Context, evening: Evening) -> str:
    return evening.currency or context.club.settings.currency


def paid_out(context: Context, evening_id: str) -> PaidOut:
    return context.read(kinds.PAID_OUT.of(context.generation, evening_id)) or PaidOut()


def save_handouts(context: Context, evening_id: str, handouts: list[Handout]) -> None:
    """From here on they no longer follow the scores."""
    paid = paid_out(context, evening_id).but(handouts=handouts, provisional=False)
    context.save(kinds.PAID_OUT.of(context.generation, evening_id), paid)


def pay_out_at_closing(context: Context, fact: EveningEdited) -> None:
    evening = context.stored_evening(fact.evening)
    if not evening.closed or evening.deleted_at or not evening.has_money:
        return
    paid = paid_out(context, fact.evening)
    if not paid.handouts:
        context.save(
            kinds.PAID_OUT.of(context.generation, fact.evening), settlement(context, fact.evening).paid_out()
        )
    elif fact.before and fact.before.edition != evening.edition:
        save_handouts(context, fact.evening, paid.handouts)


def pay_out_late_scores(context: Context, fact: ScoresWritten) -> None:
    """An evening that was closed empty is still being typed in, until a score of it is corrected."""
    if not context.evening(fact.evening).closed or not context.evening(fact.evening).has_money:
        return
    paid = paid_out(context, fact.evening)
    if paid.provisional and fact.corrects:
        save_handouts(context, fact.evening, paid.handouts)
    elif paid.provisional:
        so_far = settlement(context, fact.evening).paid_out().but(provisional=True)
        context.save(kinds.PAID_OUT.of(context.generation, fact.evening), so_far)


def change_since(context: Context, paid: PaidOut, due: Mapping[str, int]) -> dict[str, int]:
    """What each person should get, or give back if it is negative."""
    if not paid.handouts or paid.handouts[0].voided:
        return {}
    difference = Counter(context.merges.added_up(due))
    for handout in paid.handouts:
        if not handout.voided:
            difference.subtract(context.merges.added_up(handout.cents))
    return _without_zeros(difference)


def change_id(change: Mapping[str, int]) -> str:
    return "change-" + etag_of(repr(sorted(change.items()))).strip('"')[:12]


@act
def settle_change(context: Context, evening_id: str, seen: str) -> None:
    """The cash has been put right. `seen` is the id of the change that the treasurer read."""
    due: Mapping[str, int] = {}
    if not context.stored_evening(evening_id).deleted_at:
        due = settlement(context, evening_id).payouts
    paid = paid_out(context, evening_id)
    if not paid.handouts:
        raise Conflict("This evening has paid nothing out, so there is no change to settle.", "evening")
    change = change_since(context, paid, due)
    if not change:
        return
    if change_id(change) != seen:
        raise Conflict("This evening's prizes have changed again. Look at the change, then settle it.")
    if len(paid.handouts) >= MAX_HANDOUTS:
        raise Impossible("This evening has been settled too often. Write the difference in by hand.")
    save_handouts(context, evening_id, [*paid.handouts, Handout(cents=change)])


def _without_zeros(cents: Mapping[str, int]) -> dict[str, int]:
    return {player: amount for player, amount in cents.items() if amount}
