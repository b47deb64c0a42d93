"""The geometry of the podiums and the charts."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from chalicelib.club.ranking import BoardPlace

WIDTH, HEIGHT, MARGIN = 600, 280, 10


class Step(NamedTuple):
    rank: int
    value: float
    places: list[BoardPlace]


def podium(board: Sequence[BoardPlace]) -> list[Step]:
    """Players who tie share a step; after two firsts there is no second."""
    top = groupby((place for place in board if place.rank <= 3), key=lambda place: (place.rank, place.value))
    return [Step(rank, value, list(places)) for (rank, value), places in top]


def line(values: Sequence[int], top: int) -> list[tuple[int, int]]:
    """A running total from zero, one step an evening."""
    across, up = (WIDTH - 2 * MARGIN) / len(values), (HEIGHT - 2 * MARGIN) / max(top, 1)
    return [
        (round(MARGIN + i * across), round(HEIGHT - MARGIN - value * up))
        for i, value in enumerate([0, *values])
    ]


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def bars(values: Sequence[int]) -> list[Bar]:
    slot, up = WIDTH / max(len(values), 8), (HEIGHT - 2 * MARGIN) / max([*values, 1])
    left = (WIDTH - slot * len(values)) / 2
    boxes = (
        (left + (i + 0.15) * slot, HEIGHT - MARGIN - v * up, 0.7 * slot, v * up) for i, v in enumerate(values)
    )
    return [Bar(*(round(part, 1) for part in box)) for box in boxes]
