"""A rule gives the year, whose nights count nowhere until they are opened."""

import pytest

from tests.support.service import ok, refused, table_path, words

YEAR = {"rule": "FREQ=MONTHLY;BYDAY=2TU", "start": "2090-01-01", "end": "2090-12-31", "time": "19:00"}
JAN, FEB, MARCH = "/evenings/2090-01-10", "/evenings/2090-02-14", "/evenings/2090-03-14"


@pytest.fixture
def club(laptop):
    return laptop.new_club()


def plan(club, *hosts, **changes):
    return ok(club.post("/schedule", YEAR | {"hosts": [club.ids[name] for name in hosts]} | changes))


def test_a_repeat_leaves_what_she_moved_cancelled_or_deleted(club):
    first = plan(club, "Ann", "Bea")
    assert club.names(night["host"] for night in first["evenings"]) == ["Ann", "Bea"] * 6
    assert plan(club, "Ann", "Bea") == first
    ok(club.call("PATCH", JAN, {"date": "2090-01-11"}))
    ok(club.call("PATCH", FEB, {"cancelled": True}))
    ok(club.call("DELETE", MARCH, etag="*"))
    assert len(plan(club, "Ann", "Bea")["warnings"]) == 3
    assert len(ok(club.get("/evenings"))["evenings"]) == 11


def test_a_day_that_does_not_exist_is_told(club):
    answer = plan(club, rule="FREQ=MONTHLY;BYMONTHDAY=31", end="2090-05-15")
    assert answer["skipped"] == ["2090-02", "2090-04"]


@pytest.mark.parametrize(
    "rule",
    ["FREQ=SECONDLY", "FREQ=DAILY", "FREQ=WEEKLY;INTERVAL=0", "FREQ=MONTHLY;BYMONTH=2;BYMONTHDAY=30", ""],
)
def test_an_endless_or_empty_rule_is_refused(club, rule):
    refused(club.post("/schedule", YEAR | {"rule": rule}), 422)


def test_a_planned_night_counts_nowhere_until_it_has_a_result(club):
    plan(club, start="2020-01-01", end="2020-02-28")
    assert "2020" not in words(club.page("/nights", key=None).text + club.page("/standings").text)
    ok(club.call("PATCH", "/evenings/2020-02-11", {"cancelled": True}))
    refused(club.put(table_path("2020-02-11"), club.result()), 409, "cancelled")
    club.record(evening="2020-01-14")
    assert club.totals(period="2020")["Ann"] == 1
    assert "January 14, 2020" in club.page("/nights").text


def test_an_evening_without_plans_is_open_and_stays_so_when_it_is_sent_back(club):
    club.evening()
    answer = club.get("/evenings/march")
    assert not ok(club.put("/evenings/march", answer.json))["planned"]


def test_a_place_is_private_and_leaves_with_its_hostess(club):
    plan(club, "Ann", "Bea")
    for night in (JAN, MARCH):
        ok(club.call("PATCH", night, {"place": "12 Elm St"}))
    viewer = ok(club.post("/keys", {"kind": "viewer"}), 201)["key"]
    assert "Elm" not in club.get(JAN, key=viewer).text + club.page(JAN, key=viewer).text
    for _ in range(2):
        swapped = ok(club.post(f"{JAN}/hosting/{club.ids['Ann']}/swap", {"evening": "2090-02-14"}))
        assert club.names(night["host"] for night in swapped["evenings"]) == ["Bea", "Ann"]
    assert ok(club.get(JAN))["place"] is None
    ok(club.post(f"/players/{club.ids['Ann']}/erase"))
    assert ok(club.get(MARCH))["place"] is None


def test_a_date_has_one_hostess(club):
    plan(club)
    ann, bea = (f"{JAN}/hosting/{club.ids[name]}" for name in ("Ann", "Bea"))
    ok(club.put(ann, {}))
    refused(club.put(bea, {}), 409, "Ann hosts")
    ok(club.call("DELETE", ann))
    ok(club.put(bea, {}))


def test_her_page_shows_the_dates_then_saves_and_undoes(club):
    choices = {"weekday": "FR", "which": "fifth", "start": "2090-01-01", "end": "2090-12-31"}
    preview = club.form("/new-schedule", "Show the dates").fill(choices).press("Show the dates")
    preview = club.follow(preview)
    assert "February 2090 has no such day" in preview.text
    assert ok(club.get("/evenings"))["evenings"] == []
    saved = club.form("/new-schedule", "Save these nights", preview).press("Save these nights")
    landed = club.service.call("GET", saved.location, key=club.key)
    assert "Friday, March 31, 2090, 7 pm" in landed.text
    club.form("/nights", "Undo", landed).press("Undo")
    assert ok(club.get("/evenings"))["evenings"] == []


@pytest.mark.parametrize("path", ["/new-evening", "/evenings/tonight"])
def test_tonight_opens_the_planned_night_with_the_replies_ticked(club, path):
    ok(club.put("/evenings/tonight", {"seats": 12}), 201)
    ok(club.put(f"/evenings/tonight/replies/{club.ids['Ann']}", {"answer": "out"}))
    club.form(path, "Seat everyone").press("Seat everyone")
    (evening,) = ok(club.get("/evenings"))["evenings"]
    assert set(evening["players"]) == set(club.ids.values()) - {"ghost", club.ids["Ann"]}
    assert "/score?key=" in club.page("/evenings/tonight").text
