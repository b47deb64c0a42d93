from fractions import Fraction
from itertools import product
from math import comb, exp, factorial
from random import Random

import pytest

from chalicelib.game.luck import (
    at_least_buncos,
    at_least_wins,
    bunco_rate,
    gains_in_buncos,
    gains_in_wins,
    title_chances,
)
from chalicelib.game.rules import HouseRules
from chalicelib.game.simulate import play_round


@pytest.mark.parametrize("rounds", [1, 6, 24, 289])
def test_the_chance_of_wins_is_the_exact_sum(rounds):
    for wins in range(0, rounds + 2, 1 + rounds // 30):
        exact = Fraction(sum(comb(rounds, more) for more in range(wins, rounds + 1)), 2**rounds)
        assert at_least_wins(wins, rounds) == pytest.approx(float(exact), rel=1e-9, abs=0)


@pytest.mark.parametrize("expected", [0.2, 0.8, 9.5])
def test_the_chance_of_buncos_is_the_exact_sum(expected):
    for buncos in range(25):
        exact = sum(exp(-expected) * expected**more / factorial(more) for more in range(buncos, 120))
        assert at_least_buncos(buncos, expected) == pytest.approx(exact, rel=1e-9, abs=0)


def test_a_round_to_one_point_lasts_until_the_first_throw_that_scores():
    scoring = 216 - 5**3 + 5
    assert bunco_rate(HouseRules(bell_points=1)) == pytest.approx(1 / scoring / 4)


@pytest.mark.parametrize("changes", [{}, {"wipeout": True, "mini_bunco_ends_turn": True, "bell_points": 15}])
def test_the_bunco_rate_is_that_of_the_simulator(changes):
    rules, dice, rounds = HouseRules(**changes), Random(1), 900
    played = [play_round([("a", "b", "c", "d")], rules, 1 + n % 6, dice)[0] for n in range(rounds)]
    # One throw in 216 is a bunco, and throws are far steadier to count.
    throws = sum(len(report.rolls) for report in played)
    assert bunco_rate(rules) == pytest.approx(throws / 216 / 4 / rounds, rel=0.04)


def test_title_chances_are_the_sum_over_every_ending():
    scores, playing = {"a": 5, "b": 4, "c": 4, "sub": 6, "other sub": 2}, ["a", "b", "c"]
    gains = {0: 0.2, 1: 0.4, 2: 0.3, 3: 0.1}
    exact = dict.fromkeys(scores, 0.0)
    for ending in product(gains, repeat=3):
        final = scores | {player: scores[player] + gain for player, gain in zip(playing, ending, strict=True)}
        for player in scores:
            if final[player] == max(final.values()):
                exact[player] += gains[ending[0]] * gains[ending[1]] * gains[ending[2]]
    assert title_chances(scores, playing, gains) == pytest.approx(exact)


@pytest.mark.parametrize("size", [4, 12])
def test_title_chances_are_those_of_seasons_played_at_tables(size):
    scores = {str(n): 40 - 2 * n for n in range(size)}
    dice, firsts, seasons = Random(1), dict.fromkeys(scores, 0), 2500
    for _ in range(seasons):
        final = dict(scores)
        for _ in range(24):
            for winner in dice.sample(list(scores), size // 2):
                final[winner] += 1
        for player in scores:
            firsts[player] += (final[player] == max(final.values())) / seasons
    assert title_chances(scores, scores, gains_in_wins(24, size)) == pytest.approx(firsts, abs=0.03)


def test_no_gain_worth_counting_is_left_out():
    for gains in (gains_in_wins(1, 4), gains_in_wins(9600, 200), gains_in_buncos(0.03), gains_in_buncos(300)):
        assert sum(gains.values()) == pytest.approx(1, abs=1e-5)
