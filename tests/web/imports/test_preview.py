from io import BytesIO
from typing import get_args

import pytest

from chalicelib.gateway.forms import Form
from chalicelib.sheets.problems import Kind, Problem
from chalicelib.sheets.writing import to_xlsx
from chalicelib.web.imports.answers import given_in
from chalicelib.web.imports.questions import CONTROLS, Known
from tests.support.planting import documents_of
from tests.support.service import ok, words

HEAD = "date,player,wins,losses,buncos\n"
NIGHT = HEAD + "2026-03-14,Ann,4,2,1\n2026-03-14,Bea,2,4,0\n"


@pytest.fixture
def club(laptop):
    return laptop.new_club(names=["Ann", "Bea", "Margaret"])


def previewed(club, sheet):
    if isinstance(sheet, bytes):
        return club.submit("/import", {"file": (BytesIO(sheet), "league.xlsx")})
    return club.form("/import", "Preview").fill({"pasted": sheet}).press("Preview")


def press(club, page, button, edits=None):
    return club.form("/import", button, page).fill(edits or {}).press(button)


def workbook(**tabs):
    return to_xlsx(
        "League", {name: [["player", "wins", "losses", "buncos"], *rows] for name, rows in tabs.items()}
    )


@pytest.mark.parametrize("kind", get_args(Kind))
def test_every_kind_of_problem_has_controls_whose_answers_are_read(kind):
    about = {"sheet": "Jan", "cell": "Jan!B2", "value": "wins", "suggestions": ["x"]}
    controls = CONTROLS[kind](Problem(kind=kind, line=2, message="", fix="", **about), Known({}, {}))
    fields = {control.name: ["x"] for control in controls}
    assert fields
    assert given_in(Form(fields)).keys() == fields.keys()


def test_the_preview_shows_the_outcome_and_stores_nothing(laptop, club):
    club.evening("feb", "2026-02-14")
    club.card("Ann", 5, 1, evening="feb")
    laptop.settle()
    before = {key: value for key, value in documents_of(laptop).items() if key[0].name != "receipts"}
    shown = words(previewed(club, NIGHT).text)
    assert "2 players, 6 wins, 6 losses, 1 bunco" in shown
    assert "Ann 9 +4 3 +2 1 +1" in shown
    assert "Rows 2 to 3: read." in shown
    assert before == {key: value for key, value in documents_of(laptop).items() if key[0].name != "receipts"}


def test_any_new_name_can_be_matched_and_the_answer_can_be_changed(club):
    page = previewed(club, NIGHT.replace("Bea", "Bunny"))
    page = press(club, page, "Use these names", {"name:Bunny": "Bea"})
    assert club.form("/import", "Import", page)["name:Bunny"] == "Bea"
    page = press(club, page, "Import", {"name:Bunny": "Margaret"})
    assert "You changed an answer" in page.text
    assert club.totals() == {}
    press(club, page, "Import")
    assert club.totals() == {"Ann": 4, "Margaret": 2}


@pytest.mark.parametrize("answer", [{"skip:4": True}, {"leave_out:": "4 - 5"}])
def test_a_row_that_cannot_be_read_can_be_left_out(club, answer):
    page = previewed(club, NIGHT + "2026-03-14,Margaret,lots,3,0")
    page = press(club, page, "Check again", answer)
    assert "Row 4: left out" in words(page.text)
    press(club, page, "Import")
    assert club.totals() == {"Ann": 4, "Bea": 2}


def test_a_cell_can_be_read_as_empty_and_its_question_stays_in_view(club):
    page = press(club, previewed(club, NIGHT.replace("2,4,0", "2,4,oops")), "Check again", {"blank:E3": True})
    assert "The sheet has “oops”" in words(page.text).partition("Your answers")[2]
    press(club, page, "Import")
    assert club.totals("buncos") == {"Ann": 1, "Bea": 0}


def test_each_tab_has_its_own_answers(club):
    page = previewed(club, workbook(Red=[("Ann", 4, 2, 0)], Blue=[("Ann", 1, 5, 0)], Grey=[("Bea", 3, 3, 0)]))
    answers = {"tab_date:Red": "2026-03-14", "tab_date:Blue": "2026-04-11", "skip:Grey%21": True}
    press(club, press(club, page, "Check again", answers), "Import")
    assert (club.totals(), club.totals(period="2026-04")) == ({"Ann": 4}, {"Ann": 1})


