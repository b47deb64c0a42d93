"""Undo a merge, and say whose the scores are that were recorded while two names were one."""

from collections.abc import Callable, Collection
from datetime import date as Date
from datetime import datetime
from functools import partial
from typing import Any

from pydantic import Field

from chalicelib.club.cards import Cards
from chalicelib.club.rounds import Round
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Id, Model
from chalicelib.core.versions import History
from chalicelib.core.wording import spoken
from chalicelib.game.results import Result
from chalicelib.service.acts import act, announce_each
from chalicelib.service.context import Context
from chalicelib.service.facts import ScoresHandedBack
from chalicelib.service.roster.merges import apart, unmerge_player
from chalicelib.service.roster.players import PlayerView


class LaterScores(Model):
    evening: str
    date: Date
    card: bool
    results: int


class SinceMerge(Model):
    evenings: list[LaterScores] = Field(description="Where either name has scores from after the merge.")


class Owners(Model):
    hers: list[Id] = Field([], description="An evening whose later scores are this player's.")
    theirs: list[Id] = Field([], description="One whose later scores are those of whom she is merged into.")


def since_merge(context: Context, player_id: str) -> SinceMerge:
    since = context.roster.player(player_id).merged_at
    if since is None or player_id not in context.club.merges:
        return SinceMerge(evenings=[])
    both, found = context.merges.spellings(player_id), []
    for evening_id, evening in context.evenings().items():
        card = bool(later_cards(context.cards(evening_id), both, since))
        results = sum(len(later_seats(each, both, since)) for each in context.rounds(evening_id).values())
        if card or results:
            found.append(LaterScores(evening=evening_id, date=evening.date, card=card, results=results))
    return SinceMerge(evenings=found)


@act
def undo_merge(context: Context, player_id: str, owners: Owners) -> PlayerView:
    since = context.roster.player(player_id).merged_at
    if set(owners.hers) & set(owners.theirs):
        raise Impossible("An evening cannot be both hers and theirs.", "theirs")
    for evening_id in owners.hers + owners.theirs:
        context.evening(evening_id)
    later = since_merge(context, player_id).evenings
    if unanswered := [each for each in later if each.evening not in owners.hers + owners.theirs]:
        raise Conflict(
            f"Scores of {spoken(unanswered[0].date)} were recorded after the merge. Say whose they are.",
            f"whose-{unanswered[0].evening}",
            code="whose_scores",
            evenings=unanswered,
        )
    if since and later:
        unmerged, other = apart(context, player_id), context.merges.person(player_id)
        to_her = dict.fromkeys(unmerged.spellings(other), player_id)
        to_other: dict[str, str] = dict.fromkeys(unmerged.spellings(player_id), other)
        handed_back = []
        for each in later:
            to = to_her if each.evening in owners.hers else to_other
            for place in [None, *context.rounds(each.evening)]:
                handed_back.append(ScoresHandedBack(evening=each.evening, place=place, to=to, since=since))
        announce_each(context, handed_back)
    return unmerge_player(context, player_id)


def later_cards(cards: Cards, players: Collection[str], since: datetime) -> list[str]:
    return [p for p in cards.current() if p in players and _began_after(cards.history(p), since, bool)]


def later_seats(played: Round, players: Collection[str], since: datetime) -> list[tuple[int, str]]:
    return [
        (table, player)
        for table, result in played.results().items()
        for player in result.players
        if player in players and _began_after(played.history(table), since, partial(_seats, player))
    ]


def _seats(player: str, result: Result) -> bool:
    return player in result.players


def _began_after(history: History[Any], since: datetime, is_hers: Callable[[Any], bool]) -> bool:
    """A correction of what was hers before the merge is still hers."""
    earlier = [version.value for version in history.versions if version.at < since]
    return not (earlier and earlier[-1] and is_hers(earlier[-1]))
