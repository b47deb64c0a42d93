"""The geometry of the podiums and the charts."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from chalicelib.club.ranking import BoardPlace
from chalicelib.service.standings.race import TitleRace

WIDTH, HEIGHT, MARGIN = 600, 280, 10


class Step(NamedTuple):
    rank: int
    value: float
    places: list[BoardPlace]


def podium(board: Sequence[BoardPlace]) -> list[Step]:
    """Players who tie share a step; after two firsts there is no second."""
    top = groupby((place for place in board if place.rank <= 3), key=lambda place: (place.rank, place.value))
    return [Step(rank, value, list(places)) for (rank, value), places in top]


class Gaps(NamedTuple):
    depth: int
    lines: list[list[tuple[int, int]]]

    @staticmethod
    def spelt(points: list[tuple[int, int]]) -> str:
        return " ".join(f"{x},{y}" for x, y in points)

    @staticmethod
    def dots(points: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """Where she led, and where she ended."""
        return [(x, y) for x, y in points[:-1] if y == MARGIN] + points[-1:]


def gaps(race: TitleRace) -> Gaps:
    """How far each contender was behind the leader, one step an evening. The leader is at the top."""
    behind = []
    for runner in race.contenders:
        behind.append([lead.value - total for lead, total in zip(race.leads, runner.totals, strict=True)])
    depth = max(1, *map(max, behind))
    across = (WIDTH - 2 * MARGIN) / max(len(race.leads) - 1, 1)
    down = (HEIGHT - 2 * MARGIN) / depth
    lines = []
    for row in behind:
        lines.append([(round(MARGIN + i * across), round(MARGIN + gap * down)) for i, gap in enumerate(row)])
    return Gaps(depth, lines)
