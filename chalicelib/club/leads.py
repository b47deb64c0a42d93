"""Who led after each evening. Only those who are ranked can lead, and nobody leads with nothing."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from typing import Literal, NamedTuple

from chalicelib.club.tallies import ByPlayer, Totals

Measure = Literal["wins", "buncos", "losses"]
MEASURES: tuple[Measure, ...] = ("wins", "buncos", "losses")


class Played(NamedTuple):
    evening: str
    day: date
    totals: ByPlayer


class Top(NamedTuple):
    players: list[str]
    value: int


class Stage(NamedTuple):
    """The running totals after an evening."""

    day: date
    totals: dict[str, int]
    top: Top


def top_of(values: Mapping[str, int]) -> Top:
    best = max(values.values(), default=0)
    if best == 0:
        return Top([], 0)
    return Top([player for player, value in values.items() if value == best], best)


def measured(totals: ByPlayer, measure: Measure, players: Collection[str]) -> dict[str, int]:
    return {player: getattr(totals[player], measure) for player in players if player in totals}


def stages(nights: Sequence[Played], measure: Measure, start: dict[str, int]) -> list[Stage]:
    """`start` has everyone who is ranked, with what she had before the first evening."""
    running, column, nothing = start, Totals._fields.index(measure), Totals()
    found = []
    for _, day, totals in nights:
        running = {player: had + totals.get(player, nothing)[column] for player, had in running.items()}
        found.append(Stage(day, running, top_of(running)))
    return found


def last_of_each_date(days: Iterable[date]) -> list[int]:
    """As positions. The evenings of one date have no order, so only their end says who led."""
    return list({day: position for position, day in enumerate(days)}.values())


def by_date(race: Sequence[Stage]) -> list[Stage]:
    return [race[position] for position in last_of_each_date(stage.day for stage in race)]
