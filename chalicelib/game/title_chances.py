"""Each player's chance of finishing first, alone or level, by summing over every final score."""

from collections import Counter
from collections.abc import Collection, Mapping
from itertools import accumulate
from math import prod, sqrt

from chalicelib.game.luck import chance_of_buncos, chance_of_wins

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
