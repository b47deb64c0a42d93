from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chalicelib.game.prizes import RollOff, award_prizes
from chalicelib.game.rules import HouseRules

ORDER = ["most_buncos", "most_wins", "most_losses", "traveller", "most_mini_buncos", "high_score"]


def payouts(amounts, values, pot, kind="cents", roll_offs=None, **rules):
    prizes = [{"category": category, kind: amount} for category, amount in zip(ORDER, amounts, strict=False)]
    values = defaultdict(dict, zip(ORDER, values, strict=False))
    return [
        award.payouts
        for award in award_prizes(HouseRules(prizes=prizes, **rules), values, roll_offs or {}, pot)
    ]


@pytest.mark.parametrize(
    ("amounts", "kind", "pot", "cents"),
    [
        ([2500, 2000, 1500, 1200], "cents", 7200, [2500, 2000, 1500, 1200]),
        ([2000, 1500, 1200, 600, 400, 300], "cents", 6000, [2000, 1500, 1200, 600, 400, 300]),
        ([40, 20, 15, 15, 10], "percent", 6000, [2400, 1200, 900, 900, 600]),
        ([40, 20, 15, 15, 10], "percent", 5501, [2201, 1100, 825, 825, 550]),
        ([2500, 2000, 1500, 1200], "cents", 6600, [2292, 1833, 1375, 1100]),
    ],
)
def test_real_payouts(amounts, kind, pot, cents):
    assert payouts(amounts, [{"ann": 1}] * 6, pot, kind, fixed_prizes="scale") == [
        {"ann": each} for each in cents
    ]


def test_tied_winners_split_to_the_cent_or_roll_off():
    level = [{"ann": 2, "bea": 2, "cleo": 2, "dot": 1}]
    assert payouts([2500], level, 2500) == [{"ann": 834, "bea": 833, "cleo": 833}]
    assert payouts([2500], level, 2500, roll_offs={"most_buncos": RollOff("bea")}) == [{"bea": 2500}]


def test_a_roll_off_is_ignored_once_a_correction_drops_its_winner():
    assert payouts([100], [{"ann": 2, "dot": 1}], 100, roll_offs={"most_buncos": RollOff("dot")}) == [
        {"ann": 100}
    ]


def test_with_one_prize_each_the_smaller_passes_down():
    values = [{"ann": 3, "bea": 1}, {"ann": 9, "cleo": 8}]
    assert payouts([2000, 2500], values, 4500, one_prize_each=True) == [{"bea": 2000}, {"ann": 2500}]


def test_a_whole_small_prize_beats_half_a_large_one():
    values = [{"ann": 3, "bea": 3}, {"ann": 9, "cleo": 8}]
    assert payouts([2500, 2000], values, 4500, one_prize_each=True) == [{"bea": 2500}, {"ann": 2000}]


def test_where_ties_roll_off_she_still_gets_her_chance_at_the_large_prize():
    values = [{"ann": 3, "bea": 3}, {"ann": 9, "cleo": 8}]
    paid = payouts([2500, 2000], values, 4500, one_prize_each=True, tied_prizes="roll_off")
    assert paid == [{"ann": 1250, "bea": 1250}, {"cleo": 2000}]


def test_a_large_traveller_prize_counts_as_her_one_prize():
    values = [{}, {"ann": 9, "bea": 8}, {}, {"ann": 1}]
    assert payouts([0, 1000, 0, 2500], values, 3500, one_prize_each=True) == [
        {},
        {"bea": 1000},
        {},
        {"ann": 2500},
    ]


scores = st.dictionaries(st.sampled_from("abcde"), st.integers(0, 3))


@given(
    st.lists(st.integers(0, 5000), min_size=1, max_size=6),
    st.lists(scores, min_size=6),
    st.integers(0, 10**6),
    st.booleans(),
)
def test_scaled_payouts_add_up_to_the_pot(amounts, values, pot, one_each):
    paid = payouts(amounts, values, pot, one_prize_each=one_each, fixed_prizes="scale")
    assert sum(cents for prize in paid for cents in prize.values()) == (pot if any(paid) else 0)
