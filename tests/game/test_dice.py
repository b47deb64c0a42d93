from collections import Counter
from itertools import product

import pytest

from chalicelib.game.rules import HouseRules
from chalicelib.game.turns import score_roll

ROLLS = list(product(range(1, 7), repeat=3))


@pytest.mark.parametrize("target", range(1, 7))
def test_all_216_rolls_score_by_the_standard_game(target):
    scores = {dice: score_roll(dice, target, HouseRules()) for dice in ROLLS}
    assert Counter(score.points for score in scores.values()) == {0: 120, 1: 75, 2: 15, 5: 5, 21: 1}
    assert [dice for dice, score in scores.items() if score.kind == "bunco"] == [(target,) * 3]
    for dice, score in scores.items():
        assert score.rolls_again == (score.points > 0)
        if len(set(dice)) > 1:
            assert score.points == sum(die == target for die in dice)


@pytest.mark.parametrize(
    ("rules", "dice", "target", "called", "score"),
    [
        ({}, [2, 2, 2], 2, False, ("hit", 3, True)),
        ({"must_call": False}, [2, 2, 2], 2, False, ("bunco", 21, True)),
        ({"bunco_points": 25}, [2, 2, 2], 2, True, ("bunco", 25, True)),
        ({"mini_bunco_ends_turn": True}, [4, 4, 4], 2, True, ("mini_bunco", 5, False)),
        ({"wipeout": True}, [1, 1, 1], 2, True, ("wipeout", 0, False)),
        ({"wipeout": True}, [1, 1, 1], 1, True, ("bunco", 21, True)),
    ],
)
def test_house_rules_change_a_roll(rules, dice, target, called, score):
    assert score_roll(dice, target, HouseRules(**rules), called) == score
