import pytest

from tests.support.service import ok, refused, table_path

T1, ROUND = table_path(), "/evenings/march/games/1/rounds/1"


@pytest.fixture(autouse=True)
def evening(club):
    club.evening()


def test_a_refresh_does_not_save_a_result_twice(club):
    first = club.record()
    for etag in (None, '"stale"'):
        again = club.put(T1, club.result(), etag=etag)
        assert (again.status_code, again.headers["ETag"]) == (200, first.headers["ETag"])
    assert club.totals() == {"Ann": 1, "Bea": 1, "Cleo": 0, "Dot": 0}


def test_a_second_phone_may_name_the_teams_the_other_way_round(club):
    club.record()
    assert ok(club.put(T1, club.result("Dot Cleo Bea Ann", 10, 21)))["version"] == 1


def test_a_second_scorer_does_not_overwrite_the_first(club):
    club.record()
    problem = refused(club.put(T1, club.result(b=30)), 409)
    assert problem["stored"]["b"]["points"] == ok(club.get(T1))["b"]["points"] == 10


def test_a_correction_needs_the_current_etag_and_keeps_the_old_version(club):
    etag = club.record().headers["ETag"]
    ok(club.put(T1, club.result(b=30), etag=etag))
    refused(club.put(T1, club.result(b=40), etag=etag), 412)
    versions = ok(club.get(T1 + "/history"))["versions"]
    assert [version["result"]["b"]["points"] for version in versions] == [10, 30]
    assert "organiser key" in versions[1]["by"]
    assert club.totals() == {"Ann": 0, "Bea": 0, "Cleo": 1, "Dot": 1}


def test_what_was_read_can_be_edited_and_sent_back(club):
    club.record()
    read = club.get(T1)
    assert (
        ok(club.put(T1, read.json | {"buncos": {club.ids["Ann"]: 1}}, etag="W/" + read.headers["ETag"]))[
            "version"
        ]
        == 2
    )


def test_if_match_on_nothing_is_stale(club):
    refused(club.put(T1, club.result(), etag='"x"'), 412)


def test_the_latest_ten_versions_are_kept(club):
    club.record()
    for points in range(22, 34):
        ok(club.put(T1, club.result(a=points), etag="*"))
    assert [version["version"] for version in ok(club.get(T1 + "/history"))["versions"]] == list(range(4, 14))


def test_a_void_needs_the_etag_and_a_late_retry_cannot_undo_it(club):
    etag = club.record().headers["ETag"]
    refused(club.call("DELETE", T1), 428)
    refused(club.call("DELETE", T1, etag='"stale"'), 412)
    assert ok(club.call("DELETE", T1, etag=etag)) == ok(club.call("DELETE", T1, etag=etag))
    refused(club.get(T1), 404, "voided")
    refused(club.put(T1, club.result()), 409, "voided")
    refused(club.put(ROUND, {"tables": [club.result()]}), 409, "voided")
    assert (club.totals(), club.standings()["evenings"]) == ({}, 0)
    club.record(b=11)


def test_a_voided_result_can_be_brought_back_on_purpose(club):
    void = ok(club.call("DELETE", T1, etag=club.record().headers["ETag"]))
    ok(club.put(T1, club.result(), etag=void["etag"]))
    assert club.totals()["Ann"] == 1


def test_nobody_sits_at_two_tables_but_ghosts_may(club):
    club.record("Ann Bea Cleo ghost")
    refused(
        club.put(table_path(table=2), club.result("Eve Fay Gwen Ann")), 409, "Ann already sits at table 1"
    )
    club.record("Eve Fay Gwen ghost", table=2)


def test_a_player_is_not_her_own_opponent(club):
    refused(club.put(T1, club.result("Ann Bea Ann Dot")), 422, "Ann cannot sit in two seats")


def test_a_bad_result_is_refused_by_its_field(club):
    players = club.result()["a"]["players"]
    for change, field in [
        ({"a": {"players": players, "points": -1}}, "a.points"),
        ({"a": {"players": players, "points": True}}, "a.points"),
        ({"a": {"players": players, "points": 1.5}}, "a.points"),
        ({"a": {"players": players[:1], "points": 21}}, "a.players"),
        ({"a": {"players": ["nobody", "ghost"], "points": 21}}, "a.players"),
        ({"bunkos": {}}, "bunkos"),
        ({"winner": "b"}, "winner"),
        ({"rolls": [{"seat": "a1", "dice": [1, 2, 7]}]}, "rolls.0.dice.2"),
    ]:
        assert refused(club.put(T1, club.result() | change), 422)["errors"][0]["field"] == field
    refused(club.get(T1), 404)


