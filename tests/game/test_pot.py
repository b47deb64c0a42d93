from collections import defaultdict

import pytest

from chalicelib.game.prizes import RollOff, award_prizes
from chalicelib.game.rules import HouseRules, check_prizes

PLACES = [{"category": "most_wins", "place": place, "cents": 4000 - 1000 * place} for place in (1, 2, 3)]


def paid(prizes, wins, roll_offs=None, **rules):
    rules = HouseRules(prizes=prizes, fixed_prizes="exact", **rules)
    return [award.payouts for award in award_prizes(rules, defaultdict(lambda: wins), roll_offs or {}, 6000)]


def test_two_level_for_first_share_first_and_second():
    assert paid(PLACES, {"a": 9, "b": 9, "c": 8}) == [
        {"a": 1500, "b": 1500},
        {"a": 1000, "b": 1000},
        {"c": 1000},
    ]


def test_the_loser_of_a_roll_off_is_second():
    found = paid(PLACES, {"a": 9, "b": 9, "c": 8}, {"most_wins": RollOff("b")})
    assert found == [{"b": 3000}, {"a": 2000}, {"c": 1000}]


def test_level_winners_are_paid_alike_in_whole_dollars():
    assert paid(PLACES[:1], dict.fromkeys("abcd", 1), round_to_cents=100) == [dict.fromkeys("abcd", 700)]


def test_a_gift_takes_no_money():
    prizes = [{"category": "most_wins"}, {"category": "most_losses", "gift": "A candle"}]
    assert paid(prizes, {"a": 1}) == [{"a": 6000}, {"a": 0}]


@pytest.mark.parametrize(
    ("prizes", "words"),
    [
        (PLACES[1:], "the place above"),
        ([{"category": "draw"}] * 2, "its own `tag`"),
        ([{"category": "traveller", "place": 2}], "no second or third place"),
        ([{"category": "draw", "name": "\u200b"}], "can be seen"),
    ],
)
def test_a_list_that_makes_no_sense_is_refused(prizes, words):
    with pytest.raises(ValueError, match=words):
        check_prizes(HouseRules(prizes=prizes))
