"""The calendar feed, read back with a parser that did not write it."""

import logging
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import vobject

from chalicelib import logs
from chalicelib.service.backups.backup import read_upload
from chalicelib.service.backups.restore import restore
from chalicelib.service.context import utc_now
from chalicelib.service.schedule.feed import club_calendar
from tests.support.service import OPERATOR, ok, refused

YEAR = utc_now().date().year + 1
DAY = f"{YEAR}-01-12"


@pytest.fixture
def club(laptop):
    return laptop.new_club(names=["Ann", "Bea"])


def address(club):
    return ok(club.get("/me"))["calendar_url"].removeprefix("http://localhost")


def fetch(club, **more):
    club.service.settle()
    return club.service.call("GET", address(club), **more)


def events(answer):
    assert (answer.status_code, answer.mimetype) == (200, "text/calendar"), answer.text
    return vobject.readOne(answer.text).contents.get("vevent", [])


def edit(club, **changes):
    ok(club.call("PATCH", "/evenings/jan", changes))
    (event,) = events(fetch(club))
    return event


def test_every_edit_raises_the_sequence_under_one_id(club):
    club.evening("jan", DAY, time="19:00")
    seen = events(fetch(club))
    for change in ({"place": "Elm St"}, {"time": "18:30"}, {"date": f"{YEAR}-02-02"}, {"title": "Hats"}):
        seen.append(edit(club, **change))
    sequences = [int(event.sequence.value) for event in seen]
    assert sequences == sorted(set(sequences))
    assert len({event.uid.value for event in seen}) == 1
    assert seen[-1].dtstart.value == datetime(YEAR, 2, 3, 2, 30, tzinfo=UTC)


def test_ids_are_never_shared_and_outlive_a_restore(club, laptop):
    other = laptop.new_club("other", names=[])
    other.evening("jan", DAY)
    club.evening("jan", DAY)
    club.evening("again", DAY)
    ids = [event.uid.value for event in events(fetch(club)) + events(fetch(other))]
    assert len(set(ids)) == 3
    backup = club.get("/backup").data
    ok(club.call("DELETE", "?confirm=maple"))
    ok(laptop.call("POST", "/v1/restores", backup, OPERATOR), 201)
    assert [event.uid.value for event in events(fetch(club))] == ids[:2]


def test_a_restore_outranks_the_edits_that_it_loses(club, laptop):
    club.evening("jan", DAY, time="19:00")
    backup = read_upload(club.get("/backup").data)
    edit(club, time="18:00")
    lost = edit(club, time="17:00")
    ok(club.call("DELETE", "?confirm=maple"))
    restore(replace(laptop.context(), clock=lambda: utc_now() + timedelta(minutes=1)), "maple", backup)
    (restored,) = events(fetch(club))
    assert int(restored.sequence.value) > int(lost.sequence.value)
    assert restored.dtstamp.value > lost.dtstamp.value
    assert int(edit(club, time="20:00").sequence.value) > int(restored.sequence.value)


def test_seven_is_seven_on_both_sides_of_a_clock_change(club):
    for month in (3, 4, 11, 12):
        club.evening(f"night-{month}", f"{YEAR}-{month:02}-01", time="19:00")
    starts = [event.dtstart.value for event in events(fetch(club))]
    assert [start.astimezone(ZoneInfo("America/Los_Angeles")).hour for start in starts] == [19] * 4
    assert {start.astimezone(UTC).hour for start in starts} == {2, 3}


def test_a_night_without_a_time_is_a_whole_day_with_a_reminder(club):
    club.evening("jan", DAY)
    (event,) = events(fetch(club))
    assert (event.dtstart.value, event.dtend.value) == (date(YEAR, 1, 12), date(YEAR, 1, 13))
    assert event.valarm.trigger.value == timedelta(hours=-15)
    assert edit(club, time="19:00").valarm.trigger.value == timedelta(days=-1)


def test_a_cancelled_night_says_so_and_so_does_a_deleted_one(club):
    club.evening("jan", DAY, time="19:00")
    (before,) = events(fetch(club))
    event = edit(club, cancelled=True)
    assert (event.status.value, event.summary.value) == ("CANCELLED", "Cancelled: Maple Street")
    assert int(event.sequence.value) > int(before.sequence.value)
    assert "valarm" not in event.contents
    edit(club, cancelled=False)
    ok(club.call("DELETE", "/evenings/jan", etag="*"))
    assert [each.status.value for each in events(fetch(club))] == ["CANCELLED"]


def test_text_stays_text_and_no_fold_splits_an_emoji(club):
    place, note = "12 Elm St; back, left " + "🎲" * 30, "Bring $5, or C:\\new\nEND:VEVENT\nBEGIN:VEVENT"
    club.evening("jan", DAY, place=place, note=note)
    answer = fetch(club)
    (event,) = events(answer)
    assert event.location.value == place
    assert event.description.value == ok(club.get("/evenings/jan"))["note"]
    for line in answer.data.split(b"\r\n"):
        assert len(line.decode().encode()) <= 75


def test_an_unchanged_feed_is_the_same_a_day_later(club, laptop):
    club.evening("jan", DAY, time="19:00")
    first = fetch(club)
    later = replace(laptop.context(), clock=lambda: datetime.now(UTC) + timedelta(days=1))
    assert club_calendar(later).content == first.data
    assert fetch(club, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


def test_a_downloaded_night_is_the_one_in_the_feed(club):
    club.evening("jan", DAY, time="19:00", host=club.ids["Ann"])
    download = club.get("/evenings/jan/calendar.ics")
    assert download.headers["Content-Disposition"] == f'attachment; filename="maple-{DAY}.ics"'
    assert events(download)[0].serialize() == events(fetch(club))[0].serialize()
    assert events(download)[0].description.value == "Hosted by Ann."


def test_the_key_opens_nothing_else_and_is_in_no_log(club, laptop, caplog, monkeypatch):
    club.evening("jan", DAY, place="Elm St", host=club.ids["Ann"])
    ok(club.call("PATCH", f"/players/{club.ids['Ann']}/contact", {"phone": "555-0142"}))
    key = address(club).partition("key=")[2]
    monkeypatch.setattr(logs.logger, "propagate", True)
    with caplog.at_level(logging.INFO, "bunco"):
        assert "555-0142" not in fetch(club).text
    assert "calendar.ics" in caplog.text
    assert key not in caplog.text
    assert "Elm St" not in caplog.text
    refused(club.get("/contacts", key=key), 403)
    refused(club.get("/calendar.ics", key=None), 401)


def test_google_is_not_turned_away_by_robots_txt(laptop):
    assert "Disallow: /" not in laptop.call("GET", "/robots.txt").text


def test_ten_years_cost_what_one_does(laptop, monkeypatch):
    store, query, costs = laptop.backend.store, laptop.backend.store.query, []

    def counted(read):
        def reading(*args):
            found = read(*args)
            costs[-1].append((read.__name__, len(found) if read == query else 1))
            return found

        return reading

    clubs = [laptop.new_club(f"years-{years}", names=[]) for years in (1, 10)]
    for club, years in zip(clubs, (1, 10), strict=True):
        for quarter in range(-1, 4 * years):
            club.evening(f"night{quarter}", str(utc_now().date() - timedelta(days=91 * quarter + 10)))
    laptop.settle()
    addresses = list(map(address, clubs))
    for name in ("get", "get_many", "query"):
        monkeypatch.setattr(store, name, counted(getattr(store, name)))
    for each in addresses:
        costs.append([])
        assert len(events(laptop.call("GET", each))) == 2
    assert costs[0] == costs[1]
    assert ("query", 2) in costs[0]
