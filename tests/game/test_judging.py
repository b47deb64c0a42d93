from random import Random

import pytest

from chalicelib.core.errors import Impossible
from chalicelib.game.judging import judge, oddities
from chalicelib.game.results import Report
from chalicelib.game.rules import HouseRules
from chalicelib.game.simulate import play_round


def judged(a=None, b=None, seats="ann bea cleo dot", table=2, round=1, rules=None, **more):
    players = seats.split()
    report = Report(a={"players": players[:2], "points": a}, b={"players": players[2:], "points": b}, **more)
    return judge(report, HouseRules(**rules or {}), round, table)


def rolls(text):
    return [{"seat": roll[:2], "dice": list(map(int, roll[3:]))} for roll in text.split()]


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ({"a": 21, "b": 3, "seats": "ann bea ann dot"}, "two seats"),
        ({"a": 21, "b": 3, "seats": "ghost ghost ghost ghost"}, "only ghosts"),
        ({"a": 21, "b": 3, "buncos": {"eve": 1}}, "not at this table"),
        ({"a": 21, "b": 3, "winner": "b"}, "the team with 21"),
        ({"a": 21, "b": 3, "winner": "tie", "rules": {"ties": "stand"}}, "the team with 21"),
        ({"a": 9, "b": 9}, "roll-off"),
        ({"a": 9, "b": 9, "winner": "tie"}, "ties do not stand"),
        ({"a": 9}, "both teams"),
        ({"rules": {"ties": "stand"}}, "say which team"),
        ({"a": 21, "b": 3, "round": 6, "rules": {"targets": [2, 3, 4, 5, 6]}}, "no round 6"),
        ({"a": 21, "b": 3, "seats": "ann ghost cleo ghost", "buncos": {"ghost": 1}}, "Name its seat"),
        ({"rolls": rolls("a1:123 b1:123")}, "Roll 2 is by b1, but it is a1's turn"),
        ({"rolls": rolls("a1:234 a1:123")}, "Roll 2 is by a1, but it is b1's turn"),
        ({"rolls": rolls("a1:12")}, "Roll 1 needs three dice"),
        ({"rolls": rolls("a1:111 a1:234"), "table": 1}, "Roll 2 comes after the bell"),
        ({"rolls": rolls("a1:123"), "a": 2, "b": 0}, "give team a 1 points"),
        ({"rolls": rolls("a1:123"), "buncos": {"ann": 1}}, "do not agree"),
        ({"a": 4, "b": 4, "roll_off": rolls("a1:123 b1:145")}, "still level"),
        ({"a": 4, "b": 4, "roll_off": rolls("a1:123 a2:245")}, "each team rolls"),
        ({"a": 4, "b": 4, "roll_off": rolls("a1:123 b1:245 a1:123 b1:245")}, "roll 3 comes after"),
        ({"a": 4, "b": 4, "roll_off": rolls("a1:123 b1:245"), "winner": "b"}, "Team a won"),
        ({"a": 5, "b": 4, "roll_off": rolls("a1:123 b1:245")}, "no tie"),
    ],
)
def test_the_impossible_is_refused(result, words):
    with pytest.raises(Impossible, match=words):
        judged(**result)


def test_the_dice_go_round_from_any_seat():
    result = judged(rolls=rolls("b2:115 b2:333 b2:245 a1:111 a1:234 b1:234 a2:146"))
    assert (result.a.points, result.b.points, result.winner) == (22, 7, "a")
    assert (result.buncos, result.mini_buncos) == ({"ann": 1}, {"dot": 1})


def test_other_tables_play_on_past_21():
    assert judged(rolls=rolls("a1:111 a1:111")).a.points == 42


@pytest.mark.parametrize("rules", [{"bell_points": 25}, {"timed_rounds": True}])
def test_the_head_table_plays_on_until_its_own_bell(rules):
    assert judged(rolls=rolls("a1:111 a1:123"), table=1, rules=rules).a.points == 22


def test_a_wipeout_zeroes_the_team_and_keeps_its_bunco():
    result = judged(rolls=rolls("a1:222 a1:111 b1:234"), round=2, rules={"wipeout": True})
    assert (result.a.points, result.b.points, result.buncos) == (0, 1, {"ann": 1})


def test_a_roll_off_picks_the_winner_and_adds_nothing():
    result = judged(4, 4, roll_off=rolls("a1:123 b1:145 a2:234 b2:111"))
    assert (result.winner, result.b.points, result.buncos) == ("b", 4, {})


def test_in_the_other_roll_off_each_player_rolls_one_die():
    assert judged(4, 4, rules={"roll_off": "each"}, roll_off=rolls("a1:1 b1:1 a2:1 b2:6")).winner == "a"


def test_a_tie_stands_where_the_club_says_so():
    assert judged(9, 9, rules={"ties": "stand"}).winner == "tie"


@pytest.mark.parametrize(("rule", "buncos"), [("partner", {"ann": 2}), ("nobody", {"ann": 1})])
def test_a_ghosts_bunco_goes_by_the_house_rule(rule, buncos):
    result = judged(42, 0, "ann ghost cleo dot", rules={"ghost_buncos": rule}, buncos={"ghost": 1, "ann": 1})
    assert result.buncos == buncos


def test_the_unusual_is_accepted_and_only_the_doubtful_is_remarked_on():
    assert oddities(judged(130, 44, buncos={"ann": 3, "cleo": 2}), HouseRules(), 2) == []
    assert len(oddities(judged(12, 4, buncos={"ann": 1}), HouseRules(), 1)) == 2


@pytest.mark.parametrize(
    "rules",
    [{}, {"roll_off": "each", "wipeout": True}, {"timed_rounds": True}, {"mini_bunco_ends_turn": True}],
)
def test_simulated_rounds_pass_the_judge(rules):
    rules, seating = HouseRules(**rules), [[f"p{4 * t + s}" for s in range(4)] for t in range(100)]
    reports = play_round(seating, rules, 3, Random(4))
    results = [judge(report, rules, 3, table) for table, report in enumerate(reports, 1)]
    assert {result.winner for result in results} == {"a", "b"}
    assert any(result.roll_off for result in results)
