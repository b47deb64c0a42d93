"""Nights are planned again, moved and swapped, and replies, seats, addresses and calendars follow."""

import pytest

from tests.support.changes import (
    FEB,
    JAN,
    MAY,
    THURSDAYS,
    TUESDAYS,
    feed,
    key_of,
    nights,
    on_her_phone,
    patch,
    planned_club,
    player,
    replies,
    say,
)
from tests.support.service import ok, refused, words

MOVED = ["2030-01-10", "2030-02-14", "2030-03-14", "2030-04-11", "2030-05-09"]


@pytest.fixture
def club(laptop):
    return planned_club(laptop)


def test_the_rest_of_the_year_moves_and_moves_back(club):
    ok(say(club, "Bea", "out"))
    before = {field: nights(club, field) for field in ("id", "host", "time", "seats", "date")}
    ok(club.post("/schedule", THURSDAYS | {"preview": True}))
    assert nights(club, "date") == before["date"]
    moved = ok(club.post("/schedule", THURSDAYS))
    assert ok(club.post("/schedule", THURSDAYS)) == moved
    assert {field: nights(club, field) for field in before} == before | {"date": MOVED}
    assert replies(club, "out") == []
    ok(club.post("/schedule/undo", {"id": moved["id"]}))
    assert (nights(club, "date"), replies(club, "out")) == (before["date"], ["Bea"])


def test_nights_that_are_left_over_are_cancelled_and_more_are_added(club):
    fewer = ok(club.post("/schedule", THURSDAYS | {"rule": "FREQ=MONTHLY;INTERVAL=2;BYDAY=2TH"}))
    assert [night["id"] for night in fewer["cancelled"]] == ["2030-02-12", "2030-04-09"]
    ok(club.post("/schedule", TUESDAYS | {"replace": True, "end": "2030-06-30"}))
    assert nights(club, "id") == nights(club, "date")
    assert len(nights(club, "id")) == 6


def test_a_new_time_keeps_replies_and_what_she_moved_or_cancelled(club):
    ok(say(club, "Bea", "out"))
    patch(club, FEB, date="2030-02-19")
    patch(club, MAY, cancelled=True)
    ok(club.post("/schedule", TUESDAYS | {"replace": True, "time": "18:30"}))
    assert (nights(club, "time"), nights(club, "date")[1]) == (["18:30"] * 4, "2030-02-19")
    assert replies(club, "out") == ["Bea"]


def test_fewer_seats_say_who_loses_one(club):
    patch(club, JAN, seats=8)
    ok(say(club, "Kit", "in"))
    warnings = ok(club.post("/schedule", TUESDAYS | {"replace": True, "preview": True}))["warnings"]
    assert warnings == ["On January 8, 2030, Kit would have to wait."]


def test_the_page_offers_the_move_and_hostesses_take_their_places_along(club):
    patch(club, JAN, place="12 Elm St")
    form = club.form("/new-schedule", "Show the dates")
    assert (form["weekday"], form["which"], form["seats"]) == ("TU", "second", "4")
    preview = club.follow(form.fill({"weekday": "TH"}).press("Show the dates"))
    assert "This moves 5 planned nights" in words(preview.text)
    swapped = {"host-2030-01-10": club.ids["Ann"], "host-2030-02-14": club.ids["Hope"]}
    club.form("/new-schedule", "Save these nights", preview).fill(swapped).press("Save these nights")
    assert (nights(club, "date"), nights(club, "place")[:2]) == (MOVED, [None, "12 Elm St"])
    assert club.names(nights(club, "host")) == ["Ann", "Hope", "Bea", "Cleo", "Hope"]


def test_a_moved_night_says_so_and_asks_again(club):
    ok(say(club, "Bea", "out", "Kit"))
    patch(club, JAN, date="2030-01-15")
    assert (replies(club, "in"), replies(club, "out"), len(replies(club, "silent"))) == ([], [], 4)
    assert "Moved from Tuesday, January 8" in words(club.page(key=key_of(club, kind="member")).text)
    assert "moved from January 8" in ok(club.get(JAN + "/reminder"))["text"]


