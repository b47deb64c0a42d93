import pytest

from chalicelib.club.tallies import Totals
from chalicelib.service.standings.counting import put_totals
from tests.support.service import NAMES, ok, refused

ANN, BEA = NAMES[:2]


@pytest.fixture
def kept(laptop):
    club = laptop.new_club()
    totals = {club.ids[ANN]: Totals(9, 118, 98, buncos=12), club.ids[BEA]: Totals(2, 20, 28)}
    put_totals(laptop.context("maple"), "2025", totals)
    laptop.settle()
    return club


def wins(club, period):
    return {line["name"]: line["wins"] for line in ok(club.get(f"/standings/{period}"))["players"]}


def test_totals_count_for_their_year_and_in_no_month(kept):
    year = ok(kept.get("/standings/2025"))
    assert (year["evenings"], year["from_totals"]) == (9, [2025])
    assert wins(kept, 2025) == {ANN: 118, BEA: 20}
    assert wins(kept, "2025-01") == wins(kept, "2025-12") == {}
    assert [period["id"] for period in ok(kept.get("/standings"))["periods"]] == ["2025"]
    assert ok(kept.get("/standings/2025/race"))["standings"]["players"] == year["players"]


def test_a_season_has_the_totals_only_if_it_holds_the_whole_year(laptop, kept):
    ok(kept.put("/seasons/long", {"name": "Long", "start": "2024-09-01", "end": "2026-06-30"}), 201)
    ok(kept.put("/seasons/part", {"name": "Part", "start": "2025-01-02", "end": "2026-06-30"}), 201)
    laptop.settle()
    assert (wins(kept, "long"), wins(kept, "part")) == ({ANN: 118, BEA: 20}, {})
    assert ok(kept.call("DELETE", "/standings/2025/totals"))["evenings"] == 9
    laptop.settle()
    assert wins(kept, "long") == wins(kept, 2025) == {}
    assert kept.get("/standings/2025/totals").status_code == 404
    assert "2025" not in [period["id"] for period in ok(kept.get("/standings"))["periods"]]


def test_totals_are_in_her_record_but_are_no_night(laptop, kept):
    record = ok(kept.get(f"/players/{kept.ids[ANN]}/record"))
    assert (record["totals"]["wins"], record["evenings"], record["best_night"]) == (118, [], None)
    assert "118 wins" in kept.page(f"/players/{kept.ids[ANN]}").text
    assert "come from totals that the club kept" in kept.page("/standings/2025").text


def test_totals_follow_a_merge(laptop, kept):
    ok(kept.post(f"/players/{kept.ids[BEA]}/merge", {"into": kept.ids[ANN]}))
    laptop.settle()
    assert wins(kept, 2025) == {ANN: 138}


def test_a_year_says_that_its_evenings_are_added_to_its_totals(laptop, kept):
    kept.evening(came=NAMES[:4])
    kept.card(ANN, 3, 3)
    put_totals(laptop.context("maple"), "2026", {kept.ids[ANN]: Totals(2, 20, 28)})
    laptop.settle()
    assert (wins(kept, 2026), wins(kept, "2026-03")) == ({ANN: 23}, {ANN: 3})
    assert ok(kept.get("/standings/2026-03/race"))["leaders"][0]["wins"] == [23]
    assert "1 night recorded here is added" in kept.page("/standings/2026").text


def test_totals_that_changed_meanwhile_are_not_overwritten(laptop, kept):
    theirs = {kept.ids[ANN]: Totals(1, 1)}
    laptop.just_before_the_next_write(lambda: put_totals(laptop.context(), "2018", theirs))
    sheet = f"Player,Evenings,Wins,Losses,Buncos\n{ANN},9,118,98,7".encode()
    refused(kept.post("/imports?year=2018", sheet), 409, "during the import")
    assert kept.totals(period="2018") == {ANN: 1}
