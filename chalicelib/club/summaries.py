"""Many nights in brief: everybody's totals and her best nights. Summaries add up, so years make all time."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Literal, NamedTuple

from chalicelib.club.details import PlayedNight
from chalicelib.club.tallies import ByPlayer, add_up
from chalicelib.core.model import Model

BestOf = Literal["wins", "buncos", "losses", "streak"]
Figures = dict[BestOf, dict[str, int]]


class Best(NamedTuple):
    """Only the first such night is named, which bounds a summary by its players."""

    value: int
    day: date
    evening: str
    times: int = 1


class Summary(Model):
    """After merges. Guests are in it: who is one depends on the roster, so readers leave them out."""

    basis: str = ""  # the merges that it was counted for
    nights: int = 0
    evenings: int = 0  # the nights, and those of years that are kept as totals
    from_totals: list[int] = []
    players: ByPlayer = {}
    bests: dict[BestOf, dict[str, Best]] = {}
    prizes: dict[str, int] = {}
    hosted: dict[str, int] = {}


class AllTime(Model):
    """The latest year is added on reading, so that tonight's results recount no other."""

    latest_year: int
    earlier: Summary


def figures(totals: ByPlayer, streaks: dict[str, int]) -> Figures:
    return {
        "wins": {player: each.wins for player, each in totals.items()},
        "buncos": {player: each.buncos for player, each in totals.items()},
        "losses": {player: each.losses for player, each in totals.items()},
        "streak": streaks,
    }


def summarise(nights: Sequence[PlayedNight]) -> Summary:
    """`nights` are oldest first."""
    bests: dict[BestOf, dict[str, Best]] = {}
    prizes: Counter[str] = Counter()
    for night in nights:
        for measure, values in figures(night.totals, night.detail.streaks).items():
            held = bests.setdefault(measure, {})
            for player, value in values.items():
                if value and (player not in held or value >= held[player].value):
                    held[player] = _better(held.get(player), Best(value, night.day, night.evening))
        prizes.update({player: len(titles) for player, titles in night.detail.prizes.items()})
    return Summary().but(
        nights=len(nights),
        evenings=len(nights),
        players=add_up(night.totals for night in nights),
        bests=bests,
        prizes=dict(prizes),
        hosted=dict(Counter(night.detail.host for night in nights if night.detail.host)),
    )


def combine(parts: Sequence[Summary]) -> Summary:
    """`parts` are oldest first."""
    bests: dict[BestOf, dict[str, Best]] = {}
    for part in parts:
        for measure, theirs in part.bests.items():
            held = bests.setdefault(measure, {})
            for player, best in theirs.items():
                held[player] = _better(held.get(player), best)
    return Summary().but(
        nights=sum(part.nights for part in parts),
        evenings=sum(part.evenings for part in parts),
        from_totals=[year for part in parts for year in part.from_totals],
        players=add_up(part.players for part in parts),
        bests=bests,
        prizes=_added(part.prizes for part in parts),
        hosted=_added(part.hosted for part in parts),
    )


def _better(earlier: Best | None, later: Best) -> Best:
    if earlier is None or later.value > earlier.value:
        return later
    if later.value == earlier.value:
        return earlier._replace(times=earlier.times + later.times)
    return earlier


def _added(parts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for part in parts:
        total.update(part)
    return dict(total)