@pytest.mark.parametrize(
    ("what", "changes"),
    [
        ("", {"timezone": "America/Chicago"}),
        ("Hope", {"name": "Hope Lee"}),
        ("/contact", {"address": "3 Oak Rd"}),
    ],
)
def test_whatever_changes_in_a_calendar_raises_its_sequence(club, what, changes):
    before = feed(club).vevent
    patch(club, player(club, "Hope") + what if what == "/contact" else what, **changes)
    assert int(feed(club).vevent.sequence.value) > int(before.sequence.value)


def test_a_calendar_without_nights_is_valid(laptop):
    assert [each.name for each in feed(laptop.new_club()).components()] == ["VTIMEZONE"]


def test_undoing_a_plan_leaves_the_nights_that_have_replies(club):
    ok(say(club, "Bea", "in", night=FEB))
    assert ok(club.post("/schedule/undo", {"id": club.schedule}))["kept"] == ["2030-02-12"]
    assert nights(club, "id") == ["2030-02-12"]


def test_seats_follow_replies_until_play_begins_and_then_the_hostess_is_told(club, laptop):
    laptop.set_day("2030-01-08")
    club.form(JAN, "Seat everyone").press("Seat everyone")
    ok(say(club, "Lou", "in"))
    ok(say(club, "Bea", "out", "Kit"))
    assert sorted(club.names(ok(club.get(JAN))["players"])) == ["Ann", "Cleo", "Hope", "Kit"]
    club.record("Ann Cleo Hope Kit", evening="2030-01-08")
    ok(say(club, "Cleo", "out"))
    assert (replies(club, "in"), replies(club, "waiting")) == (["Kit"], ["Lou"])
    assert "Cleo has said that she is out" in words(club.page(JAN).text)
    patch(club, JAN, closed=True)
    refused(say(club, "Ann", "out"), 409)
    assert replies(club, "waiting") == ["Lou"]


def test_a_subs_own_answer_stands_and_her_member_is_told(club):
    edna = key_of(club, kind="member", player=club.ids["Bea"])
    ok(say(club, "Bea", "out", "Kit", key=edna))
    ok(say(club, "Kit", "out"))
    refused(say(club, "Bea", "out", "Kit", key=edna), 409, "Kit has said that she is out")
    assert "Kit has dropped out" in words(club.page(key=edna).text)


def test_out_asks_about_a_sub_before_it_gives_the_seat_away(club):
    ok(say(club, "Lou", "in"))
    asked = on_her_phone(club, "Bea", JAN, "Out")
    assert "Lou is waiting, and would get your seat" in words(asked.text)
    assert replies(club, "out") == []
    on_her_phone(club, "Bea", JAN, "Kit subs for me", asked)
    assert (replies(club, "in"), replies(club, "waiting")) == (["Kit"], ["Lou"])


@pytest.mark.parametrize(
    ("button", "host"), [("No, it needs another hostess", None), ("Yes, but I’m not playing", "Hope")]
)
def test_a_hostess_who_says_out_is_asked_about_her_house(club, button, host):
    on_her_phone(club, "Hope", JAN, button, on_her_phone(club, "Hope", JAN, "Out"))
    assert (replies(club, "out"), ok(club.get(JAN))["host"]) == (["Hope"], club.ids.get(host))


def test_place_and_note_go_with_their_hostess_and_come_back(club):
    patch(club, JAN, place="12 Elm St", note="Gate code 4411")
    key_of(club, JAN, kind="host")
    swapped = ok(club.post(f"{JAN}/hosting/{club.ids['Hope']}/swap", {"evening": "2030-02-12"}))
    assert (nights(club, "note")[:2], swapped["ended_links"]) == ([None, "Gate code 4411"], ["2030-01-08"])
    ok(club.post(f"{FEB}/hosting/{club.ids['Hope']}/swap", {"evening": "2030-01-08"}))
    assert nights(club, "place")[:2] == ["12 Elm St", None]


