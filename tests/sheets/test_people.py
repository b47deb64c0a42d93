"""The names in a sheet, beside the roster."""

import pytest

from tests.support.service import ok, refused


def sheet(*names):
    """One card a month."""
    rows = [f'2026-{month:02}-13,"{name}",6,6,0' for month, name in enumerate(names, 1)]
    return "\n".join(["Date,Name,Wins,Losses,Buncos", *rows]).encode()


def send(club, data, query=""):
    return ok(club.post("/imports?" + query, data))


def offered(club, data):
    problems = refused(club.post("/imports", data), 422)["problems"]
    return {each["value"]: each["suggestions"][0] for each in problems}


def test_an_old_sheet_finds_her_under_her_new_name(laptop):
    club = laptop.new_club(names=["Ida Marsh"])
    send(club, sheet("Ida Marsh"))
    ok(club.call("PATCH", f"/players/{club.ids['Ida Marsh']}", {"name": "Ida Thorne"}))
    assert send(club, sheet("Ida Marsh"))["same"] == 1
    assert club.totals(period="2026") == {"Ida Thorne": 6}


@pytest.mark.parametrize("roster", [[], ["Ida Marsh"]])
def test_last_name_first_is_the_same_person(laptop, roster):
    club = laptop.new_club(names=roster)
    send(club, sheet("Ida Marsh", "Marsh, Ida"))
    assert club.totals(period="2026") == {"Ida Marsh": 12}


def test_answers_are_followed_to_the_person(laptop):
    club, data = laptop.new_club(names=[]), sheet("Barbara Jones", "Barb", "Barb Jones")
    assert offered(club, data) == {"Barb": "Barbara Jones", "Barb Jones": "Barbara Jones"}
    send(club, data, "same=Barb::Barbara Jones&same=Barb Jones::Barb")
    assert club.totals(period="2026") == {"Barbara Jones": 18}


def test_a_nickname_is_suggested_and_the_answer_is_remembered(laptop):
    club = laptop.new_club(names=["Margaret Fox", "Susan Miller"])
    data = sheet("Peggy", "Sue Miller", "Sue Grant")
    assert offered(club, data) == {"Peggy": "Margaret Fox", "Sue Miller": "Susan Miller"}
    send(club, data, "same=Peggy::Margaret Fox&same=Sue Miller::Susan Miller")
    assert send(club, data)["same"] == 3
