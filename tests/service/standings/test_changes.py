"""One poll tells an app what has changed."""

import pytest

from chalicelib.service.standings.changes import lose_track
from tests.support.service import ok, refused


class Follower:
    def __init__(self, club, key=None):
        club.service.settle()
        self.club, self.key = club, key or club.key
        first = ok(club.get("/changes", key=self.key))
        assert first["changes"] == []
        self.cursor = first["next"]

    def ask(self):
        return self.club.get(f"/changes?after={self.cursor}", key=self.key)

    def news(self):
        answer = ok(self.ask())
        self.cursor = answer["next"]
        return {(each["kind"], each["evening"]) for each in answer["changes"]}


def test_a_score_is_listed_once_the_standings_have_it_and_a_correction_again(club):
    club.evening()
    app = Follower(club)
    club.card("Ann", 3, 3)
    assert app.news() == set()
    club.service.settle()
    assert ("scores", "march") in app.news()
    assert app.news() == set()
    ok(club.put(f"/evenings/march/cards/{club.ids['Ann']}", {"wins": 4, "losses": 2, "buncos": 0}, etag="*"))
    club.service.settle()
    assert app.news() == {("scores", "march")}


def test_a_recount_that_fails_lists_nothing_until_it_is_delivered_again(laptop, monkeypatch):
    club = laptop.new_club()
    club.evening()
    app = Follower(club)
    club.record()
    records = {"Records": laptop.backend.feed.take()}
    with monkeypatch.context() as patch:
        patch.setattr("chalicelib.workers.stream.recompute", lambda *_: 1 / 0)
        assert laptop.application.stream(records, None)["batchItemFailures"]
    assert app.news() == set()
    laptop.application.stream(records, None)
    assert ("scores", "march") in app.news()


def test_none_is_missed_when_two_handlers_race(laptop):
    club = laptop.new_club()
    app = Follower(club)
    club.add("Mia")
    first = laptop.backend.feed.take()
    ok(club.call("PATCH", "", {"name": "Oak"}))
    second, heard = laptop.backend.feed.take(), set()

    def the_other_handler():
        laptop.application.stream({"Records": second}, None)
        heard.update(app.news())

    laptop.just_before_the_next_write(the_other_handler)
    laptop.application.stream({"Records": first}, None)
    assert (heard, app.news()) == ({("club", None)}, {("roster", None)})


def test_a_viewer_hears_nothing_of_replies_or_contacts(laptop):
    club = laptop.new_club()
    club.evening("next", "2099-01-13", seats=12)
    reply = f"/evenings/next/replies/{club.ids['Ann']}"
    ok(club.put(reply, {"answer": "in"}))
    viewer = Follower(club, ok(club.post("/keys", {"kind": "viewer"}), 201)["key"])
    organiser, cursor = Follower(club), viewer.cursor
    ok(club.put(reply, {"answer": "out"}))
    ok(club.call("PATCH", f"/players/{club.ids['Ann']}/contact", {"phone": "555-0142"}))
    laptop.settle()
    assert organiser.news() >= {("replies", "next"), ("roster", None)}
    assert (viewer.news(), viewer.cursor) == (set(), cursor)


@pytest.mark.parametrize("why", ["age", "restore", "dropped records"])
def test_a_cursor_that_may_have_missed_something_is_gone(laptop, why):
    laptop.set_day("2026-03-01")
    club = laptop.new_club()
    app = Follower(club)
    club.evening()
    laptop.settle()
    if why == "age":
        laptop.set_day("2026-06-01")
        club.add("Mia")
    elif why == "restore":
        ok(club.post("/restore", club.get("/backup").data))
    else:
        lose_track(laptop.context())
    laptop.settle()
    assert refused(app.ask(), 410)["code"] == "gone"
    assert Follower(club).news() == set()
    refused(club.get("/changes?after=yesterday"), 422)


def test_current_and_all_time_are_periods_unless_a_season_has_that_id(laptop):
    laptop.set_day("2026-03-20")
    club = laptop.new_club()
    for evening, day in (("old", "2024-05-01"), ("january", "2026-01-10"), ("march", "2026-03-14")):
        club.evening(evening, day)
        club.card("Ann", 3, 3, evening=evening)
    assert [club.totals(period=each)["Ann"] for each in ("current", "all-time")] == [6, 9]
    assert "<td>9</td>" in club.page("/standings/all-time").text
    assert club.get("/exports/all-time/cards.csv").text.count("Ann") == 3
    spring = {"name": "Spring", "start": "2026-03-01", "end": "2026-05-31"}
    ok(club.put("/seasons/spring", spring), 201)
    assert (club.standings("current")["period"], "Spring" in club.page("/standings/current").text) == (
        "spring",
        True,
    )
    assert club.get("/exports/current/cards.csv").text.count("Ann") == 1
    ok(club.put("/seasons/all-time", spring), 201)
    assert club.totals(period="all-time")["Ann"] == 3


def test_evenings_are_listed_by_state_and_date(laptop):
    def listed(query):
        return [each["id"] for each in ok(club.get(f"/evenings?{query}"))["evenings"]]

    club = laptop.new_club()
    club.evening("done", "2026-01-10", closed=True)
    club.evening()
    club.evening("next", "2099-01-13", seats=12)
    assert [listed(f"state={state}") for state in ("closed", "open", "planned")] == [
        ["done"],
        ["march"],
        ["next"],
    ]
    assert listed("start=2026-01-11&end=2026-03-14") == ["march"]


def test_all_time_does_not_tell_when_someone_replied(laptop):
    laptop.set_day("2026-03-01")
    club = laptop.new_club()
    club.evening(seats=12)
    before = club.standings("all-time")
    laptop.set_day("2026-03-02")
    ok(club.put(f"/evenings/march/replies/{club.ids['Ann']}", {"answer": "out"}))
    assert club.standings("all-time") == before
    club.record()
    assert club.standings("all-time")["updated_at"].startswith("2026-03-02")


def test_a_viewer_is_not_turned_away_for_having_missed_something_private(laptop):
    laptop.set_day("2026-03-01")
    club = laptop.new_club()
    club.evening(day="2026-09-14")
    viewer = Follower(club, ok(club.post("/keys", {"kind": "viewer"}), 201)["key"])
    ok(club.put(f"/evenings/march/replies/{club.ids['Ann']}", {"answer": "out"}))
    laptop.settle()
    viewer.news()
    laptop.set_day("2026-06-01")
    ok(club.call("PATCH", "/evenings/march", {"title": "Harvest"}))
    laptop.settle()
    assert viewer.news() == {("evening", "march")}


@pytest.mark.parametrize(("fundraiser", "news"), [(True, {("evening", "march")}), (False, set())])
def test_money_is_news_only_if_it_is_raised_for_a_cause(club, fundraiser, news):
    club.evening(came=["Ann"], fundraiser=fundraiser, rules={"buy_in_cents": 1000})
    app = Follower(club)
    ok(club.post("/evenings/march/paid"))
    club.service.settle()
    assert app.news() == news


def test_all_time_has_no_nights_to_go_and_no_dues(club):
    club.evening()
    club.card("Ann", 3, 3)
    club.evening("next", "2090-01-01")
    club.service.settle()
    assert "to go" not in club.page("/standings/all-time/luck").text
    assert [club.page(f"/books/{each}").status_code for each in ("current", "all-time")] == [404, 404]
