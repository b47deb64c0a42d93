import pytest

from chalicelib.club.traveller import in_doubt
from tests.support.night import E, live, start, void
from tests.support.service import NAMES, ok, table_path


@pytest.fixture
def club(laptop):
    club = laptop.new_club()
    club.evening(came=NAMES[:4])
    return club


def tap(club, name, round=1, placed=True):
    where = {"rolled_in": {"game": 1, "round": round, "table": 1}} if placed else {}
    ok(club.post(f"{E}/traveller", {"id": f"{name.lower()}-{round}", "player": club.ids[name], **where}))


def holder(club):
    traveller = live(club)["traveller"]
    assert traveller == ok(club.get(E))["traveller"]
    return club.names([traveller])[0] if traveller else None


@pytest.mark.parametrize("placed", [True, False])
def test_the_traveller_follows_corrections_voids_and_typed_totals(club, placed):
    for round, name in enumerate(["Ann", "Bea"], 1):
        tap(club, name, round, placed)
        club.record(buncos={name: 1}, round=round)
    assert holder(club) == "Bea"
    ok(club.put(table_path(round=2), club.result(buncos={"Cleo": 1}), etag="*"))
    assert holder(club) == "Cleo"
    void(club, round=2)
    assert holder(club) == "Ann"
    club.record(buncos={"Dot": 1}, round=3)
    assert holder(club) == "Dot"
    ok(club.put(table_path(round=1), club.result(buncos={"Bea": 1}), etag="*"))
    assert holder(club) == "Dot"


def test_a_tap_that_the_result_does_not_bear_out_is_dropped_whichever_comes_first(club):
    tap(club, "Ann")
    club.record()
    tap(club, "Bea")
    assert holder(club) is None


def test_typed_buncos_of_two_players_leave_the_traveller_in_doubt_until_she_is_named(club, laptop):
    start(club)
    club.record(buncos={"Ann": 1, "Bea": 1})
    assert sorted(club.names(in_doubt(laptop.context().evening("march").hand_overs))) == ["Ann", "Bea"]
    ok(club.call("PATCH", E, {"traveller": club.ids["Ann"]}))
    assert (holder(club), in_doubt(laptop.context().evening("march").hand_overs)) == ("Ann", [])


def test_a_traveller_who_was_simply_named_stays_while_results_come_in(club):
    ok(club.post(f"{E}/traveller", {"player": club.ids["Dot"]}))
    club.record(buncos={"Ann": 1})
    assert holder(club) == "Dot"


def test_a_typed_bunco_moves_the_traveller_through_the_api_too(club):
    club.record(buncos={"Ann": 1})
    assert holder(club) == "Ann"


def test_a_night_that_is_typed_in_after_closing_names_no_traveller(club):
    ok(club.post(E + "/close"))
    club.record(buncos={"Ann": 1})
    assert holder(club) is None
