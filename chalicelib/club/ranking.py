"""Totals become a table and its boards. JSON, pages and sheets all show this one ranking."""

from collections import Counter
from collections.abc import Mapping, Sequence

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
            win_rate=total.win_percent,
            **total._asdict(),
        )
        for player, total in totals.items()
    ]
    return sorted(lines, key=lambda line: (-line.wins, alphabetical(line.name)))


def board(lines: list[PlayerLine], measure: str) -> list[BoardPlace]:
    values = {line.id: getattr(line, measure) for line in lines}
    rank_of = ranks(values)
    sharing = Counter(rank_of.values())
    places = []
    for line in lines:
        if rank := rank_of.get(line.id):
            tied = sharing[rank] > 1
            places.append(BoardPlace(rank=rank, tied=tied, id=line.id, name=line.name, value=values[line.id]))
    return sorted(places, key=lambda place: (place.rank, alphabetical(place.name)))


def boards(lines: list[PlayerLine]) -> Boards:
    return Boards(
        most_wins=board(lines, "wins"), most_buncos=board(lines, "buncos"), most_losses=board(lines, "losses")
    )


def leaders(places: Sequence[BoardPlace]) -> list[BoardPlace]:
    return [place for place in places if place.rank == 1]
