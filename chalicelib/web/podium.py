"""The steps of a podium."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from chalicelib.club.ranking import BoardPlace
from chalicelib.service.responses import Named


class Step(NamedTuple):
    rank: int
    value: float
    places: list[BoardPlace]


def podium(board: Sequence[BoardPlace]) -> list[Step]:
    """Players who tie share a step; after two firsts there is no second."""
    top = groupby((place for place in board if place.rank <= 3), key=lambda place: (place.rank, place.value))
    return [Step(rank, value, list(places)) for (rank, value), places in top]


def few(players: Sequence[BoardPlace | Named], most: int) -> str:
    """Their names, or how many they are."""
    return f"{len(players)} tied" if len(players) > most else ", ".join([each.name for each in players])
