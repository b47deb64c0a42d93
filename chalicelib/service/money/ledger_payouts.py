"""What an evening paid out at closing, kept apart from what its prize sheet says now."""

from collections import Counter
from collections.abc import Mapping

from pydantic import Field

from chalicelib.club.evening import Evening
from chalicelib.club.ledger import MAX_HANDOUTS, Handout, PaidOut
from chalicelib.core.errors import Conflict, Impossible, NotFound
from chalicelib.core.model import Id, Model
from chalicelib.core.versions import etag_of
from chalicelib.service.context import Context
from chalicelib.service.money.paid import by_person
from chalicelib.service.money.settlement import in_paying_order, settlement
from chalicelib.store import kinds


class Settling(Model):
    evening: Id
    change: Id = Field(description="The id of the entry that shows the change.")


def has_money(evening: Evening) -> bool:
    has_fixed_sums = any(prize.cents for prize in evening.rules.prizes)
    return bool(evening.rules.buy_in_cents or evening.pot_cents or has_fixed_sums)


def stored_evening(context: Context, evening_id: str) -> Evening:
    """Even a deleted one, whose cash stays in the books."""
    evening = context.read(kinds.evening(context.life, evening_id))
    if evening is None:
        raise NotFound(f"There is no evening with the id {evening_id}.", "evening")
    return evening


def paid_out(context: Context, evening_id: str) -> PaidOut | None:
    return context.read(kinds.PAID_OUT.of(context.life, evening_id))


def paid_at_closing(context: Context, evening_id: str) -> PaidOut | None:
    """What is written down, or else what would be: an import and an earlier release write nothing."""
    noted = paid_out(context, evening_id)
    evening = context.read(kinds.evening(context.life, evening_id))
    if (noted and noted.handouts) or evening is None or not _has_paid_out(evening):
        return noted
    sheet = settlement(context, evening_id)
    handouts = []
    if sheet.lines or sheet.payouts:  # or its results are still to be entered
        handouts.append(Handout(cents=sheet.payouts))
    return PaidOut(handouts=handouts, came=in_paying_order(context, evening_id, sheet.payers))


def note_closing(context: Context, evening_id: str) -> None:
    """Keeps a closed evening's payouts, once: at closing, and before any change that could move them."""
    evening = context.read(kinds.evening(context.life, evening_id))
    if evening is None or not _has_paid_out(evening):
        return
    paid = paid_at_closing(context, evening_id)
    if paid is None or paid == paid_out(context, evening_id):
        return

    def note(stored: PaidOut | None) -> PaidOut:
        if stored and stored.handouts:
            return stored
        return paid

    context.change(kinds.PAID_OUT.of(context.life, evening_id), note)


def note_before_scoring(context: Context, evening_id: str, corrects: bool) -> None:
    """An evening that was closed empty is still being typed in, until a score of it is corrected."""
    if context.evening(evening_id).closed and (corrects or paid_out(context, evening_id) is None):
        note_closing(context, evening_id)


def note_every_closing(context: Context) -> None:
    """Before a change of who is who."""
    for evening_id in context.evenings():
        note_closing(context, evening_id)


def _has_paid_out(evening: Evening) -> bool:
    return evening.closed and not evening.deleted_at and has_money(evening)


def change_since(context: Context, paid: PaidOut, due: Mapping[str, int]) -> dict[str, int]:
    """What each person should get, or give back if it is negative."""
    if not paid.handouts or paid.handouts[0].voided:
        return {}
    difference = Counter(by_person(context, due))
    for handout in paid.handouts:
        if not handout.voided:
            difference.subtract(by_person(context, handout.cents))
    return _without_zeros(difference)


def change_id(change: Mapping[str, int]) -> str:
    return "change-" + etag_of(repr(sorted(change.items()))).strip('"')[:12]


def settle_change(context: Context, evening_id: str, seen: str) -> None:
    """The cash has been put right. `seen` is the id of the change that she read."""
    due: Mapping[str, int] = {}
    if not stored_evening(context, evening_id).deleted_at:
        due = settlement(context, evening_id).payouts

    def settle(stored: PaidOut | None) -> PaidOut:
        if stored is None:
            raise Conflict("This evening has paid nothing out, so there is no change to settle.", "evening")
        change = change_since(context, stored, due)
        if not change:
            return stored
        if change_id(change) != seen:
            raise Conflict("This evening's prizes have changed again. Look at the change, then settle it.")
        if len(stored.handouts) >= MAX_HANDOUTS:
            raise Impossible("This evening has been settled too often. Write the difference in by hand.")
        return stored.but(handouts=[*stored.handouts, Handout(cents=change)])

    context.change(kinds.PAID_OUT.of(context.life, evening_id), settle)


def _without_zeros(cents: Mapping[str, int]) -> dict[str, int]:
    return {player: amount for player, amount in cents.items() if amount}
