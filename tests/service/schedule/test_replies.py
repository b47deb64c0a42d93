"""Replies over HTTP, with the faults that other tools are known for."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.planting import documents_of
from tests.support.service import NAMES, Service, ok, refused

E = "/evenings/next"


def planned(service, subs=("Xan", "Yve")):
    club = service.new_club(names=NAMES[:4])
    added = ok(club.post("/players", {"players": [{"name": name, "status": "sub"} for name in subs]}))
    club.ids |= {player["name"]: player["id"] for player in added["players"]}
    club.evening("next", "2099-01-13", seats=4, time="19:00", place="12 Elm Street")
    return club


@pytest.fixture
def club(laptop):
    return planned(laptop)


def say(club, name, answer, sub=None, **more):
    return club.put(f"{E}/replies/{club.ids[name]}", {"answer": answer, "sub": club.ids.get(sub)}, **more)


def lists(club):
    found = ok(club.get(E + "/replies"))
    return [" ".join(club.names(found[part])) for part in ("in", "silent", "waiting", "out")]


def member_key(club, **more):
    return ok(club.post("/keys", {"kind": "member", **more}), 201)["key"]


def test_a_full_evening_takes_an_out_and_the_waiter_moves_up(club):
    ok(say(club, "Ann", "in"))
    assert ok(say(club, "Xan", "in"))["waiting"] == [club.ids["Xan"]]
    ok(say(club, "Bea", "out"))
    assert ok(say(club, "Cleo", "out", "Yve"))["subs"] == {club.ids["Cleo"]: club.ids["Yve"]}
    assert lists(club) == ["Ann Yve Xan", "Dot", "", "Bea Cleo"]
    refused(say(club, "Dot", "out", "Yve"), 409, "Yve already subs for Cleo")
    refused(say(club, "Dot", "out", "ghost"), 422)


def test_a_reply_is_taken_back_from_another_device_and_both_are_logged(club):
    ok(say(club, "Ann", "out", key=member_key(club, label="Chat")))
    own = member_key(club, player=club.ids["Ann"])
    for _ in range(2):
        assert ok(club.call("DELETE", f"{E}/replies/{club.ids['Ann']}", key=own))["open_seats"] == 0
    log = [(each["answer"], each["link"], each["by"]) for each in ok(club.get(E + "/reply-log"))["changes"]]
    assert log == [(None, "", club.ids["Ann"]), ("out", "Chat", None)]


def test_a_personal_key_replies_for_herself_and_a_host_for_anyone(club):
    refused(say(club, "Bea", "out", key=member_key(club, player=club.ids["Ann"])), 403)
    ok(say(club, "Cleo", "out", key=ok(club.post(E + "/keys", {"kind": "host"}), 201)["key"]))
    assert lists(club)[3] == "Cleo"


@pytest.mark.parametrize(
    ("state", "edit"),
    [("cancelled", {"cancelled": True}), ("closed", {"closed": True}), ("past", {})],
)
def test_a_night_that_is_off_or_over_takes_no_reply_but_a_repeat(club, state, edit):
    assert ok(say(club, "Ann", "out"))["open_seats"] == 1
    ok(club.call("PATCH", E, edit))
    if state == "past":
        club.service.set_day("2150-01-01")
    for name, answer in (("Xan", "in"), ("Bea", "out")):
        assert refused(say(club, name, answer), 409)["code"] == "replies_closed"
    found = ok(say(club, "Ann", "out"))
    assert (found["state"], found["open_seats"], found["out"]) == (state, 0, [club.ids["Ann"]])


def test_a_night_that_has_begun_offers_no_seat_but_takes_an_out(club):
    ok(say(club, "Ann", "out"))
    ok(club.call("PATCH", E, {"players": [club.ids[name] for name in NAMES[:4]]}))
    ok(club.post(E + "/games/1/rounds/1/start"))
    refused(say(club, "Xan", "in"), 409, "has begun")
    found = ok(say(club, "Bea", "out"))
    assert (found["state"], found["open_seats"]) == ("begun", 0)


def test_a_link_scanner_changes_nothing(club):
    club.service.settle()
    before = documents_of(club.service)
    for method in ("GET", "HEAD"):
        for path in ("", "/replies", "/reminder", "/reply-log", f"/replies/{club.ids['Ann']}"):
            for root in ("/v1/clubs/maple", "/clubs/maple"):
                query = f"?action=reply&answer=out&player={club.ids['Ann']}"
                assert club.service.call(method, root + E + path + query, key=club.key).status_code < 500
    assert documents_of(club.service) == before


def test_a_reply_recounts_nothing_and_reads_no_other_evening(club, monkeypatch):
    club.evening("old", "2020-01-14")
    club.service.settle()
    store, touched = club.service.backend.store, []
    for name in ("get", "get_many", "query", "put"):
        monkeypatch.setattr(store, name, noting(getattr(store, name), touched))
    ok(say(club, "Ann", "in"))
    assert "evening#old" not in str(touched)
    assert "'evening#'" not in str(touched)
    touched.clear()
    club.service.settle()
    assert set(re.findall(r"sk='(\w+)", str(touched))) <= {"club", "roster", "changes"}


def noting(method, calls):
    def noted(*args):
        calls.append(args)
        return method(*args)

    return noted


def test_erasing_a_person_erases_her_replies_and_frees_her_seat(club):
    ok(say(club, "Xan", "in"))
    ok(say(club, "Ann", "out", "Xan"))
    refused(club.call("DELETE", f"/players/{club.ids['Xan']}"), 409, "has replied")
    ok(club.post(f"/players/{club.ids['Xan']}/erase"))
    assert ok(club.get(E + "/replies"))["open_seats"] == 1
    assert ok(club.get(E + "/reply-log"))["changes"] == []


def test_twenty_subs_racing_for_one_seat_leave_one_in_it(atomic_backend, monkeypatch):
    subs = [f"Sub {number}" for number in range(20)]
    club = planned(Service(atomic_backend), subs)
    ok(say(club, "Ann", "out"))
    # As between processes, where only the store's revision keeps writers apart.
    monkeypatch.setattr("chalicelib.store.unit_of_work._TURNS", [NoQueue()])
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda name: ok(say(club, name, "in")), subs))
    told_in = [club.ids[n] for n, answer in zip(subs, answers, strict=True) if club.ids[n] in answer["in"]]
    found = ok(club.get(E + "/replies"))
    assert found["in"] == told_in
    assert (len(found["in"]), len(found["waiting"]), found["open_seats"]) == (1, 19, 0)


class NoQueue:
    def acquire(self, timeout):
        return True

    def release(self):
        pass
