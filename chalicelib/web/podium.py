"""The steps of a podium."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from chalicelib.club.ranking import BoardPlace


class Step(NamedTuple):
    rank: int
    value: float
    places: list[BoardPlace]


def podium(board: Sequence[BoardPlace]) -> list[Step]:
    """Players who tie share a step; after two firsts there is no second."""
    top = groupby((place for place in board if place.rank <= 3), key=lambda place: (place.rank, place.value))
    return [Step(rank, value, list(places)) for (rank, value), places in top]
