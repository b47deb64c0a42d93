"""Forms posted as a browser posts them."""

import html
import io
import re

import pytest
from werkzeug.test import Client

from chalicelib.service import jobs
from tests.support.service import NAMES, OPERATOR, ok, refused, table_path, words
from tests.support.sheets import CARDS, RESULTS

HTML = {"Accept": "text/html"}
MARKUP = "<script>alert(1)</script>\"'"


@pytest.fixture
def club(laptop):
    return laptop.new_club()


def hidden(page):
    found = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', page)
    return {name: html.unescape(value) for name, value in found}


def test_a_link_trades_its_key_for_a_cookie(laptop, club):
    browser = Client(laptop.wsgi)
    assert "You need a link" in browser.get("/clubs/maple", headers=HTML).text
    answer = browser.get(f"/clubs/maple/standings/2026?key={club.key}")
    assert (answer.status_code, answer.location) == (303, "/clubs/maple/standings/2026")
    assert "HttpOnly; SameSite=Lax" in answer.headers["Set-Cookie"]
    browser.get(f"/clubs/maple?key={ok(club.post('/keys', {'kind': 'viewer'}), 201)['key']}")
    assert browser.get("/clubs/maple/roster").status_code == 200
    assert "Maple Street" in browser.get("/").text


def test_another_site_cannot_post_with_her_cookie(laptop, club):
    browser = Client(laptop.wsgi)
    browser.get(f"/clubs/maple?key={club.key}")
    token = hidden(browser.get("/clubs/maple/roster").text)["token"]
    refused(browser.post("/clubs/maple/roster", data={"names": "Mallory"}), 403)
    refused(
        browser.post(
            "/clubs/maple/roster",
            data={"names": "Mallory", "token": token},
            headers={"Sec-Fetch-Site": "cross-site"},
        ),
        403,
    )
    refused(browser.post("/v1/clubs/maple/players", json={"players": [{"name": "Mallory"}]}), 401)
    assert "Mallory" not in club.page("/roster").text


def test_no_get_changes_data_and_names_stay_text(laptop):
    club = laptop.new_club(name=MARKUP, names=[MARKUP, *NAMES])
    club.evening(came=[MARKUP, *NAMES[:3]], title=MARKUP, traveller=club.ids[MARKUP])
    club.record([MARKUP, *NAMES[:3]], buncos={MARKUP: 1})
    ok(club.put(table_path(), club.result([MARKUP, *NAMES[:3]]), etag="*"))
    ok(club.put("/seasons/s", {"name": MARKUP, "start": "2026-01-01", "end": "2026-12-31"}), 201)
    ok(club.post("/keys", {"kind": "viewer", "label": MARKUP}), 201)
    club.card(MARKUP, 1, 1)
    laptop.settle()
    parts = {
        "club": "maple",
        "evening": "march",
        "period": "2026-03",
        "step": "people",
        "player": club.ids[MARKUP],
    }
    for path, methods in laptop.application.app.routes.items():
        if "GET" in methods and path.startswith(("/clubs", "/start")):
            answer = laptop.call(
                "GET",
                path.format(**parts, game=1, round=1, table=1),
                key=OPERATOR if path == "/start" else club.key,
            )
            assert answer.status_code in (200, 303), path
            assert b"<script>alert" not in answer.data or answer.is_json, path
    assert laptop.backend.feed.take() == []


def test_only_the_embedded_table_may_be_framed(club):
    club.submit("/links", {"kind": "viewer", "label": "Our site"})
    source = re.search(r"iframe src=&#34;http://localhost([^&]+)", club.page("/links").text)[1]
    embedded = club.service.call("GET", source)
    assert "frame-ancestors" not in embedded.headers["Content-Security-Policy"]
    assert club.page().headers["Content-Security-Policy"].endswith("frame-ancestors 'none'")
    club.submit(
        "/links", {"revoke": next(k["id"] for k in ok(club.get("/keys"))["keys"] if k["kind"] == "viewer")}
    )
    refused(club.service.call("GET", source), 401)


def test_a_pasted_list_becomes_players(club):
    shown = club.submit("/roster", {"names": "1. Mia Ray\r\n\r\n• Nan", "subs": "on"})
    club.form("/roster", "Add", shown).press("Add")
    subs = {player["name"] for player in ok(club.get("/players"))["players"] if player["status"] == "sub"}
    assert subs == {"Mia Ray", "Nan"}


def test_an_error_stands_beside_its_field_and_keeps_what_was_typed(club):
    form = club.form(f"/players/{club.ids['Ann']}/edit", "Save")
    answer = form.fill({"name": "bea", "status": "sub"}).press("Save")
    assert answer.status_code == 409
    assert re.search(r'value="bea".*aria-invalid.*id="name-error">bea is on the roster', answer.text, re.S)
    assert '<option value="sub" selected>' in answer.text


