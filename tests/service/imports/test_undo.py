import itertools

import pytest

from chalicelib.service.imports import records, writing
from chalicelib.service.imports.imports import ImportOptions, import_sheet
from chalicelib.service.imports.undo import undo_import
from tests.support.service import ok, refused

CARDS = b"""Date,Name,Wins,Losses,Buncos
2026-01-13,Ida Marsh,8,4,2
2026-01-13,Joy Pell,7,5,0
2026-01-13,Kit Rowe,5,7,1
2026-01-13,Lou Vance,4,8,0
"""
RESULTS = b"""Date,Round,Table,A1,A2,B1,B2,A points,B points
2026-01-13,1,1,Ida Marsh,Joy Pell,Kit Rowe,Lou Vance,21,4
2026-01-13,2,1,Ida Marsh,Kit Rowe,Joy Pell,Lou Vance,21,9
2026-01-13,3,1,Ida Marsh,Lou Vance,Kit Rowe,Joy Pell,7,22
"""
COPIES = [
    (CARDS, CARDS.replace(b"Ida Marsh", b"Mae Orr")),
    (CARDS, CARDS.replace(b"-13", b"-20")),
    (CARDS, CARDS.rpartition(b"2026")[0]),
    (RESULTS, RESULTS.replace(b"01-13", b"02-13")),
    (RESULTS, RESULTS.replace(b"13,3,1", b"13,4,1")),
    (RESULTS, RESULTS.replace(b"13,3,1", b"13,3,2")),
]


@pytest.fixture
def club(laptop):
    return laptop.new_club(names=["Ann"])


def everything(club):
    club.service.settle()
    files = [f"/exports/2026/{name}.csv" for name in ("standings", "results", "cards")]
    return [
        club.get(path).data for path in (*files, "/players", "/evenings", "/standings", "/deleted-evenings")
    ]


def ok_bytes(answer):
    assert answer.status_code == 200
    return answer.data


def undo(club, report):
    return ok(club.call("DELETE", f"/imports/{report['id']}"))


def question(club, sheet):
    (problem,) = ok(club.post("/imports?dry_run=1", sheet), 422)["problems"]
    assert problem["kind"] == "corrected"
    return problem["value"]


@pytest.mark.parametrize("sheet", [CARDS, RESULTS])
def test_an_undo_leaves_everything_as_it_was_and_the_sheet_can_return(club, sheet):
    before = everything(club)
    first = ok(club.post("/imports", sheet))
    assert ok(club.post("/imports", sheet))["id"] is None
    assert everything(club) != before
    assert undo(club, first)["kept"] == []
    assert everything(club) == before
    assert ok(club.post("/imports", sheet))["new_evenings"] == first["new_evenings"]
    again = everything(club)
    undo(club, first)
    assert everything(club) == again
    assert [each["state"] for each in ok(club.get("/imports"))["imports"]] == ["imported", "undone"]


@pytest.mark.parametrize(("first", "corrected"), COPIES)
def test_a_corrected_copy_is_asked_about_replaces_and_can_be_undone(club, first, corrected):
    ok(club.post("/imports", first))
    before, key = everything(club), question(club, corrected)
    report = ok(club.post(f"/imports?corrected={key}:replace", corrected))
    other = club.service.new_club("other", names=["Ann"])
    ok(other.post("/imports", corrected))
    assert everything(club)[0] == everything(other)[0]
    assert ok(club.post("/imports", corrected))["id"] is None
    assert undo(club, report)["kept"] == []
    assert everything(club) == before


def test_both_nights_can_be_kept_and_the_outcome_says_so_first(club):
    ok(club.post("/imports", CARDS))
    club.service.settle()
    second = CARDS.replace(b"-13", b"-20")
    report = ok(club.post(f"/imports?corrected={question(club, second)}:keep", second))
    assert [(e["date"], e["totals"]["wins"]) for e in report["evenings"]] == [("2026-01-20", 24)]
    ida = report["standings"][0]["players"][0]
    assert (ida["name"], ida["before"]["wins"], ida["after"]["wins"]) == ("Ida Marsh", 8, 16)


def test_more_of_an_evening_is_no_question(club):
    ok(club.post("/imports", CARDS))
    report = ok(club.post("/imports", b"Date,Name,Wins,Losses,Buncos\n2026-01-13,Mae Orr,8,4,2"))
    assert (report["stored"], report["removed"]) == (1, 0)


