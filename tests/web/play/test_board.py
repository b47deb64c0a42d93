import re

import pytest

from chalicelib.web.play import board
from tests.support.service import NAMES, ok, table_path, words

BOARD = "/evenings/march/board"


@pytest.fixture
def club(laptop):
    club = laptop.new_club(names=[*NAMES, "Zoe"])
    club.evening(came=NAMES)
    return club


def test_an_unchanged_poll_skips_the_view_until_a_result_or_an_upgrade(club, monkeypatch):
    known = {"If-None-Match": club.page(BOARD).headers["ETag"]}
    with monkeypatch.context() as patch:
        patch.delattr(board, "read_live")
        unchanged = club.page(BOARD, headers=known)
    assert unchanged.status_code == 304
    assert int(unchanged.headers["X-Server-Time"]) > 0
    with monkeypatch.context() as patch:
        patch.setattr(board, "board_version", lambda: "newer")
        assert club.page(BOARD, headers=known).status_code == 200
    club.record()
    assert "Still out: tables 2, 3" in club.page(BOARD, headers=known).text


def test_the_board_names_who_joins_next_round(club):
    club.record()
    ok(club.call("PATCH", "/evenings/march", {"players": list(club.ids.values())}))
    assert "Joining next round: Zoe" in words(club.page(BOARD).text)


def test_the_traveller_follows_a_correction_and_a_void(club):
    ok(club.post("/evenings/march/games/1/rounds/1/start"))
    first = club.record(a=25, buncos={"Ann": 1})
    assert "Traveller Ann" in words(club.page(BOARD).text)
    second = club.put(table_path(), club.result(a=25, buncos={"Bea": 1}), etag=first.headers["ETag"])
    assert "Traveller Bea" in words(club.page(BOARD).text)
    club.call("DELETE", table_path(), etag=second.headers["ETag"])
    assert "Traveller Nobody yet" in words(club.page(BOARD).text)


def test_the_closed_board_names_every_winner_of_the_prize_sheet(club):
    for name in ("Ann", "Bea", "Cleo"):
        club.card(name, wins=12, losses=6)
    club.card("Dot", wins=5, losses=13, buncos=3)
    ok(club.post("/evenings/march/close"))
    shown = words(club.page(BOARD).text)
    assert "Most wins: 12 Ann Bea Cleo" in shown
    assert "Most buncos: 3 Dot" in shown
    assert "more" not in shown


def test_the_board_uses_no_style_that_chromium_68_lacks(laptop, club):
    (link,) = re.findall(r'rel="stylesheet" href="(.*?)"', club.page(BOARD).text)
    style = laptop.call("GET", link).text
    too_new = r"[ {](?:gap|row-gap|column-gap|inset|aspect-ratio|rotate):|\b(?:clamp|min|max|color-mix|is|has|where)\("
    assert ".by-name" in style
    assert re.findall(too_new, style) == []
