"""Nights in brief: streaks, partners and prizes, then everybody's bests. Summaries add up, into all time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from itertools import product
from typing import Literal, NamedTuple

from chalicelib.club.cards import Cards
from chalicelib.club.night import Night
from chalicelib.club.rounds import Place
from chalicelib.club.tallies import ByPlayer, add_up
from chalicelib.core.model import Model
from chalicelib.game.limits import GHOST

# Keeps a detail inside one item. It takes 400 players some 75 rounds to pass it.
MAX_OPPONENT_PAIRS = 30_000
SHORTEST_STREAK = 2  # one win is no run


class Together(NamedTuple):
    """Rounds with or against someone, and how many of them the first of the pair won and lost."""

    rounds: int = 0
    wins: int = 0
    losses: int = 0


Pairs = dict[str, dict[str, Together]]  # each pair once, under the lesser id


class NightDetail(Model):
    """After merges. It is kept apart from the tally, which the month's page reads."""

    basis: str = ""  # the merges that it was counted for
    host: str | None = None
    prizes: dict[str, list[str]] = {}  # titles by winner, once the evening is closed
    streaks: dict[str, int] = {}
    partners: Pairs = {}
    opponents: Pairs = {}  # empty for a night that had more than MAX_OPPONENT_PAIRS

    def duo_wins(self) -> Iterator[tuple[tuple[str, str], int]]:
        """For the award. Whoever won a round has a streak, unless a card has replaced her rounds."""
        for one, others in self.partners.items():
            for other, together in others.items():
                if together.wins and one in self.streaks and other in self.streaks:
                    yield (one, other), together.wins

    def partners_of(self, player: str) -> dict[str, Together]:
        lesser = {other: pairs[player] for other, pairs in self.partners.items() if player in pairs}
        return lesser | self.partners.get(player, {})

    def opponents_of(self, player: str) -> dict[str, Together]:
        """The wins and losses are her own."""
        found = dict(self.opponents.get(player, {}))
        for other, pairs in self.opponents.items():
            if theirs := pairs.get(player):
                found[other] = Together(theirs.rounds, wins=theirs.losses, losses=theirs.wins)
        return found

    def with_pairs(self, night: Night) -> "NightDetail":
        partners, opponents = _count_pairs(night)
        if sum(map(len, opponents.values())) > MAX_OPPONENT_PAIRS:
            opponents = {}
        return self.but(partners=partners, opponents=opponents)


class PlayedNight(NamedTuple):
    """An evening that counts in the standings, after merges. Only some readers ask for its detail."""

    evening: str
    day: date
    totals: ByPlayer
    detail: NightDetail = NightDetail.model_construct()


def longest_streaks(night: Night, cards: Cards) -> dict[str, int]:
    """Wins in consecutive rounds. A card replaces her rounds, so whoever has one has no streak."""
    longest: dict[str, int] = {}
    running: dict[str, int] = {}
    last: Place | None = None
    for place in sorted(night.rounds):
        if night.before(place) != last:
            running = {}
        results = night.results(place).values()
        teams = [team for result in results for side, team in result.sides() if side == result.winner]
        running = {player: running.get(player, 0) + 1 for team in teams for player in team.players}
        for player, length in running.items():
            longest[player] = max(length, longest.get(player, 0))
        last = place
    left_out = {GHOST, *night.merges.people(cards.current())}
    return {player: length for player, length in longest.items() if player not in left_out}


def _count_pairs(night: Night) -> tuple[Pairs, Pairs]:
    partners: Pairs = {}
    opponents: Pairs = {}
    for result in night.all_results():
        a_won, b_won = result.winner == "a", result.winner == "b"
        _note(partners, min(result.a.players), max(result.a.players), a_won, b_won)
        _note(partners, min(result.b.players), max(result.b.players), b_won, a_won)
        for a, b in product(result.a.players, result.b.players):
            if a < b:
                _note(opponents, a, b, a_won, b_won)
            else:
                _note(opponents, b, a, b_won, a_won)
    return partners, opponents


def _note(pairs: Pairs, one: str, other: str, won: bool, lost: bool) -> None:
    if one != other and GHOST not in (one, other):
        hers = pairs.setdefault(one, {})
        rounds, wins, losses = hers.get(other, Together())
        hers[other] = Together(rounds + 1, wins + won, losses + lost)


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
