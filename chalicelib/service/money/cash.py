"""An evening's money follows its prize sheet: what is due is noted with every change, and nothing moves."""

from collections.abc import Iterable, Mapping
from functools import partial

from chalicelib.club.evening import Evening
from chalicelib.club.ledger import MAX_EVENING_ENTRIES, MAX_HANDOUTS, MAX_MARKS, Cash
from chalicelib.core.errors import Impossible
from chalicelib.service.acts import announce_each, run
from chalicelib.service.context import Context
from chalicelib.service.facts import PlayersMerged, WinnersMayHaveChanged
from chalicelib.service.play.live import settlement
from chalicelib.service.responses import Named
from chalicelib.store import kinds
from chalicelib.store.addresses import Change, RoundAdded, ScoresChanged


class Payout(Named):
    cents: int


def people(context: Context, cents: Mapping[str, int]) -> list[Payout]:
    added_up = context.merges.added_up(cents)
    return [Payout(id=each.id, name=each.name, cents=added_up[each.id]) for each in context.by_name(added_up)]


def currency_of(context: Context, evening: Evening) -> str:
    return evening.currency or context.club.settings.currency


def save_cash(context: Context, evening_id: str, cash: Cash) -> None:
    sizes = (cash.marks, MAX_MARKS), (cash.handouts, MAX_HANDOUTS), (cash.entries, MAX_EVENING_ENTRIES)
    if any(len(lines) > limit for lines, limit in sizes):
        raise Impossible("This night has no room for more lines of money. Write it in without the night.")
    if cash != context.cash(evening_id):
        context.save(kinds.cash(context.generation, evening_id), cash)
        context.unit.require(kinds.evening(context.generation, evening_id))  # it may be closing
        note_what_is_due(context, evening_id)


def is_settled(context: Context, evening_id: str) -> bool:
    """Whether it is closed and has any money to speak of."""
    evening = context.find_evening(evening_id)
    if evening is None or not evening.closed or evening.deleted_at:
        return False
    return evening.has_money or context.cash(evening_id).has_lines


def note_what_is_due(context: Context, evening_id: str) -> None:
    if is_settled(context, evening_id):
        settled = settlement(context, evening_id)
        noted = settled.cash.but(came=settled.payers, due=settled.payouts)
        context.save(kinds.cash(context.generation, evening_id), noted)


def follow_late_scores(context: Context, changes: Iterable[Change]) -> None:
    """For the stream. A result that was on its way while the evening closed has told the books nothing."""
    club = context.read(context.club_ref)
    if club and club.state == "open":
        for evening_id in {each.evening for each in changes if isinstance(each, ScoresChanged | RoundAdded)}:
            run(context, partial(note_what_is_due, evening_id=evening_id))


def follow_merge(context: Context, fact: PlayersMerged) -> None:
    """A night's cash may name her only by whom she was merged into, so it cannot say if she was there."""
    evenings = context.evenings_naming(fact.players)
    context.docs.fetch(*(kinds.cash(context.generation, evening_id) for evening_id in evenings))
    noted = [each for each in evenings if context.cash(each).came or context.cash(each).due]
    announce_each(context, [WinnersMayHaveChanged(evening=evening_id) for evening_id in noted])


def follow_winners(context: Context, fact: WinnersMayHaveChanged) -> None:
    note_what_is_due(context, fact.evening)
