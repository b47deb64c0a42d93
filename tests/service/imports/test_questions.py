import pytest

from tests.service.imports.test_undo import CARDS
from tests.support.service import ok

TOTALS = b"Name,Evenings,Wins,Losses,Buncos\nIda Marsh,10,70,50,9\nJoy Pell,10,50,70,4\n"


@pytest.mark.parametrize(("answer", "wins"), [("add", 78), ("skip", 8)])
def test_totals_beside_evenings_are_added_only_if_she_says_so(laptop, answer, wins):
    club = laptop.new_club(names=[])
    ok(club.post("/imports", CARDS))
    (problem,) = ok(club.post("/imports?year=2026", TOTALS), 422)["problems"]
    ok(club.post(f"/imports?year=2026&corrected={problem['value']}:{answer}", TOTALS))
    assert club.totals(period="2026")["Ida Marsh"] == wins


@pytest.mark.parametrize(
    ("answer", "meant"),
    [
        ("same=Ida Marsh::Ida Thorne", "Ida Thorne"),
        ("same=Ida Marsh::Ida Marsh", "Ida Marsh"),
        ("new_player=Ida Marsh", "Ida Marsh"),
    ],
)
def test_a_former_name_that_another_player_now_bears_is_asked_about(laptop, answer, meant):
    club = laptop.new_club(names=["Ida Marsh", "Zoe"])
    for old, new in {"Ida Marsh": "Ida Thorne", "Zoe": "Ida Marsh"}.items():
        ok(club.call("PATCH", f"/players/{club.ids[old]}", {"name": new}))
    (problem,) = ok(club.post("/imports", CARDS), 422)["problems"]
    assert problem["suggestions"] == ["Ida Thorne", "Ida Marsh"]
    ok(club.post("/imports?dry_run=1", CARDS.replace(b"Joy Pell", b"Ida Thorne")))
    ok(club.post("/imports?" + answer, CARDS))
    assert club.totals(period="2026")[meant] == 8


def test_her_card_does_not_seem_missing_while_her_former_name_is_in_doubt(laptop):
    club = laptop.new_club(names=["Ida Marsh", "Zoe"])
    ok(club.post("/imports", CARDS))
    for old, new in {"Ida Marsh": "Ida Thorne", "Zoe": "Ida Marsh"}.items():
        ok(club.call("PATCH", f"/players/{club.ids[old]}", {"name": new}))
    assert [each["kind"] for each in ok(club.post("/imports", CARDS), 422)["problems"]] == ["name"]
    assert ok(club.post("/imports?same=Ida Marsh::Ida Thorne", CARDS))["same"] == 4