def test_the_unusual_is_stored_with_warnings(club):
    assert club.record(a=12, b=3).json["warnings"] == ["Nobody reached 21 at the head table."]
    assert "same partner" in club.record(round=2).json["warnings"][0]


def test_rolls_are_scored_and_read_back_as_points(club):
    ok(club.put(T1, club.result(a=None, b=None, rolls=[{"seat": "b1", "dice": [1, 1, 1]}])), 201)
    stored = ok(club.get(T1))
    assert (stored["a"]["points"], stored["b"]["points"], stored["buncos"]) == (0, 21, {club.ids["Cleo"]: 1})


def test_the_dice_are_kept_with_the_current_version(club):
    rolls = [
        {"seat": "b1", "dice": [1, 1, 1], "called": False},
        {"seat": "b1", "dice": [2, 3, 4], "called": True},
    ]
    for status in (201, 200):
        assert ok(club.put(T1, club.result(a=None, b=None, rolls=rolls)), status)["rolls"] == rolls
    assert ok(club.put(T1, club.result(), etag="*"))["rolls"] is None


def test_a_whole_round_is_all_or_nothing(club):
    problem = refused(
        club.put(ROUND, {"tables": [club.result(), club.result("Eve Fay Gwen Hope", 5, 5)]}), 422
    )
    assert problem["errors"][0]["field"] == "tables.1.winner"
    refused(club.put(ROUND, {"tables": [club.result(), club.result("Eve Fay Gwen Ann")]}), 409)
    refused(club.get(ROUND), 404)


def test_a_whole_round_is_judged_on_its_final_state(club):
    first = {"tables": [club.result(), club.result("Eve Fay Gwen Hope")]}
    swapped = {"tables": [club.result("Eve Bea Cleo Dot"), club.result("Ann Fay Gwen Hope")]}
    ok(club.put(ROUND, first), 201)
    ok(club.put(ROUND, first))
    refused(club.put(ROUND, swapped), 409)
    etag = club.get(ROUND).headers["ETag"]
    ok(club.put(ROUND, swapped, etag=etag))
    refused(club.put(ROUND, first, etag=etag), 412)
    assert len(ok(club.put(ROUND, {"tables": swapped["tables"][:1]}, etag="*"))["tables"]) == 1
    assert "Ann" not in club.totals()


def test_a_card_replaces_her_rounds_and_the_difference_is_shown(club):
    club.record(buncos={"Ann": 1})
    assert "4 wins, not 1" in club.card("Ann", 4, 2)["warnings"][0]
    assert (club.totals()["Ann"], club.totals("buncos")["Ann"], club.totals()["Bea"]) == (4, 0, 1)


def test_cards_follow_the_same_rules_as_results(club):
    path, other = f"/evenings/march/cards/{club.ids['Ann']}", {"wins": 5, "losses": 1, "buncos": 0}
    etag = club.card("Ann", 4, 2)["etag"]
    ok(club.put(path, ok(club.get(path))))
    refused(club.put(path, other), 409)
    corrected = ok(club.put(path, other, etag=etag))
    refused(club.call("DELETE", path, etag=etag), 412)
    ok(club.call("DELETE", path, etag=corrected["etag"]))
    refused(club.put(path, other), 409, "voided")
    refused(club.put("/evenings/march/cards/ghost", other), 422, "ghost")
    assert [v["card"] and v["card"]["wins"] for v in ok(club.get(path + "/history"))["versions"]] == [
        4,
        5,
        None,
    ]
    assert club.totals() == {}


def test_a_round_with_a_gap_is_not_renumbered_by_sending_it_back(club):
    club.record(table=2)
    refused(club.put(ROUND, ok(club.get(ROUND)), etag="*"), 422, "table by table")


def test_one_tables_etag_does_not_fit_another(club):
    etag = club.record().headers["ETag"]
    club.record("Eve Fay Gwen Hope", table=2)
    refused(club.call("DELETE", table_path(table=2), etag=etag), 412)
