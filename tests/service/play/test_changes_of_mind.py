import pytest

from tests.support.night import E, everyone, live, move, play, round_path, seating, start
from tests.support.service import NAMES, OPERATOR, ok, table_path


@pytest.fixture
def club(laptop):
    club = laptop.new_club()
    club.add("Meg", "Nan")
    return club


def came(club):
    return club.names(club.service.context().evening("march").came)


def test_someone_who_never_came_does_not_come_by_leaving(club):
    club.evening(came=NAMES[:8])
    play(club)
    ok(move(club, "Meg", False))
    assert came(club) == NAMES[:8]


def test_a_leaver_who_returns_and_thinks_better_of_it_still_came(club):
    club.evening(came=NAMES[:8])
    play(club)
    ok(move(club, "Ann", False))
    play(club, round=2)
    ok(move(club, "Ann", True))
    ok(move(club, "Ann", False))
    assert "Ann" in came(club)
    assert everyone(seating(club, round=3)) == NAMES[1:8]


def test_a_leaver_who_returns_keeps_the_rounds_before_she_left(club):
    club.evening(came=NAMES[:6])
    tables = seating(club)
    name = next(name for name in tables[1] if name != "ghost")
    start(club)
    ok(move(club, name, False))
    play(club)
    play(club, round=2)
    ok(move(club, name, True))
    evening = club.service.context().evening("march")
    assert [evening.is_there(club.ids[name], (1, round)) for round in (1, 2, 3)] == [True, False, True]


def test_a_latecomer_after_the_last_round_of_all_is_in_a_backup_that_restores(club, laptop):
    club.evening(came=NAMES[:4], rules={"targets": [1]})
    club.record(game=12)
    answer = ok(move(club, "Meg", True))
    assert (answer["game"], answer["round"], answer["table"]) == (12, 1, None)
    backup = club.get("/backup").data
    ok(club.call("DELETE", "?confirm=maple"))
    ok(laptop.call("POST", "/v1/restores", backup, OPERATOR), 201)


def poll_again(club, path, last):
    answer = club.get(path, headers={"If-None-Match": last.headers["ETag"]})
    return last.json if answer.status_code == 304 else answer.json


def test_a_phone_that_is_rounds_ahead_hears_of_the_round_that_is_on(club):
    club.evening(came=NAMES[:8])
    path = f"{round_path(3)}/progress"
    last = club.get(path)
    club.record(seating(club)[0])
    assert poll_again(club, path, last)["still_out"] == [2]


def test_a_phone_hears_when_a_correction_of_an_early_round_changes_the_partners(club):
    club.evening(came=NAMES[:4])
    for round in (1, 2, 3):
        play(club, round=round)
    path = f"{round_path(4)}/progress"
    ok(club.put(table_path(round=2), club.result(seating(club, round=3)[0]), etag="*"))
    for partners in ("Ann Bea Cleo Dot", "Ann Cleo Bea Dot", "Ann Dot Bea Cleo"):
        last = club.get(path)
        ok(club.put(table_path(), club.result(partners), etag="*"))
        assert poll_again(club, path, last)["seating"] == live(club)["seating"]


def test_a_latecomer_plays_the_round_that_is_added_to_the_game(club):
    club.evening(came=NAMES[:7], rules={"targets": [1, 2]})
    play(club)
    start(club, 2)
    ok(move(club, "Meg", True))
    ok(club.call("PATCH", E, {"rules": {"targets": [1, 2, 3]}}))
    play(club, round=2)
    assert everyone(seating(club, round=3)) == [*NAMES[:7], "Meg"]
