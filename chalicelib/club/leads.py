"""Who led after each evening. Only those who are ranked can lead, and nobody leads with nothing."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Literal, NamedTuple

from chalicelib.club.details import PlayedNight
from chalicelib.club.tallies import ByPlayer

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
        gained = measured(night.totals, measure)
        running = {player: had + gained.get(player, 0) for player, had in running.items()}
        found.append(Stage(night.day, running, top_of(running)))
    return found


def last_of_each_date(days: Iterable[date]) -> list[int]:
    """As positions. The evenings of one date have no order, so only their end says who led."""
    return list({day: position for position, day in enumerate(days)}.values())


def by_date(race: Sequence[Stage]) -> list[Stage]:
    return [race[position] for position in last_of_each_date(stage.day for stage in race)]
