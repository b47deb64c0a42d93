"""Spellings that are merged into one player, yet played at the same time."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from chalicelib.club.cards import Cards
from chalicelib.club.places import Place
from chalicelib.club.rounds import Round


class Double(NamedTuple):
    one: str
    other: str
    what: str  # that both did


def doubles(rounds: Mapping[Place, Round], cards: Cards, aliases: Mapping[str, str]) -> Iterator[Double]:
    if not aliases:
        return
    groups = {"have a card": list(cards.current())}
    for place, played in rounds.items():
        sat = [player for result in played.results().values() for player in result.players]
        groups[f"sat in game {place.game}, round {place.round}"] = sat
    for what, players in groups.items():
        first: dict[str, str] = {}
        for player in players:
            other = first.setdefault(aliases.get(player, player), player)
            if other != player:
                yield Double(other, player, what)
