import re
import subprocess
import sys
from datetime import timedelta

import pytest

from chalicelib.pictures.poster import Highlight
from chalicelib.service.honours.posters import night_poster, period_poster
from chalicelib.web.honours import pictures
from tests.support.server import ROOT
from tests.support.service import ok

MONTH, PRIZES = "/standings/2026-03", "/evenings/march/prizes"
PICTURES = [f"{MONTH}/picture.png", "/evenings/march/picture.png"]


def played(laptop, **settings):
    club = laptop.new_club(**settings)
    club.evening(place="12 Maple Street")
    for name, wins in [("Ann", 5), ("Bea", 5), ("Cleo", 4), ("Dot", 3)]:
        club.card(name, wins, 6 - wins)
    return club


def shared_link(club, path, key):
    return re.search(r'id="share-link"[^>]*>http://[^/]+([^<]+)', club.page(path, key=key).text)[1]


def new_key(club, path="/keys", **body):
    return ok(club.post(path, body), 201)["key"]


@pytest.mark.parametrize("path", PICTURES)
def test_a_picture_is_drawn_again_only_when_it_changes(laptop, monkeypatch, path):
    club = played(laptop)
    first = club.page(path)
    assert (first.mimetype, first.data[:4]) == ("image/png", b"\x89PNG")
    unchanged = {"If-None-Match": first.headers["ETag"]}
    with monkeypatch.context() as patched:
        patched.delattr(pictures, "as_png")
        assert club.page(path, headers=unchanged).status_code == 304
    club.card("Lou", 6, 0)
    assert club.page(path, headers=unchanged).data not in (b"", first.data)


def test_everyone_level_with_the_fifth_is_in_the_top_five(laptop):
    club = played(laptop)
    club.add("Xia", "Yan", "Zed")
    for name, wins in [("Xia", 2), ("Yan", 2), ("Zed", 1)]:
        club.card(name, wins, 6 - wins)
    laptop.settle()
    for poster in period_poster(laptop.context(), "2026-03"), night_poster(laptop.context(), "march"):
        assert Highlight("Most wins", ["Ann", "Bea"], "5 wins each", "most_wins") in poster.highlights
        assert [row.rank for row in poster.rows] == ["1=", "1=", "3", "4", "5="]
        assert poster.rows[-1].names == ["Xia", "Yan"]


def test_a_nights_picture_follows_a_roll_off(laptop):
    club = played(laptop)
    ok(club.call("PATCH", "/evenings/march", {"roll_offs": {"most_wins": club.ids["Bea"]}}))
    highlights = night_poster(laptop.context(), "march").highlights
    assert Highlight("Most wins", ["Bea"], "5 wins · won a roll-off", "most_wins") in highlights


def test_a_picture_has_the_next_date_but_no_place(laptop):
    club, day = played(laptop), laptop.context().today() + timedelta(days=9)
    club.evening("off", str(day - timedelta(days=2)), cancelled=True)
    club.evening("next", str(day), place="7 Elm Road")
    laptop.settle()
    poster = period_poster(laptop.context(), "2026-03")
    assert poster.footer == f"Next night: {day:%A, %B} {day.day}"
    assert "Elm" not in repr(poster)


@pytest.mark.parametrize("path", PICTURES)
def test_the_publics_picture_has_initials(laptop, monkeypatch, path):
    club = played(laptop, public=True, initials_in_public=True)
    club.add("Ann Lindqvist")
    club.card("Ann Lindqvist", 6, 0)
    monkeypatch.setattr(pictures, "as_png", str.encode)
    assert "Lindqvist" in club.page(path).text
    public = club.page(path, key=None).text
    assert "Ann L." in public
    assert "Lindqvist" not in public


@pytest.mark.parametrize("path", [MONTH, PRIZES])
def test_only_a_public_page_has_a_preview_and_it_holds_no_key(laptop, path):
    assert "og:" not in played(laptop, club_id="private").page(path).text
    club = played(laptop, public=True)
    new_key(club, kind="viewer")
    preview = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', club.page(path).text))
    assert preview["url"] == f"http://localhost/clubs/maple{path}"
    assert laptop.call("GET", preview["image"]).mimetype == "image/png"
    assert not re.search("key=|12 Maple|Ann", str(preview))


@pytest.mark.parametrize("path", [MONTH, PRIZES])
def test_a_private_club_shares_the_weakest_link_and_makes_none(laptop, path):
    club, plain = played(laptop), f"/clubs/maple{path}"
    assert shared_link(club, path, club.key) == plain
    assert len(ok(club.get("/keys"))["keys"]) == 1
    personal, member = new_key(club, kind="member", player=club.ids["Ann"]), new_key(club, kind="member")
    assert shared_link(club, path, personal) == plain
    assert shared_link(club, path, club.key) == shared_link(club, path, member) == plain
    viewer = new_key(club, kind="viewer")
    for key in (club.key, member, personal, viewer):
        assert shared_link(club, path, key) == f"{plain}?key={viewer}"
    assert laptop.call("GET", f"{plain}?key={viewer}").location == plain


@pytest.mark.parametrize("kind", ["host", "scorer"])
def test_an_evenings_key_shares_no_key(laptop, kind):
    club = played(laptop)
    new_key(club, kind="viewer")
    assert (
        shared_link(club, PRIZES, new_key(club, "/evenings/march/keys", kind=kind)) == f"/clubs/maple{PRIZES}"
    )


def test_a_forwarded_private_page_says_what_to_ask_for(laptop):
    answer = played(laptop).page(MONTH, key=None, headers={"Accept": "text/html"})
    assert answer.status_code == 401
    assert "Ask its organiser for the club’s link" in answer.text


def test_the_drawing_library_waits_for_a_picture():
    check = "import sys, app; assert not {'resvg_py', 'anyascii'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0
