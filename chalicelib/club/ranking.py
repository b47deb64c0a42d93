"""Totals become a table and its boards. JSON, pages and sheets all show this one ranking."""

from collections.abc import Mapping
from itertools import groupby
from operator import attrgetter

from pydantic import Field

from chalicelib.club.roster import Roster
from chalicelib.club.tallies import ByPlayer
from chalicelib.core.model import Model
from chalicelib.core.names import alphabetical


class PlayerLine(Model):
    id: str
    name: str
    sub: bool
    evenings: int
    wins: int
    losses: int
    ties: int
    buncos: int
    mini_buncos: int
    points: int
    win_rate: float = Field(description="Per cent of rounds played, to one decimal.")


class BoardPlace(Model):
    rank: int
    tied: bool
    id: str
    name: str
    value: int | float


class Boards(Model):
    most_wins: list[BoardPlace]
    most_buncos: list[BoardPlace]
    most_losses: list[BoardPlace]

    def of(self, measure: str) -> list[BoardPlace]:
        return {"wins": self.most_wins, "buncos": self.most_buncos, "losses": self.most_losses}[measure]


def ranks(values: Mapping[str, float]) -> dict[str, int]:
    """Equal values share a rank (1, 2, 2, 4). Zero is not ranked."""
    first: dict[float, int] = {}
    for position, value in enumerate(sorted(values.values(), reverse=True), 1):
        first.setdefault(value, position)
    return {player: first[value] for player, value in values.items() if value > 0}


def player_lines(totals: ByPlayer, roster: Roster) -> list[PlayerLine]:
    """Most wins first, then by name."""
    lines = [
        PlayerLine(
            id=player,
            name=roster.name(player),
            sub=roster.is_sub(player),
            win_rate=round(100 * total.win_rate, 1),
            **total._asdict(),
        )
        for player, total in totals.items()
    ]
    return sorted(lines, key=lambda line: (-line.wins, alphabetical(line.name)))


def board(lines: list[PlayerLine], measure: str) -> list[BoardPlace]:
    by_name = sorted(lines, key=lambda line: alphabetical(line.name))
    return list(map(BoardPlace.model_validate, _places(by_name, measure)))


def boards(lines: list[PlayerLine]) -> Boards:
    by_name = sorted(lines, key=lambda line: alphabetical(line.name))
    return Boards.model_validate(
        {f"most_{measure}": _places(by_name, measure) for measure in ("wins", "buncos", "losses")}
    )


def _places(by_name: list[PlayerLine], measure: str) -> list[dict[str, object]]:
    """As plain data, which pydantic makes into models faster in one call than in hundreds."""
    value_of = attrgetter(measure)
    places: list[dict[str, object]] = []
    for value, group in groupby(sorted(filter(value_of, by_name), key=value_of, reverse=True), value_of):
        level, rank = list(group), len(places) + 1
        for line in level:
            places.append(
                {"rank": rank, "tied": len(level) > 1, "id": line.id, "name": line.name, "value": value}
            )
    return places
