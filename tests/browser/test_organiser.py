import re

import requests
from playwright.sync_api import expect

from tests.support.pages import check_usable, follow, press, standings_show, unfold
from tests.support.server import serving
from tests.support.service import OPERATOR, ok
from tests.support.sheets import SLIPS


def test_from_an_empty_server_to_her_standings(phone, tmp_path):
    with serving("--data", tmp_path, operator=None) as server:
        page = phone(re.search(r"http\S+/start\S+", server.banner)[0], timezone_id="Europe/London")
        expect(page.get_by_label("Time zone")).to_have_value("Europe/London")
        check_usable(page)
        page.get_by_label("Club name").fill("Dice & Slice")
        press(page, "Create the club")
        follow(page, "Import your spreadsheet")
        page.get_by_label("Choose a file").set_input_files(
            {"name": "night.csv", "mimeType": "text/csv", "buffer": SLIPS.encode("utf-16")}
        )
        press(page, "Preview")
        expect(page.get_by_text("4 things to settle first")).to_be_visible()
        page.get_by_label("Date of the night").fill("2026-03-14")
        page.get_by_label("Who is").first.select_option("Mabel")
        page.get_by_label("Who is").last.select_option("Sybil")
        expect(page.get_by_label("Read cell D7 as")).to_have_value("Sybil")
        page.get_by_text("Change how the sheet is read").click()
        page.get_by_label("H: Loners").select_option("buncos")
        check_usable(page)
        press(page, "Check again")
        expect(page.get_by_text("4 new players").first).to_be_visible()
        check_usable(page)
        press(page, "Import")
        check_usable(page)
        follow(page, "See the standings")
        assert standings_show(page, "Wins", {"Mabel": 2, "Hilda": 1, "Sybil": 1, "Nora": 0})
        assert standings_show(page, "Buncos", {"Mabel": 1, "Hilda": 0, "Sybil": 0, "Nora": 0})
        page.get_by_text("Download March 2026").click()
        with page.expect_download() as download:
            follow(page, "Standings (CSV)")
        assert download.value.suggested_filename == "dice-slice-2026-03-standings.csv"


def test_house_rules_and_prizes_by_page(phone, server):
    club = server.new_club()
    page, before = phone(f"{server.url}/clubs/maple/settings?key={club.key}"), ok(club.get(""))
    press(page, "Save the settings")
    assert ok(club.get("")) == before
    unfold(page, "House rules")
    page.get_by_label("Each round’s target").fill("2, 3, 4")
    page.get_by_label("Wipeout").check()
    page.get_by_label("The amounts below are").select_option("percent")
    page.get_by_label("Amount for Most wins", exact=True).fill("60")
    press(page, "Save the settings")
    expect(page.get_by_role("alert")).to_contain_text("add up to 60 per cent")
    page.get_by_label("Amount for Most buncos", exact=True).fill("40")
    press(page, "Save the settings")
    rules = ok(club.get(""))["rules"]
    assert (rules["targets"], rules["wipeout"], [p["percent"] for p in rules["prizes"]]) == (
        [2, 3, 4],
        True,
        [60, 40, None],
    )


def test_a_double_tap_on_create_the_club_lets_her_in(phone, server):
    def send_twice(route):
        # As after a double tap, the browser never sees the first answer, nor its cookie.
        headers = route.request.all_headers()
        requests.post(route.request.url, route.request.post_data, headers=headers, allow_redirects=False)
        route.continue_()

    page = phone(f"{server.url}/start?key={OPERATOR}")
    page.get_by_label("Club name").fill("Oak Lane")
    page.route("**/start", send_twice, times=1)
    page.get_by_role("button", name="Create the club").dblclick()
    expect(page.get_by_role("heading", name="Who plays?")).to_be_visible()
    assert [club["id"] for club in ok(server.call("GET", "/v1/clubs", key=OPERATOR))["clubs"]] == ["oak-lane"]
