"""A member's pages, used as a browser without JavaScript uses them."""

from datetime import UTC, datetime

import pytest
from werkzeug.test import Client

from tests.support.forms import form_with
from tests.support.planting import documents_of
from tests.support.service import NAMES, ok, page_table, words

JANUARY, FEBRUARY, MARCH = "/nights/jan", "/nights/feb", "/nights/mar"


class Phone:
    def __init__(self, club, key, name=None):
        self.club, self.browser = club, Client(club.service.wsgi)
        self.open(f"?key={key}")
        if name:
            self.tap(name, "/name")

    def open(self, path="", **more):
        self.club.service.settle()
        return self.browser.open("/clubs/maple" + path, follow_redirects=True, **more)

    def reads(self, path=""):
        return words(self.open(path).text)

    def form(self, button, path=""):
        return form_with(button, self.open(path).text, lambda data: self.open(path, method="POST", data=data))

    def tap(self, button, path="", **typed):
        return words(self.form(button, path).fill(typed).press(button).text)


def set_day(club, *day):
    object.__setattr__(club.service.runtime, "clock", lambda: datetime(*day, 20, tzinfo=UTC))


@pytest.fixture
def club(laptop):
    club = laptop.new_club(names=[*NAMES[:4], "Kit", "Lou"])
    set_day(club, 2027, 1, 5)
    for sub in ("Kit", "Lou"):
        ok(club.call("PATCH", f"/players/{club.ids[sub]}", {"status": "sub"}))
    ok(club.call("PATCH", f"/players/{club.ids['Kit']}/contact", {"phone": "312-555-0142"}, etag="*"))
    usual = {"time": "19:00", "seats": 4}
    club.evening("jan", "2027-01-12", host=club.ids["Bea"], place="4 Elm Road", **usual)
    club.evening("feb", "2027-02-09", host=club.ids["Cleo"], **usual)
    club.evening("mar", "2027-03-09", **usual)
    return club


@pytest.fixture
def phone(club):
    key = ok(club.post("/keys", {"kind": "member"}), 201)["key"]
    return lambda name=None: Phone(club, key, name)


def said(club, answer, evening="jan"):
    return club.names(ok(club.get(f"/evenings/{evening}/replies"))[answer])


def hosts(club):
    found = [ok(club.get(f"/evenings/{evening}"))["host"] for evening in ("jan", "feb", "mar")]
    return [host and club.names([host])[0] for host in found]


def test_home_leads_with_the_next_night_and_one_tap_answers_or_takes_it_back(club, phone):
    assert "Pick your name to reply" in phone().reads()
    assert "have you added as a sub" in phone().reads("/name")
    ann = phone("Ann")
    assert "You’re in. You have a seat." in ann.tap("In")
    assert "You’re not coming." in phone("Dot").tap("Out")
    assert "Next: Tuesday, January 12, 7 pm, at Bea’s. 1 in, 2 not answered, 1 sub needed." in ann.reads()
    assert "Your seat is kept" in ann.tap("Take my answer back")
    assert "You’re not coming." in phone("Dot").reads()  # her second device
    assert "4 Elm Road" in words(club.page().text)


def test_a_sub_is_called_and_named_and_another_waits_and_moves_up(club, phone):
    ann, lou = phone("Ann"), phone("Lou")
    assert 'href="tel:3125550142"' in ann.open().text
    assert "Kit subs for you." in ann.tap("Kit subs for me")
    assert "Kit subs for you." in ann.tap("Out")
    assert "You’re in, for Ann." in phone("Kit").reads()
    assert "number 1 on the waiting list" in lou.tap("In")
    assert "Lou is waiting, and would get your seat" in ann.tap("No sub after all")
    ann.tap("No sub: give my seat away", f"/nights/{ok(club.get('/evenings'))['evenings'][0]['id']}?ask=out")
    assert "You have a seat" in lou.reads()


def test_a_name_that_is_tapped_twice_is_picked(phone):
    names = phone().form("Ann", "/name")
    assert ["Hello, Ann" in words(names.press("Ann").text) for _ in range(2)] == [True, True]