def test_a_wrong_answer_keeps_the_sheet_and_what_she_typed(club):
    page = press(club, previewed(club, NIGHT), "Read it this way", {"leave_out:": "the last"})
    assert "is not a row or a column" in page.text
    assert club.form("/import", "Use these answers", page)["leave_out:"] == "the last"
    assert "Ann 4 2 1" in words(press(club, page, "Use these answers", {"leave_out:": False}).text)


def test_a_year_of_totals_is_asked_for_its_year(club):
    page = previewed(club, "Player,Nights,Wins,Losses,Buncos\nAnn,9,118,98,12\nBea,9,98,118,9")
    press(club, press(club, page, "Check again", {"year": "2025"}), "Import")
    assert (club.totals(period="2025"), club.totals(period="2025-12")) == ({"Ann": 118, "Bea": 98}, {})


@pytest.mark.parametrize("path", ["/standings/2026-03", "/data"])
def test_a_club_that_uses_cards_is_offered_cards_and_no_empty_results(club, path):
    club.evening()
    club.card("Ann", 4, 2)
    page = club.page(path).text
    assert ("cards.csv" in page, "results.csv" in page) == (True, False)


def test_an_import_is_undone_from_the_list_which_says_what_stayed(club):
    press(club, previewed(club, NIGHT), "Import")
    (evening,) = ok(club.get("/evenings"))["evenings"]
    card = {"wins": 3, "losses": 3, "buncos": 0}
    ok(club.put(f"/evenings/{evening['id']}/cards/{club.ids['Bea']}", card, etag="*"))
    club.form("/import", "Yes, undo it").press("Yes, undo it")
    assert club.totals() == {"Bea": 3}
    assert "What stayed: Bea" in words(club.page("/import").text)


def test_an_old_preview_sent_again_after_an_undo_asks_and_keeps_the_sheet(club):
    form = club.form("/import", "Import", previewed(club, NIGHT))
    form.press("Import")
    club.form("/import", "Yes, undo it").press("Yes, undo it")
    again = form.press("Import")
    assert club.totals() == {}
    press(club, again, "Import")
    assert club.totals() == {"Ann": 4, "Bea": 2}


def test_a_year_of_totals_travels_as_its_standings(laptop, club):
    ok(club.post("/imports?year=2025", b"Player,Nights,Wins,Losses,Buncos\nAnn,9,118,98,12\nBea,8,90,102,9"))
    laptop.settle()
    other = laptop.new_club("oak", names=[])
    sheet = club.get("/exports/2025/standings.csv").text
    page = other.form("/import", "Preview").fill({"pasted": sheet, "year": "2025"}).press("Preview")
    press(other, page, "Import")
    assert other.totals(period="2025") == {"Ann": 118, "Bea": 90}
    assert other.totals("evenings", "2025") == {"Ann": 9, "Bea": 8}


def test_totals_for_a_year_that_has_evenings_are_added_only_when_she_says_so(club):
    press(club, previewed(club, NIGHT), "Import")
    page = previewed(club, "Player,Nights,Wins,Losses,Buncos\nAnn,9,118,98,12")
    page = press(club, page, "Check again", {"year": "2026"})
    assert "Import" not in club.form("/import", "Check again", page).buttons
    page = press(club, page, "Check again", {"corrected:year.2026": "add"})
    assert "Ann 122 +118" in words(page.text)
    press(club, page, "Import")
    assert club.totals(period="2026") == {"Ann": 122, "Bea": 2}


def test_results_then_cards_travel_with_an_ann_and_an_anna(laptop):
    club, other = (
        laptop.new_club(names=["Ann", "Bea", "Cleo", "Dot", "Anna"]),
        laptop.new_club("oak", names=[]),
    )
    club.evening()
    club.record()
    club.card("Anna", 3, 3)
    for file in ("results.csv", "cards.csv"):
        ok(other.post("/imports", club.get(f"/exports/2026/{file}").data))
    assert other.totals() == club.totals()
