"""A club app's way from the schedule to a restore, by the routes alone."""

import gzip

import pytest

from chalicelib.service.context import Context, utc_now
from tests.support.service import OPERATOR, ok, refused

YEAR = utc_now().year + 1
PLAN = {"rule": "FREQ=MONTHLY;BYDAY=2TU", "start": f"{YEAR}-01-01", "end": f"{YEAR}-04-30", "time": "19:00"}


@pytest.fixture
def club(laptop):
    club = laptop.new_club(names=["Ann", "Bea", "Cleo", "Dot"])
    for sub in ("Xan", "Yve", "Zoe"):
        club.add(sub)
        ok(club.call("PATCH", f"/players/{club.ids[sub]}", {"status": "sub"}))
    return club


def plan(club):
    return ok(club.post("/schedule", PLAN | {"seats": 4, "hosts": [club.ids["Ann"], club.ids["Bea"]]}))[
        "evenings"
    ]


@pytest.fixture
def night(club):
    return "/evenings/" + plan(club)[0]["id"]


def key(club, path="", **body):
    return ok(club.post(path + "/keys", body), 201)["key"]


def say(club, night, name, answer, **more):
    found = ok(club.put(f"{night}/replies/{club.ids[name]}", {"answer": answer, **more}))
    return club.names(found["in"]), club.names(found["waiting"]), found["open_seats"]


def test_seats_are_held_given_and_waited_for(club, night):
    assert say(club, night, "Xan", "in") == ([], ["Xan"], 0)
    assert say(club, night, "Yve", "in") == ([], ["Xan", "Yve"], 0)
    assert say(club, night, "Ann", "out", sub=club.ids["Zoe"]) == (["Zoe"], ["Xan", "Yve"], 0)
    assert say(club, night, "Bea", "out") == (["Zoe", "Xan"], ["Yve"], 0)
    assert say(club, night, "Bea", "in") == (["Zoe", "Xan"], ["Yve", "Bea"], 0)
    assert say(club, night, "Xan", "out") == (["Zoe", "Yve"], ["Bea"], 0)
    assert club.standings(str(YEAR))["players"] == []


def test_a_repeated_schedule_leaves_moves_and_cancellations(club):
    first = plan(club)
    ok(club.call("PATCH", f"/evenings/{first[0]['id']}", {"date": f"{YEAR}-01-30"}))
    ok(club.call("PATCH", f"/evenings/{first[1]['id']}", {"cancelled": True}))
    assert plan(club) == [first[0] | {"date": f"{YEAR}-01-30"}, *first[1:]]
    assert [each["cancelled"] for each in ok(club.get("/evenings"))["evenings"]] == [
        False,
        True,
        False,
        False,
    ]


def test_no_key_is_looked_for_in_every_evening(club, night, monkeypatch):
    keys = {kind: key(club, night, kind=kind) for kind in ("host", "scorer")}
    club.service.settle()
    monkeypatch.delattr(Context, "stored_evenings")
    for role, held in keys.items():
        me = ok(club.get("/me", key=held))
        assert (me["role"], f"/evenings/{me['evening']}") == (role, night)
    for unknown in ("0" * 40, "nowhere_" + "0" * 40, keys["host"][:-40] + "0" * 40):
        refused(club.get("/me", key=unknown), 401)


def test_a_hostess_link_ends_when_she_gives_up_the_date(club, night):
    hers = key(club, night, kind="host")
    given_up = ok(club.call("DELETE", f"{night}/hosting/{club.ids['Ann']}"))
    assert "has ended" in given_up["warnings"][0]
    refused(club.get(f"{night}/replies", key=hers), 401)


def test_a_night_that_was_opened_too_early_is_planned_again_once_nobody_is_ticked(club):
    club.evening("later", "2099-05-12", time="19:00")
    assert not ok(club.call("PATCH", "/evenings/later", {"players": [club.ids["Ann"]]}))["planned"]
    assert ok(club.call("PATCH", "/evenings/later", {"players": []}))["planned"]


def test_a_restore_keeps_every_link_and_nothing_of_who_was_erased(club, night, laptop):
    ann = f"/players/{club.ids['Ann']}"
    ok(club.call("PATCH", night, {"place": "12 Quince Lane"}))
    ok(club.call("PATCH", ann + "/contact", {"phone": "555 010 7788"}))
    say(club, night, "Ann", "out", sub=club.ids["Zoe"])
    members = [key(club, kind="member"), key(club, kind="member", player=club.ids["Bea"])]
    hers = key(club, kind="member", player=club.ids["Ann"])
    feeds = [ok(club.get("/me", key=each))["calendar_url"] for each in members]
    ok(club.post(ann + "/erase"))
    host = key(club, night, kind="host")
    backup = club.get("/backup").data
    text = gzip.decompress(backup) if backup.startswith(b"\x1f\x8b") else backup
    assert b"Bea" in text
    assert [each for each in (b"Quince", b"010 7788", b'"Ann"') if each in text] == []
    ok(club.call("DELETE", "?confirm=maple"))
    ok(laptop.call("POST", "/v1/restores", backup, OPERATOR), 201)
    for each in (*members, host):
        assert ok(club.get(night + "/replies", key=each))["out"] == []
    assert ok(club.get("/me", key=host))["role"] == "host"
    refused(club.get("/me", key=hers), 401)
    for feed in feeds:
        assert laptop.call("GET", feed).text.count("BEGIN:VEVENT") == 4