def test_a_stale_page_never_replies_under_another_name(club, phone):
    shared = phone("Ann")
    anns = shared.form("Out")
    shared.tap("Dot", "/name")
    assert "Nothing was saved" in anns.press("Out").text
    shared.tap("Forget my name on this device", "/name")
    assert "Pick your name first" in anns.press("Out").text
    assert said(club, "out") == []


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"date": "2027-01-19"}, "has moved to January 19"),
        ({"cancelled": True}, "is cancelled"),
        ({}, "is over"),
    ],
)
def test_a_stale_page_never_replies_for_another_night(club, phone, change, told):
    stale = phone("Ann").form("Out")
    ok(club.call("PATCH", "/evenings/jan", change))
    set_day(club, 2027, 1, 6 if change else 13)
    answer = stale.press("Out")
    assert (answer.status_code, told in answer.text) == (409, True)
    assert said(club, "out") == said(club, "out", "feb") == []


def test_saved_stands_above_the_night_that_she_answered_for(club, phone):
    stale = phone("Ann").form("In")
    club.evening("extra", "2027-01-08", time="18:30")
    club.service.settle()
    assert "Saved. Tuesday, January 12" in words(stale.press("In").text)


def test_a_cancelled_night_is_told_and_the_one_after_leads(club, phone):
    ok(club.call("PATCH", "/evenings/jan", {"cancelled": True}))
    assert "Tuesday, January 12 is cancelled. Next: Tuesday, February 9" in phone().reads()


def test_she_replies_for_a_later_night_and_takes_swaps_and_gives_up_a_date(club, phone):
    ann = phone("Ann")
    ann.tap("Out", FEBRUARY)
    assert (said(club, "out"), said(club, "out", "feb")) == ([], ["Ann"])
    ann.tap("I’ll host", MARCH)
    assert "9 Oak Lane" in ann.tap("Save the place", MARCH, place="9 Oak Lane")
    assert "February 9, 7 pm At Cleo’s Not coming Tuesday, March 9, 7 pm You host" in ann.reads("/nights")
    assert "Swapped" in ann.tap("Swap the dates", MARCH, other=f"feb:2027-02-09:{club.ids['Cleo']}")
    assert hosts(club) == ["Bea", "Ann", "Cleo"]
    ann.tap("Give up this date", FEBRUARY)
    assert hosts(club) == ["Bea", None, "Cleo"]


def test_a_swap_is_only_with_the_hostess_whom_she_saw(club, phone):
    stale = phone("Bea").form("Swap the dates", JANUARY).fill({"other": "mar:2027-03-09:"})
    phone("Ann").tap("I’ll host", MARCH)
    assert "nothing was swapped" in stale.press("Swap the dates").text
    assert hosts(club) == ["Bea", "Cleo", "Ann"]


def test_a_personal_link_needs_no_name_and_offers_no_other(club):
    key = ok(club.post("/keys", {"kind": "member", "player": club.ids["Dot"]}), 201)["key"]
    assert "Not you?" not in Phone(club, key).tap("In")
    assert said(club, "in") == ["Dot"]


def test_looking_changes_nothing(club, phone):
    ann = phone("Ann")
    club.service.settle()
    before = documents_of(club.service)
    for path in ("", "/name", "/nights", JANUARY):
        for method in ("GET", "HEAD"):
            query = f"?answer=out&evening=jan&form=take&player={club.ids['Ann']}"
            assert ann.open(path + query, method=method).status_code == 200
    assert documents_of(club.service) == before


def test_the_public_and_viewers_see_only_the_next_date(club):
    ok(club.call("PATCH", "", {"public": True}))
    for key in (None, ok(club.post("/keys", {"kind": "viewer"}), 201)["key"]):
        home = words(club.page(key=key).text)
        assert "Next: Tuesday, January 12." in home
        assert [word for word in ("Bea", "Elm", "Kit", "555", "7 pm", "February") if word in home] == []


def test_her_own_row_is_marked_in_the_standings(club, phone):
    club.evening()
    club.record()
    table = page_table(phone("Cleo").open("/standings/2026-03").text)
    assert sorted(table) == ["Ann", "Bea", "Cleo you", "Dot"]
