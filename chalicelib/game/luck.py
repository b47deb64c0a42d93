"""The odds of the game, and each player's chance of a title. Wins are taken as fair coins."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import accumulate, product
from math import exp, lgamma, log, prod, sqrt

from chalicelib.game.rules import HouseRules
from chalicelib.game.turns import Score, score_roll

THROWS = list(product(range(1, 7), repeat=3))
NEGLIGIBLE = 1e-12


def chance_of_wins(wins: int, rounds: int) -> float:
    """Exactly so many."""
    ways = lgamma(rounds + 1) - lgamma(wins + 1) - lgamma(rounds - wins + 1)
    return exp(ways - rounds * log(2))


def chance_of_buncos(buncos: int, expected: float) -> float:
    """Exactly so many. They are rare and come one at a time, which is Poisson's law."""
    return exp(buncos * log(expected) - expected - lgamma(buncos + 1))


def at_least_wins(wins: int, rounds: int) -> float:
    if wins <= 0:
        return 1.0
    if wins > rounds:
        return 0.0
    if 2 * wins <= rounds:
        return 1 - at_least_wins(rounds - wins + 1, rounds)
    total, term = 0.0, chance_of_wins(wins, rounds)
    while term > total * NEGLIGIBLE:
        total += term
        term *= (rounds - wins) / (wins + 1)
        wins += 1
    return total


def at_least_buncos(buncos: int, expected: float) -> float:
    if buncos <= expected:
        return 1 - sum(chance_of_buncos(fewer, expected) for fewer in range(buncos))
    total, term = 0.0, chance_of_buncos(buncos, expected)
    while term > total * NEGLIGIBLE:
        total += term
        buncos += 1
        term *= expected / buncos
    return total


def bunco_rate(rules: HouseRules) -> float:
    """One player's buncos in a round. Every table rolls as often as the head table does before the bell."""
    return _bunco_rate(rules.model_dump_json(include=_ROLLING_RULES))


_ROLLING_RULES = {
    "targets",
    "bunco_points",
    "mini_bunco_points",
    "bell_points",
    "mini_bunco_ends_turn",
    "wipeout",
}


@lru_cache(maxsize=256)
def _bunco_rate(rolling_rules: str) -> float:
    rules = HouseRules.model_validate_json(rolling_rules)
    rolls = 0.0
    for target, rounds in Counter(rules.targets).items():
        scores = Counter(score_roll(dice, target, rules) for dice in THROWS)
        rolls += rounds * _rolls_to_the_bell(tuple(sorted(scores.items())), rules.bell_points)
    return rolls / len(rules.targets) / len(THROWS) / 4


@lru_cache(maxsize=256)
def _rolls_to_the_bell(scores: tuple[tuple[Score, int], ...], bell: int) -> float:
    """On average. `left[ours][theirs]` is what remains when our team has the dice."""
    left = [[0.0] * bell for _ in range(bell)]
    miss = sum(ways for score, ways in scores if score.kind == "miss") / len(THROWS)

    def unless_missed(ours: int, theirs: int) -> float:
        rolls = 1.0
        for score, ways in scores:
            points = 0 if score.kind == "wipeout" else ours + score.points
            if score.kind != "miss" and points < bell:
                following = left[points][theirs] if score.rolls_again else left[theirs][points]
                rolls += following * ways / len(THROWS)
        return rolls

    # Points only rise, so one pass from the bell down is exact. A wipeout goes back, and takes more.
    goes_back = any(score.kind == "wipeout" for score, _ in scores)
    while True:
        before = left[0][0]
        for high in reversed(range(bell)):
            for low in reversed(range(high + 1)):
                # A miss only hands the dice over, so the two sides are solved together.
                ahead, behind = unless_missed(high, low), unless_missed(low, high)
                left[high][low] = (ahead + miss * behind) / (1 - miss**2)
                left[low][high] = (behind + miss * ahead) / (1 - miss**2)
        if not goes_back or left[0][0] - before < 0.01:
            return left[0][0]


# The chance of each gain, for gains that rise by one.
Gains = dict[int, float]
DEVIATIONS = 6


def gains_in_wins(rounds: int, players: int) -> Gains:
    """One player's win is another's loss, which parts them further than separate coins would.

    Among n players the variance of a gap is n/(n-1) times as large. A few more coins make that up.
    """
    extra = round(rounds / (2 * max(players - 1, 3)))
    coins = rounds + 2 * extra
    likely = _around(coins / 2, sqrt(coins) / 2)
    return {wins - extra: chance_of_wins(wins, coins) for wins in likely if wins <= coins}


def gains_in_buncos(expected: float) -> Gains:
    return {buncos: chance_of_buncos(buncos, expected) for buncos in _around(expected, sqrt(expected))}


def _around(mean: float, deviation: float) -> range:
    reach = DEVIATIONS * deviation + 3
    return range(max(0, int(mean - reach)), int(mean + reach) + 1)


def title_chances(scores: Mapping[str, int], playing: Collection[str], gains: Gains) -> dict[str, float]:
    """Those who are not `playing` keep their scores."""
    at_most = dict(zip(gains, accumulate(gains.values()), strict=True))
    least, most = min(gains), max(gains)
    level = Counter(score for player, score in scores.items() if player in playing)
    standing = max((score for player, score in scores.items() if player not in playing), default=0)

    def nobody_passes(final: int) -> float:
        return prod(at_most.get(min(final - score, most), 0.0) ** count for score, count in level.items())

    leader = max(level, default=0)
    by_score = dict.fromkeys(level, 0.0)
    for final in range(max(leader + least, standing, 1), leader + most + 1):
        unbeaten = nobody_passes(final)
        for score in level:
            if final - score in gains:
                # She is among those whom `unbeaten` counts, so her own part is divided out.
                by_score[score] += gains[final - score] * unbeaten / at_most[final - score]

    chances = {}
    for player, score in scores.items():
        if player in playing:
            chances[player] = by_score[score]
        elif score == standing and score > 0:
            chances[player] = nobody_passes(score)
        else:
            chances[player] = 0.0
    return chances
