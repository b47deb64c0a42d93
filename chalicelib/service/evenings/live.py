"""The running evening with its totals, read straight from the facts so that it never lags."""

from dataclasses import dataclass
from functools import lru_cache

from pydantic import Field

from chalicelib.club.night import Night
from chalicelib.club.places import FIRST, Place
from chalicelib.club.ranking import Boards, PlayerLine, boards, player_lines
from chalicelib.club.rounds import Round
from chalicelib.club.tallies import ByPlayer, Totals, add_up, count_cards, count_results, evening_totals
from chalicelib.service.context import Context
from chalicelib.service.evenings.progress import Progress, facts_tag, progress, tables_in_words
from chalicelib.service.roster.merge_warnings import merge_warnings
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


def tonight(context: Context, evening_id: str, night: Night) -> ByPlayer:
    cards = count_cards(context.cards(evening_id).current())
    decoded = tuple(map(_Decoded, night.rounds.values()))
    # Between two polls, it is nearly always the last round alone that has changed.
    rounds = add_up([_count_rounds(decoded[:-1]), *map(_count_round, decoded[-1:])])
    once = {player: Totals(1, *totals[1:]) for player, totals in rounds.items()}
    return evening_totals(once, cards, night.aliases)


@dataclass(frozen=True, eq=False)
class _Decoded:
    """The store hands out one object for as long as a document is unchanged, so that object is its key."""

    played: Round

    def __hash__(self) -> int:
        return id(self.played)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Decoded) and other.played is self.played


@lru_cache(maxsize=48)
def _count_round(decoded: _Decoded) -> ByPlayer:
    return count_results(decoded.played.results().values())


@lru_cache(maxsize=4)
def _count_rounds(rounds: tuple[_Decoded, ...]) -> ByPlayer:
    return add_up(map(_count_round, rounds))


def read_live(context: Context, evening_id: str) -> Live:
    night = context.night(evening_id)
    totals = tonight(context, evening_id, night)
    named, traveller = set(totals), None
    if night.evening.traveller:
        traveller = context.club.person(night.evening.traveller)
        named.add(traveller)
    now = progress(context, night, named)
    lines = player_lines(totals, context.shown)
    return Live(
        **dict(now),
        missing=missing_results(night, before=Place(now.game, now.round)),
        warnings=merge_warnings(context, evening_id, night),
        traveller=traveller,
        players=lines,
        boards=boards(lines),
    )


def live_tag(context: Context, evening_id: str, *more: object) -> str:
    cards = context.docs.revision(kinds.CARDS.of(context.life, evening_id))
    final = None
    if context.evening(evening_id).has_final:
        final = context.docs.revision(kinds.FINAL.of(context.life, evening_id))
    return facts_tag(context, evening_id, FIRST, cards, final, *more)
