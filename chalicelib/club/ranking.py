"""Totals become a table, its boards and its race. JSON, pages and sheets all show this one ranking."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Literal, NamedTuple

from pydantic import Field

from chalicelib.club.roster import Roster
from chalicelib.club.summaries import PlayedNight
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


Measure = Literal["wins", "buncos", "losses"]
MEASURES: tuple[Measure, ...] = ("wins", "buncos", "losses")


class Top(NamedTuple):
    players: list[str]
    value: int


def top_of(values: Mapping[str, int]) -> Top:
    """The one answer to who leads: all who share the highest figure, unless that is nothing."""
    best = max(values.values(), default=0)
    if best <= 0:
        return Top([], 0)
    return Top([player for player, value in values.items() if value == best], best)


class Stage(NamedTuple):
    """The running totals after an evening."""

    day: date
    totals: dict[str, int]
    top: Top


def measured(totals: ByPlayer, measure: str) -> dict[str, int]:
    return {player: getattr(hers, measure) for player, hers in totals.items()}


def stages(nights: Sequence[PlayedNight], measure: Measure, start: dict[str, int]) -> list[Stage]:
    """`start` has everyone who is ranked, with what she had before the first evening."""
    running, found = start, []
    for night in nights:
        gained = measured(night.totals, measure).items()
        running = running | {player: running[player] + more for player, more in gained if player in running}
        found.append(Stage(night.day, running, top_of(running)))
    return found


def last_of_each_date(days: Iterable[date]) -> list[int]:
    """As positions. The evenings of one date have no order, so only their end says who led."""
    return list({day: position for position, day in enumerate(days)}.values())


def by_date(race: Sequence[Stage]) -> list[Stage]:
    return [race[position] for position in last_of_each_date(stage.day for stage in race)]
