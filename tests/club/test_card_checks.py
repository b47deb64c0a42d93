from random import Random

import pytest

from chalicelib.club.cards import Card, card_faults, imbalance, odd_lengths
from chalicelib.club.tallies import count_results
from chalicelib.game.judging import judge
from chalicelib.game.rules import HouseRules
from chalicelib.game.seating import fit, move, partnerships
from chalicelib.game.simulate import play_round


def cards_of(scores):
    return {str(n): Card(wins=wins, losses=losses, buncos=0) for n, (wins, losses) in enumerate(scores)}


def all_warnings(cards, rules):
    found = imbalance(cards) + odd_lengths(cards)
    return found + [fault for name in cards for fault in card_faults(name, cards[name], rules)]


def true_night(players, rules, dice, rounds=18):
    seating, played = fit([], [f"p{n}" for n in range(players)]), []
    for number in range(rounds):
        target = number % 6 + 1
        reports = play_round(seating, rules, target, dice)
        results = [judge(report, rules, target, table, str) for table, report in enumerate(reports, 1)]
        played += results
        seating = move(results, rules.moving, partnerships(played))
    totals = count_results(played)
    return {p: Card(**{column: getattr(totals[p], column) for column in Card.model_fields}) for p in totals}


@pytest.mark.parametrize(
    ("scores", "words"),
    [
        ([(4, 2), (2, 4), (3, 3), (3, 3)], None),
        ([(6, 0), (3, 3), (3, 3)], None),  # the ghost lost all six
        ([(4, 2), (4, 2), (3, 3), (3, 3)], "14 wins but 10 losses"),
        ([(6, 0), (6, 0), (3, 3)], "do not balance"),
        ([(4, 4), (2, 2), (3, 3), (3, 3)], "have 6 rounds, but 0's has 8, 1's has 4"),
        ([(33, 3), (3, 3), (3, 3), (3, 3), (3, 3), (3, 3)], "48 wins but 18 losses"),
        ([(12, 6), (12, 6), *[(9, 9)] * 12], "only if ghosts lost 12 more rounds than they won"),
        ([(13, 5), (13, 5), *[(9, 9)] * 12], "may be swapped on the card of 0 or 1."),
        ([*[(10, 8)] * 11, *[(8, 10)] * 9], "may be swapped on the card of 0, 1, 2 or 8 others."),
    ],
)
def test_cards_balance_with_ghosts_allowed_for(scores, words):
    found = " ".join(all_warnings(cards_of(scores), HouseRules()))
    assert words in found if words else not found


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"buncos": 33}, "33 buncos in 18 rounds"),
        ({"mini_buncos": 55}, "55 mini buncos in 18 rounds"),
        ({"points": 2_500}, "2,500 points in 18 rounds"),
        ({"buncos": 3, "points": 40}, "alone make 63"),
        ({"ties": 1}, "ties are rolled off"),
    ],
)
def test_a_card_that_cannot_be_right_is_named(more, words):
    (fault,) = card_faults("Ann", Card(**{"wins": 9, "losses": 9, "buncos": 0} | more), HouseRules())
    assert fault.startswith("Ann's card")
    assert words in fault


def test_a_latecomer_may_have_fewer_rounds():
    assert odd_lengths(cards_of([(1, 1), (3, 3), (3, 3)]), part_time={"0"}) == []


@pytest.mark.parametrize("rules", [{}, {"timed_rounds": True}, {"wipeout": True, "ties": "stand"}])
def test_true_nights_raise_no_alarm_but_for_their_ghosts_luck(rules):
    dice, rules = Random(1), HouseRules(**rules)
    for players in (12, 13, 14, 15):
        found = all_warnings(true_night(players, rules, dice), rules)
        assert [warning for warning in found if "only if ghosts" not in warning] == []