def test_a_night_has_one_address(club):
    patch(club, player(club, "Hope") + "/contact", address="12 Elm St")
    pages = [club.page(path).text for path in ("", JAN, "/nights/2030-01-08")]
    assert all("12 Elm St" in each for each in (*pages, club.get(JAN + "/reminder").text))
    assert feed(club).vevent.location.value == "12 Elm St"
    assert "Elm" not in club.page(JAN, key=key_of(club, kind="viewer")).text


def test_a_move_to_last_year_is_asked_about(club):
    asked = club.form(JAN, "Save").fill({"date": "2029-01-08"}).press("Save")
    assert "Is the year right?" in words(asked.text)
    assert ok(club.get(JAN))["date"] == "2030-01-08"
    club.form(JAN, "Save", asked).fill({"in_the_past": True}).press("Save")
    assert ok(club.get(JAN))["date"] == "2029-01-08"


def test_the_schedule_leads_to_a_deleted_night(club):
    ok(club.call("DELETE", FEB, etag="*"))
    assert 'id="deleted"' in club.follow(club.page("/schedule")).text


def test_a_fortnightly_club_that_changes_its_time_moves_no_night(laptop):
    laptop.set_day("2030-01-02")
    club = laptop.new_club()
    ok(club.post("/schedule", TUESDAYS | {"rule": "FREQ=WEEKLY;INTERVAL=2;BYDAY=TU", "start": "2030-01-08"}))
    laptop.set_day("2030-01-10")
    before = nights(club, "date")
    replan_by_page(club, time="18:00")
    assert (nights(club, "date"), set(nights(club, "time")[1:])) == (before, {"18:00"})


def replan_by_page(club, **changes):
    preview = club.follow(club.form("/new-schedule", "Show the dates").fill(changes).press("Show the dates"))
    club.follow(club.form("/new-schedule", "Save these nights", preview).press("Save these nights"))


def test_more_seats_leave_alone_all_that_she_set_by_hand(club):
    club.evening("lunch", "2030-03-23", title="Spring lunch", time="12:00")
    for day in ("2030-02-13", "2030-02-20"):
        patch(club, FEB, date=day)
    patch(club, MAY, time="17:00")
    before = nights(club, "date"), nights(club, "time")
    replan_by_page(club, seats="8")
    assert (nights(club, "date"), nights(club, "time")) == before
    assert nights(club, "seats") == [8, 8, 8, None, 8, 8]


def test_a_hostess_of_two_nights_takes_each_place_along(club):
    patch(club, JAN, place="12 Elm St")
    patch(club, MAY, place="The cabin")
    hosts = [club.ids["Ann"], club.ids["Hope"]]
    ok(club.post("/schedule", TUESDAYS | {"replace": True, "hosts": hosts}))
    assert nights(club, "place") == [None, "12 Elm St", None, "The cabin", None]


def test_a_month_that_is_cancelled_deleted_or_opened_gets_no_second_night(club):
    patch(club, JAN, players=[club.ids["Ann"]])
    patch(club, FEB, cancelled=True)
    ok(club.call("DELETE", MAY, etag="*"))
    assert len(ok(club.post("/schedule", THURSDAYS))["warnings"]) == 3
    assert nights(club, "date") == ["2030-01-08", "2030-03-14", "2030-04-11"]


def test_an_opened_night_that_moves_is_only_a_plan_again(club):
    ok(say(club, "Bea", "out", "Kit"))
    club.form(JAN, "Seat everyone").press("Seat everyone")
    assert patch(club, JAN, date="2030-01-15")["planned"]
    assert "Bea" in replies(club, "holding")


def test_an_undo_moves_no_night_into_the_past(club, laptop):
    moved = ok(club.post("/schedule", THURSDAYS))["id"]
    laptop.set_day("2030-01-09")
    assert ok(club.post("/schedule/undo", {"id": moved}))["kept"] == ["2030-01-08"]