def test_merging_undoing_and_erasing_by_page(club):
    path, read = f"/players/{club.ids['Ann']}/edit", lambda: ok(club.get(f"/players/{club.ids['Ann']}"))
    club.submit(path, {"action": "merge", "into": club.ids["Bea"]})
    assert read()["merged_into"] == club.ids["Bea"]
    club.form(path, "Undo the merge").press("Undo the merge")
    path = path.replace("/edit", "/erase")
    assert club.form(path, "Erase the name").press("Erase the name").status_code == 422
    assert (read()["merged_into"], read()["name"]) == (None, "Ann")
    club.form(path, "Erase the name").fill({"sure": True}).press("Erase the name")
    assert read()["name"] == "Former player 1"


def test_seasons_by_page(club):
    season = {"name": "2025–26", "start": "2025-09-01", "end": "2026-05-31"}
    for _ in range(2):
        club.submit("/seasons", season)
    assert [each["id"] for each in ok(club.get("/seasons"))["seasons"]] == ["season-2025-26"]
    path = "/seasons?edit=season-2025-26"
    answer = club.form(path, "Save the season").fill({"end": "2020-01-01"}).press("Save the season")
    assert 'id="end-error">A season&#39;s end cannot be before its start' in answer.text
    club.form(path, "Yes, remove it").press("Yes, remove it")
    assert ok(club.get("/seasons"))["seasons"] == []


def test_a_host_page_left_open_does_not_undo_a_latecomer(club):
    club.evening(came=["Ann", "Bea", "Cleo"])
    ann, bea = club.ids["Ann"], club.ids["Bea"]
    club.submit("/evenings/march", {"action": "players", "drawn:players": [ann, bea], "players": [ann]})
    assert club.names(ok(club.get("/evenings/march"))["players"]) == ["Ann", "Cleo"]


def test_a_result_is_voided_and_brought_back_by_page(club):
    club.evening()
    club.record()
    assert club.submit(table_path(), {"void": "yes"}).status_code == 409
    club.submit(table_path(), hidden(club.page(table_path()).text) | {"void": "yes"})
    assert club.totals() == {}
    assert "Before: Ann & Bea beat Cleo & Dot, 21 to 10" in words(club.page("/evenings/march/grid").text)
    club.submit(table_path(), hidden(club.page(table_path()).text) | {"restore": "1"})
    assert club.totals()["Ann"] == 1


def test_the_cards_form_never_overwrites_what_she_has_not_seen(club):
    club.evening(came=["Ann", "Bea"])
    path, save = "/evenings/march/cards", "Save the cards"
    form = club.form(path, save).fill({f"wins-{club.ids['Ann']}": "4"})
    club.card("Ann", 1, 5)
    club.card("Bea", 2, 4)
    again = form.press(save)
    assert "changed wins to “1”. Someone else has changed losses to “5”." in words(again.text)
    club.form(path, save, again).press(save)
    assert club.totals() == {"Ann": 4, "Bea": 2}


def test_a_long_import_shows_its_progress_and_goes_on_from_the_page(club, monkeypatch):
    monkeypatch.setattr(jobs.carry_on, "__defaults__", ("", 0, lambda _: None))
    page = club.submit("/import", {"file": (io.BytesIO(RESULTS.encode("utf-16")), "sheet.txt")}).text
    address = club.submit("/import", hidden(page) | {"store": "yes"}).location.removeprefix("/clubs/maple")
    assert 'value="2" max="4"' in club.page(address).text
    assert "sheet.txt, imported on" in words(club.page(address).text)
    club.form(address, "Go on now").press("Go on now")
    assert "Saved, as the preview showed it" in club.page(address).text


def test_the_preview_takes_her_columns_and_her_word_to_replace(club):
    page = club.submit("/import", {"pasted": CARDS.replace(",", "\t").replace("buncos", "Bncs")}).text
    assert "No column is headed “buncos”" in page
    answers = {"column:E": "buncos", "new_players": "accept", "store": "yes"}
    page = club.submit("/import", hidden(page) | answers).text
    club.submit("/import", hidden(page) | answers)
    assert club.totals("buncos")["Zoë Park"] == 2
    page = club.submit("/import", {"pasted": CARDS.replace("9,15,2", "9,15,3")}).text
    assert club.submit("/import", hidden(page) | {"store": "yes"}).status_code == 422
    club.submit("/import", hidden(page) | {"store": "yes", "replace": "on"})
    assert club.totals("buncos")["Zoë Park"] == 3


def test_a_club_is_deleted_and_restored_by_page(laptop, club):
    backup, browser = club.get("/backup").data, Client(laptop.wsgi)
    assert club.submit("/data", {"confirm": "yes"}).status_code == 422
    club.submit("/data", {"confirm": "maple"})
    refused(club.get(""), 404)
    form = hidden(browser.get(f"/start?key={OPERATOR}", follow_redirects=True).text)
    browser.post("/start", data=form | {"action": "restore", "file": (io.BytesIO(backup), "maple.bunco")})
    assert "Gwen" in browser.get("/clubs/maple/roster").text
