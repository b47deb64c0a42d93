"""Counting: an evening from its rounds and cards, and a period from its evenings and whole years' totals."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from chalicelib.club.cards import Card
from chalicelib.club.rounds import Round
from chalicelib.core.model import Model
from chalicelib.game.limits import GHOST
from chalicelib.game.results import Result


class Totals(NamedTuple):
    evenings: int = 0
    wins: int = 0
    losses: int = 0
    ties: int = 0
    buncos: int = 0
    mini_buncos: int = 0
    points: int = 0

    @property
    def win_percent(self) -> float:
        rounds = self.wins + self.losses + self.ties
        return round(100 * (self.wins / rounds), 1) if rounds else 0.0


ByPlayer = dict[str, Totals]


class Tally(Model):
    """One evening by player id, before merges, so that a merge can be undone."""

    evening: str
    day: date
    in_standings: bool = False  # and on this day, whether or not it has results
    rounds: ByPlayer = {}
    cards: ByPlayer = {}

    def totals(self, merges: Mapping[str, str]) -> ByPlayer:
        return evening_totals(self.rounds, self.cards, merges)


class PeriodTotals(Model):
    # What was counted: the period's days and the merges.
    basis: str
    updated_at: datetime
    evenings: int
    players: ByPlayer
    from_totals: list[int] = []
    has_results: bool
    has_cards: bool


def count_results(results: Iterable[Result]) -> ByPlayer:
    won: list[str] = []
    lost: list[str] = []
    tied: list[str] = []
    buncos: dict[str, int] = defaultdict(int)
    minis: dict[str, int] = defaultdict(int)
    points: dict[str, int] = defaultdict(int)
    outcomes = {"a": (won, lost), "b": (lost, won), "tie": (tied, tied)}
    for result in results:
        for team, outcome in zip((result.a, result.b), outcomes[result.winner], strict=True):
            outcome += team.players
            for player in team.players:
                points[player] += team.points or 0
        for player, count in result.buncos.items():
            buncos[player] += count
        for player, count in result.mini_buncos.items():
            minis[player] += count
    wins, losses, ties = Counter(won), Counter(lost), Counter(tied)
    points.pop(GHOST, None)
    return {p: Totals(1, wins[p], losses[p], ties[p], buncos[p], minis[p], points[p]) for p in points}


def count_cards(cards: Mapping[str, Card]) -> ByPlayer:
    return {
        p: Totals(1, c.wins, c.losses, c.ties, c.buncos, c.mini_buncos, c.points) for p, c in cards.items()
    }


def evening_totals(rounds: ByPlayer, cards: ByPlayer, merges: Mapping[str, str]) -> ByPlayer:
    """A card replaces her rounds. Merges come after counting, so that every page gets the same answer."""
    return merged(rounds, merges) | merged(cards, merges)


def merged(evening: ByPlayer, merges: Mapping[str, str]) -> ByPlayer:
    if merges.keys().isdisjoint(evening):
        return evening
    parts = ({merges.get(player, player): totals} for player, totals in evening.items())
    return {player: totals._replace(evenings=1) for player, totals in add_up(parts).items()}


def add_up(evenings: Iterable[ByPlayer]) -> ByPlayer:
    parts: dict[str, list[Totals]] = {}
    for evening in evenings:
        for player, totals in evening.items():
            parts.setdefault(player, []).append(totals)
    return {player: Totals._make(map(sum, zip(*rows, strict=True))) for player, rows in parts.items()}


@dataclass(frozen=True, eq=False)
class _Decoded:
    """The store hands out one object for as long as a document is unchanged, so that object is its key."""

    played: Round

    def __hash__(self) -> int:
        return id(self.played)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Decoded) and other.played is self.played


def count_rounds(rounds: Iterable[Round]) -> ByPlayer:
    """Of one evening. Between two polls it is nearly always the last round alone that has changed."""
    decoded = tuple(map(_Decoded, rounds))
    added = add_up([_count_earlier(decoded[:-1]), *map(_count_round, decoded[-1:])])
    return {player: totals._replace(evenings=1) for player, totals in added.items()}


@lru_cache(maxsize=48)
def _count_round(decoded: _Decoded) -> ByPlayer:
    return count_results(decoded.played.results().values())


@lru_cache(maxsize=4)
def _count_earlier(rounds: tuple[_Decoded, ...]) -> ByPlayer:
    return add_up(map(_count_round, rounds))


MAX_TOTAL = 99_999_999


class YearTotals(Model):
    """By player id, before merges. Removing a year leaves it empty, so that the stream hears of it."""

    players: ByPlayer = {}
    days: tuple[date, date] | None = None  # a named season's, which may be removed or moved afterwards

    @property
    def evenings(self) -> int:
        """The club met at least as often as its keenest player came."""
        return max((totals.evenings for totals in self.players.values()), default=0)

    def totals(self, merges: Mapping[str, str]) -> ByPlayer:
        return add_up({merges.get(player, player): totals} for player, totals in self.players.items())