def test_what_was_edited_since_stays_and_is_listed(club):
    first = ok(club.post("/imports", CARDS))
    edit = ok(club.post("/imports?replace=1", CARDS.replace(b"8,4,2", b"8,4,3")))
    assert edit["differences"][0]["message"].startswith("Ida Marsh, ")
    assert len(undo(club, first)["kept"]) == 3  # her card, its evening and herself
    club.service.settle()
    assert club.totals("buncos", "2026") == {"Ida Marsh": 3}


def test_a_long_import_has_one_id_and_its_undo_carries_on(club, monkeypatch):
    monkeypatch.setattr(writing, "PART_BYTES", 300)
    before, service = everything(club), club.service
    reports = [import_sheet(service.context(), RESULTS, ImportOptions(), seconds=0) for _ in range(3)]
    assert [(report.id, report.remaining) for report in reports] == [(reports[0].id, n) for n in (2, 1, 0)]
    while undo_import(service.context(), reports[0].id, seconds=0).remaining:
        pass
    assert everything(club) == before


def test_an_answer_about_a_name_is_remembered_until_the_undo(club):
    sheet = b"Date,Name,Wins,Losses,Buncos\n2026-01-13,Nan,8,4,2"
    report = ok(club.post("/imports?same=Nan::Ann", sheet))
    assert ok(club.post("/imports?dry_run=1", sheet))["same"] == 1
    undo(club, report)
    assert "Nan" not in club.service.context().roster.spellings()


def test_a_years_totals_are_stored_corrected_and_undone(club):
    sheet = b"Player,Nights,Wins,Losses,Buncos\nIda Marsh,9,118,98,12\nJoy Pell,9,98,118,9"
    before = everything(club)
    first = ok(club.post("/imports?year=2026", sheet))
    imported = everything(club)
    assert club.totals("wins", "2026") == {"Ida Marsh": 118, "Joy Pell": 98}
    second = ok(
        club.post(
            "/imports?year=2026&corrected=totals.2026:replace",
            sheet.replace(b"Joy", b"Mae").replace(b"Pell", b"Orr"),
        )
    )
    club.service.settle()
    assert club.totals("wins", "2026") == {"Ida Marsh": 118, "Mae Orr": 98}
    undo(club, second)
    assert everything(club) == imported
    undo(club, first)
    assert everything(club) == before


def test_only_the_latest_imports_are_kept(club, monkeypatch):
    monkeypatch.setattr(records, "KEPT_IMPORTS", 1)
    first, second = ok(club.post("/imports", CARDS)), ok(club.post("/imports", RESULTS))
    assert [each["id"] for each in ok(club.get("/imports"))["imports"]] == [second["id"]]
    ok(club.call("DELETE", f"/imports/{first['id']}"), 404)


@pytest.mark.parametrize(("sheet", "old", "new"), [(CARDS, b"8,4,2", b"8,4,3"), (RESULTS, b"21,4", b"21,5")])
def test_undoing_a_correction_does_not_bring_back_an_undone_import(club, sheet, old, new):
    first = ok(club.post("/imports", sheet))
    second = ok(club.post("/imports?replace=1", sheet.replace(old, new)))
    assert undo(club, first)["kept"]
    undo(club, second)
    assert club.totals(period="2026") == {}
    assert ok(club.post("/imports", sheet))["new"] == first["new"]


def test_an_undo_does_not_report_what_an_earlier_one_left(club):
    first = ok(club.post("/imports", CARDS))
    ok(club.call("PATCH", "/evenings/2026-01-13", {"title": "Kept"}))
    assert ok(club.call("DELETE", f"/imports/{first['id']}"))["kept"]
    second = ok(club.post("/imports", CARDS.replace(b"2026", b"2020")))
    assert ok(club.call("DELETE", f"/imports/{second['id']}"))["kept"] == []


@pytest.mark.parametrize("stalls_at", range(2))
def test_an_import_that_stalls_through_its_undo_writes_nothing_more(club, monkeypatch, stalls_at):
    before, store, steps = everything(club), writing._store, itertools.count()

    def stalling(context, import_id, write):
        if next(steps) == stalls_at:
            assert ok(club.call("DELETE", f"/imports/{import_id}"))["state"] == "undone"
        store(context, import_id, write)

    monkeypatch.setattr(writing, "_store", stalling)
    refused(club.post("/imports", CARDS), 409, "stopped by an undo")
    assert everything(club) == before
