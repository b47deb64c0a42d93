"""What the host is told before she closes an evening."""

import pytest

from tests.support.night import E, start, void
from tests.support.service import NAMES, ok, words

PRIZES = E + "/prizes"


@pytest.fixture
def club(laptop):
    return laptop.new_club()


def warnings(club):
    found = ok(club.get(PRIZES))["warnings"]
    shown = words(club.page(PRIZES).text)
    assert all(warning in shown for warning in found)
    return found


def test_whoever_has_no_card_is_named(club):
    club.evening(came=NAMES)
    for name in NAMES[:11]:
        club.card(name, 9, 9)
    assert warnings(club) == ["Lou came, but has no card."]


def test_no_warning_is_cut_off(club):
    club.evening(came=NAMES)
    for name in NAMES:
        club.card(name, 9, 9, 33, mini_buncos=70)
    assert len(warnings(club)) == 24


def test_the_only_result_is_missed_when_it_is_voided(club):
    club.evening(came=NAMES[:4])
    club.record()
    void(club)
    assert warnings(club) == [
        "Game 1, round 1 has no result for table 1. It was voided. Ann, Bea, Cleo and Dot sat there."
    ]


def test_an_open_roll_off_is_a_warning_until_it_is_held(club):
    club.evening(came=NAMES[:4], rules={"tied_prizes": "roll_off", "prizes": [{"category": "most_wins"}]})
    club.record()
    assert warnings(club) == ["Ann and Bea have yet to roll off for most wins."]
    close = "Finish the night anyway"
    club.form(PRIZES, close).fill({"roll_off_most_wins": club.ids["Bea"]}).press(close)
    assert warnings(club) == []
    assert ok(club.get(E))["closed"]


@pytest.mark.parametrize("last", ["Ann", "Cleo"])
def test_she_settles_a_traveller_in_doubt(club, last):
    club.evening(came=NAMES[:4], rules={"prizes": [{"category": "traveller"}]})
    start(club)
    club.record(a=22, b=21, buncos={"Ann": 1, "Cleo": 1})
    assert "The traveller is in doubt" in warnings(club)[0]
    club.form(PRIZES, "Save").fill({"traveller": club.ids[last]}).press("Save")
    assert (warnings(club), ok(club.get(E))["traveller"]) == ([], club.ids[last])


def test_closing_asks_about_a_warning_that_she_has_not_seen(club):
    club.evening(came=NAMES[:4])
    club.record()
    form = club.form(PRIZES, "Finish the night").fill({"pot": "40"})
    void(club)
    asked = form.press("Finish the night").location.removeprefix("/clubs/maple")
    assert "not finished yet" in words(club.page(asked).text)
    assert {"closed": False, "pot_cents": 4000}.items() <= ok(club.get(E)).items()
    club.form(asked, "Finish the night anyway").press("Finish the night anyway")
    assert ok(club.get(E))["closed"]


def test_a_round_that_has_begun_without_any_result_is_a_warning(club):
    club.evening(came=NAMES[:4])
    club.record()
    start(club, 2)
    assert warnings(club) == ["Game 1, round 2 has begun, but no table has reported."]
