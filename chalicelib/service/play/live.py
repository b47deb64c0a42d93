"""The running evening with its totals, read straight from the facts so that it never lags."""

from pydantic import Field

from chalicelib.club.finals import Final
from chalicelib.club.night import Night
from chalicelib.club.ranking import Boards, PlayerLine, boards, player_lines
from chalicelib.club.rounds import FIRST, Place
from chalicelib.club.settlement import PrizeFacts, Settlement, settlement_of
from chalicelib.game.limits import GHOST
from chalicelib.service.context import Context
from chalicelib.service.play.progress import Progress, facts_tag, progress, tables_in_words
from chalicelib.service.roster.merges import merge_warnings
from chalicelib.store import kinds


class Live(Progress):
    missing: list[str] = Field(description="Results that earlier rounds still lack, in words.")
    warnings: list[str] = Field([], description="What else the organiser should look at, in words.")
    traveller: str | None
    players: list[PlayerLine]
    boards: Boards


def missing_results(night: Night, before: Place | None = None) -> list[str]:
    gaps = [(place, out) for place, out in night.gaps().items() if before is None or place < before]
    return [f"{place.spoken.capitalize()} has no result for {tables_in_words(out)}." for place, out in gaps]


def read_live(context: Context, evening_id: str) -> Live:
    night = context.night(evening_id)
    totals = night.totals(context.cards(evening_id))
    traveller = context.merges.person_if_any(night.evening.traveller)
    now = progress(context, night, {*totals, traveller or GHOST})
    lines = player_lines(totals, context.shown)
    return Live(
        **dict(now),
        missing=missing_results(night, before=Place(now.game, now.round)),
        warnings=merge_warnings(context, evening_id, night),
        traveller=traveller,
        players=lines,
        boards=boards(lines),
    )


def settlement(context: Context, evening_id: str) -> Settlement:
    """What the prize sheet says now."""
    night = context.night(evening_id)
    facts = PrizeFacts(
        totals=night.totals(context.cards(evening_id)),
        roster=context.roster,
        cash=context.cash(evening_id),
        final=stored_final(context, evening_id),
    )
    return settlement_of(night, facts)


def stored_final(context: Context, evening_id: str) -> Final | None:
    """Even one that is undone. An evening that never had one costs no read."""
    if not context.evening(evening_id).has_final:
        return None
    return context.read(kinds.FINAL.of(context.generation, evening_id))


def live_tag(context: Context, evening_id: str, *more: object) -> str:
    cards = context.docs.revision(kinds.CARDS.of(context.generation, evening_id))
    final = None
    if context.evening(evening_id).has_final:
        final = context.docs.revision(kinds.FINAL.of(context.generation, evening_id))
    return facts_tag(context, evening_id, FIRST, cards, final, *more)
