"""One person hosts the site, and organisers never need her key."""

import re

from chalicelib import __version__
from tests.support.forms import form_with
from tests.support.service import OPERATOR, ok, refused, words

ELM = {"id": "elm", "name": "Elm", "timezone": "UTC"}


def invite(service):
    return ok(service.call("POST", "/v1/invitations", key=OPERATOR), 201)


def press(service, button, edits):
    def post(data):
        return service.call("POST", "/site", key=OPERATOR, data=data)

    return form_with(button, service.call("GET", "/site", key=OPERATOR).text, post).fill(edits).press(button)


def test_an_invitation_starts_one_club_even_if_that_is_deleted(service):
    key = invite(service)["key"]
    service.new_club()
    refused(service.call("POST", "/v1/clubs", ELM | {"id": "maple"}, key), 409)
    organiser = ok(service.call("POST", "/v1/clubs", ELM, key), 201)["organiser_key"]
    refused(service.call("GET", "/v1/clubs/elm", key=key), 401)
    ok(service.call("DELETE", "/v1/clubs/elm?confirm=elm", key=organiser))
    refused(service.call("POST", "/v1/clubs", ELM, key), 401, "has been used")


def test_two_who_share_an_invitation_start_one_club(laptop):
    key = invite(laptop)["key"]
    laptop.just_before_the_next_write(lambda: ok(laptop.call("POST", "/v1/clubs", ELM, key), 201))
    refused(laptop.call("POST", "/v1/clubs", ELM | {"id": "oak"}, key), 401)


def test_an_invitation_ends_when_it_is_taken_back_and_after_thirty_days(laptop):
    laptop.set_day("2026-03-01")
    withdrawn, old = invite(laptop), invite(laptop)
    ok(laptop.call("DELETE", f"/v1/invitations/{withdrawn['id']}", key=OPERATOR))
    refused(laptop.call("POST", "/v1/clubs", ELM, withdrawn["key"]), 401)
    laptop.set_day("2026-04-01")
    refused(laptop.call("POST", "/v1/clubs", ELM, old["key"]), 401)


def test_her_page_lists_activity_and_sets_the_contact_that_locked_pages_show(laptop):
    laptop.set_day("2026-03-14")
    club = laptop.new_club()
    laptop.settle()
    said = words(laptop.call("GET", "/site", key=OPERATOR).text)
    assert "Maple Street maple Last changed March 14, 2026" in said
    assert __version__ in said
    press(laptop, "Save the contact", {"contact": "Pat <pat@example.com>"})
    assert "Pat &lt;pat@example.com&gt;" in club.page(key=None, headers={"Accept": "text/html"}).text


def test_she_gives_a_locked_out_organiser_a_new_link_and_is_not_signed_in_with_it(laptop):
    club = laptop.new_club()
    answer = press(laptop, "Replace the organiser link", {"club": "maple"})
    assert "Set-Cookie" not in answer.headers
    refused(club.get(""), 401)
    assert ok(club.get("/me", key=re.search(r"access\?key=(\w+)", answer.text)[1]))["role"] == "organiser"


def test_an_organiser_restores_her_own_backup_once_she_has_a_way_back(service):
    club = service.new_club(public=True)
    club.evening()
    viewer = ok(club.post("/keys", {"kind": "viewer"}), 201)
    before = club.get("/backup").data
    club.record()
    ok(club.call("DELETE", f"/keys/{viewer['id']}"))
    ok(club.call("PATCH", "", {"public": False}))
    refused(club.post("/restore", before), 409, "First download")
    after = club.get("/backup").data
    ok(club.post("/restore", before))
    assert club.totals() == {}
    refused(club.get("", key=viewer["key"]), 401)
    club.get("/backup")
    ok(club.post("/restore", after))
    assert club.totals()["Ann"] == 1


def test_a_result_that_comes_as_she_restores_is_not_lost(laptop):
    club = laptop.new_club()
    club.evening()
    backup = club.get("/backup").data
    laptop.just_before_the_next_write(club.record)
    refused(club.post("/restore", backup), 409)
    club.record(round=2)
    assert club.totals()["Ann"] == 2


def test_an_invited_organiser_brings_her_club_from_another_site(laptop):
    old = laptop.new_club("old")
    old.evening()
    old.record()
    new = laptop.new_club("new", names=[])
    form = new.form("/data", "Replace the club with it").fill({"file": old.get("/backup").data})
    assert "as it was in that backup" in new.follow(form.press("Replace the club with it")).text
    assert new.totals()["Ann"] == 1
    refused(new.get("", key=old.key), 401)
