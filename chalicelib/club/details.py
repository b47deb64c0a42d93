"""What a night held beyond its totals: streaks, partners, opponents, its hostess and its prizes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from chalicelib.club.night import Night
from chalicelib.club.places import Place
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


Pairs = dict[tuple[str, str], Together]  # each pair once, the lesser id first


class NightDetail(Model):
    """After merges. It is kept apart from the tally, which the month's page reads."""

    basis: str  # the club's epoch and the merges
    host: str | None = None
    prizes: dict[str, list[str]] = {}  # titles by winner, once the evening is closed
    streaks: dict[str, int] = {}
    # Pairs are rows of numbers in a text, so that only a reader who wants them pays to decode them.
    players: list[str] = []
    partner_rows: str = ""
    opponent_rows: str = ""

    def duo_wins(self) -> dict[tuple[str, str], int]:
        """Of the partners who won a round. Only that figure is decoded: a season has hundreds of rows."""
        won = re.findall(r"^(\d+) (\d+) \d+ ([1-9]\d*)", self.partner_rows, re.MULTILINE)
        return {(self.players[int(one)], self.players[int(other)]): int(wins) for one, other, wins in won}

    def partners_of(self, player: str) -> dict[str, Together]:
        return {other: together for other, together, _ in self._rows_of(player, self.partner_rows)}

    def opponents_of(self, player: str) -> dict[str, Together]:
        """The wins and losses are her own. Empty for a night that had more than MAX_OPPONENT_PAIRS."""
        found = {}
        for other, each, is_first in self._rows_of(player, self.opponent_rows):
            found[other] = each if is_first else Together(each.rounds, each.losses, each.wins)
        return found

    def _rows_of(self, player: str, rows: str) -> Iterator[tuple[str, Together, bool]]:
        """Hers are searched for, since a large night has thousands of others."""
        if player not in self.players:
            return
        number = self.players.index(player)
        for second, first, *counts in re.findall(
            rf"\n(?:{number} (\d+)|(\d+) {number}) (\d+) (\d+) (\d+)", "\n" + rows
        ):
            yield self.players[int(second or first)], Together._make(map(int, counts)), bool(second)

    def with_pairs(self, night: Night) -> "NightDetail":
        partners, opponents = _count_pairs(night)
        if len(opponents) > MAX_OPPONENT_PAIRS:
            opponents = {}
        players = sorted({player for pair in [*partners, *opponents] for player in pair})
        return self.but(
            players=players,
            partner_rows=_packed(partners, players),
            opponent_rows=_packed(opponents, players),
        )


def longest_streaks(night: Night, carded: Iterable[str]) -> dict[str, int]:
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
    left_out = {GHOST, *carded}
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
        rounds, wins, losses = pairs.get((one, other), (0, 0, 0))
        pairs[one, other] = Together(rounds + 1, wins + won, losses + lost)


def _packed(pairs: Mapping[tuple[str, str], Together], players: list[str]) -> str:
    number = {player: position for position, player in enumerate(players)}
    rows = sorted((number[one], number[other], *each) for (one, other), each in pairs.items())
    return "\n".join(f"{one} {other} {rounds} {wins} {losses}" for one, other, rounds, wins, losses in rows)
