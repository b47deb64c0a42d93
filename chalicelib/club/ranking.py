"""Totals become a table and its boards. JSON, pages and sheets all show this one ranking."""

from collections import Counter
from collections.abc import Mapping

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
    rank = ranks({line.id: getattr(line, measure) for line in lines})
    sharing = Counter(rank.values())
    ranked = sorted((x for x in lines if x.id in rank), key=lambda x: (rank[x.id], alphabetical(x.name)))
    return [
        BoardPlace(
            rank=rank[x.id], tied=sharing[rank[x.id]] > 1, id=x.id, name=x.name, value=getattr(x, measure)
        )
        for x in ranked
    ]


def boards(lines: list[PlayerLine]) -> Boards:
    return Boards(
        most_wins=board(lines, "wins"), most_buncos=board(lines, "buncos"), most_losses=board(lines, "losses")
    )
