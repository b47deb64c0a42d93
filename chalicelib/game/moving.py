"""Who goes to which table after a round, and with whom."""

from collections import Counter
from collections.abc import Iterable, Sequence

from chalicelib.game.limits import GHOST
from chalicelib.game.results import Result
from chalicelib.game.rules import Moving

Seats = list[str]  # a1, a2, b1, b2
Partnerships = Counter[frozenset[str]]


def partnerships(results: Iterable[Result]) -> Partnerships:
    return Counter(frozenset(team.players) for result in results for _, team in result.sides())


def move(results: Sequence[Result], way: Moving, tonight: Partnerships) -> list[Seats]:
    # After a tie that stands, team a moves as the winners would.
    winners = [r.b.players if r.winner == "b" else r.a.players for r in results]
    losers = [r.a.players if r.winner == "b" else r.b.players for r in results]
    if way == "ladder":
        first, second = [winners[0], *losers[1:]], [*winners[1:], losers[0]]
    elif way == "winners_move":
        first, second = losers, [*winners[1:], winners[0]]
    elif way == "losers_move":
        first, second = winners, [losers[-1], *losers[:-1]]
    else:
        first, second = [winners[0], *losers[:-1]], [*winners[1:], losers[-1]]
    return [_change_partners(one, other, tonight) for one, other in zip(first, second, strict=True)]


def _change_partners(one: Sequence[str], other: Sequence[str], tonight: Partnerships) -> Seats:
    def cost(seats: Seats) -> tuple[int, int]:
        teams = [frozenset(seats[:2]), frozenset(seats[2:])]
        return teams.count(frozenset({GHOST})), sum(tonight[team] for team in teams)

    return min([one[0], other[0], one[1], other[1]], [one[0], other[1], one[1], other[0]], key=cost)
