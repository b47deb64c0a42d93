"""Each case is round 2 at table 2, as rolls and as taps. tests/js/tally.test.js runs the taps."""

import json
from pathlib import Path

import pytest

from chalicelib.game.judging import judge
from chalicelib.game.results import Report
from chalicelib.game.rules import HouseRules

CASES = json.loads(Path(__file__).with_name("tally_cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_server_scores_the_rolls_as_the_phone_scores_the_taps(case):
    teams = {"a": {"players": case["seats"][:2]}, "b": {"players": case["seats"][2:]}}
    rolls = [{"seat": seat, "dice": dice} for seat, dice in case["rolls"]]
    report = Report.model_validate(teams | {"rolls": rolls})
    result = judge(report, HouseRules(**case["rules"]), 2, 2)
    assert {"a": result.a.points, "b": result.b.points} == case["points"]
    assert (result.buncos, result.mini_buncos) == (case["buncos"], case["mini_buncos"])
