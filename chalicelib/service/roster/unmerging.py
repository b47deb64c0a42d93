"""Undo a merge, and say whose the scores are that were recorded while two names were one."""

from collections.abc import Callable, Collection, Mapping
from datetime import date as Date
from datetime import datetime
from functools import partial
from typing import Any

from pydantic import Field

from chalicelib.club.cards import Card, Cards
from chalicelib.club.rounds import Round
from chalicelib.core.errors import Impossible
from chalicelib.core.model import Id, Model
from chalicelib.core.versions import History, Stamp
from chalicelib.game.results import Result
from chalicelib.service.context import Context
from chalicelib.service.money.ledger_payouts import note_closing
from chalicelib.service.roster.merges import unmerge_player, without_merge
from chalicelib.service.roster.players import PlayerView
from chalicelib.store import kinds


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
    both, found = context.club.spellings(player_id), []
    for evening_id, evening in context.evenings().items():
        card = bool(_later_cards(context.cards(evening_id), both, since))
        results = sum(len(_later_seats(each, both, since)) for each in context.rounds(evening_id).values())
        if card or results:
            found.append(LaterScores(evening=evening_id, date=evening.date, card=card, results=results))
    return SinceMerge(evenings=found)


def undo_merge(context: Context, player_id: str, owners: Owners) -> PlayerView:
    """Scores move first, which changes no total, so an undo that is cut short can be sent again."""
    since = context.roster.player(player_id).merged_at
    if set(owners.hers) & set(owners.theirs):
        raise Impossible("An evening cannot be both hers and theirs.", "theirs")
    for evening_id in owners.hers + owners.theirs:
        context.evening(evening_id)
    if since and player_id in context.club.merges:
        apart, other = without_merge(context.club, player_id), context.club.person(player_id)
        for evening_id in owners.hers:
            _move(context, evening_id, dict.fromkeys(apart.spellings(other), player_id), since)
        for evening_id in owners.theirs:
            _move(context, evening_id, dict.fromkeys(apart.spellings(player_id), other), since)
    return unmerge_player(context, player_id)


def _move(context: Context, evening_id: str, to: Mapping[str, str], since: datetime) -> None:
    note_closing(context, evening_id)
    if _later_cards(context.cards(evening_id), to, since):
        ref = kinds.CARDS.of(context.life, evening_id)
        context.change(ref, partial(_moving_cards, to, since, context.stamp()))
    for place, played in context.rounds(evening_id).items():
        if _later_seats(played, to, since):
            context.change_round(evening_id, place, partial(_moving_seats, to, since, context.stamp()))


def _moving_cards(to: Mapping[str, str], since: datetime, stamp: Stamp, stored: Cards | None) -> Cards:
    cards = stored or Cards()
    for player in _later_cards(cards, to, since):
        if cards.history(to[player]).current is None:
            changes: dict[str, Card | None] = {player: None, to[player]: cards.history(player).current}
            cards = cards.recording(changes, stamp)
    return cards


def _moving_seats(to: Mapping[str, str], since: datetime, stamp: Stamp, played: Round) -> Round:
    for table, player in _later_seats(played, to, since):
        seated = {each for result in played.results().values() for each in result.players}
        if (result := played.with_dice(table)) and to[player] not in seated:
            played = played.recording({table: result.with_players({player: to[player]})}, stamp)
    return played


def _later_cards(cards: Cards, players: Collection[str], since: datetime) -> list[str]:
    return [p for p in cards.current() if p in players and _began_after(cards.history(p), since, bool)]


def _later_seats(played: Round, players: Collection[str], since: datetime) -> list[tuple[int, str]]:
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
