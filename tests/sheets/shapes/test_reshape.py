import io

import pytest
import xlsxwriter

from chalicelib.sheets.grid import read_grids
from chalicelib.sheets.problems import Answers
from chalicelib.sheets.reading import read_sheet
from chalicelib.sheets.shapes.reshape import reshape
from tests.support.sheets import CARDS, workbook


def read(sheet, **answers):
    return read_sheet(sheet.encode() if isinstance(sheet, str) else sheet, Answers(**answers))


def cards(sheet, **answers):
    reading = read(sheet, **answers)
    assert reading.problems == []
    return [(str(each.row.when.day), each.name, each.card.wins, each.card.losses) for each in reading.cards]


def night(wins):
    return [["Name", "Wins", "Losses", "Buncos"], ["Mabel", wins, 4, 1]]


def test_a_plain_sheet_is_not_touched():
    grids = read_grids(CARDS.encode())
    assert reshape(grids, Answers()) == grids


def test_a_missing_year_is_asked_once_and_turns_at_new_year():
    file = workbook(**{"Dec 9": night(8), "Jan 13": night(7)})
    assert [problem.kind for problem in read(file).problems] == ["year"]
    assert cards(file, year=2025) == [("2025-12-09", "Mabel", 8, 4), ("2026-01-13", "Mabel", 7, 4)]


def test_a_month_alone_takes_its_year_from_the_file():
    found = cards(workbook(Jan=[["Bunco 2026"], *night(8)], Feb=night(7)))
    assert [day[:7] for day, *_ in found] == ["2026-01", "2026-02"]


def test_the_day_that_a_sheet_was_printed_is_not_its_evening():
    reading = read("Printed 3/14/2026\nName,Wins,Losses,Buncos\nMabel,8,4,1")
    assert [problem.kind for problem in reading.problems] == ["date"]


def test_an_unfolded_cell_is_asked_about_and_mended_where_the_file_has_it():
    sheet = "Name,2026-01-13,,,2026-02-10,,\n,W,L,B,W,L,B\nMabel,8,4,1,7,five,0"
    assert [problem.cell for problem in read(sheet).problems] == ["F3"]
    assert cards(sheet, fix=["F3:5"])[1] == ("2026-02-10", "Mabel", 7, 5)


def test_totals_are_left_out_and_kept_for_checking():
    sheet = "Wins,Total,2026-01-13,2026-02-10\nMabel,16,8,7\nTotal,,8,"
    (grid,) = reshape(read_grids(sheet.encode()), Answers())
    assert [(total.name, total.value, total.address) for total in grid.own_totals] == [
        ("Mabel", 16, "B2"),
        (None, 8, "C3"),
    ]
    assert len(grid.lines) == 3


def test_a_record_that_became_a_date_is_asked_about():
    sheet = "Date,Name,Record,Buncos\n2026-01-13,Mabel,2026-08-04,1\n2026-01-13,Sybil,4-8,0"
    (problem,) = read(sheet).problems
    assert (problem.cell, problem.suggestions) == ("C2", ["8-4", "4-8"])
    assert cards(sheet, fix=["C2:8-4"])[0] == ("2026-01-13", "Mabel", 8, 4)


@pytest.mark.parametrize("joint", [" & ", " and ", "/", " + "])
def test_pairs_and_a_score_are_split(joint):
    (table,) = read(
        f"Date,Round,Team 1,Team 2,Score\n2026-01-13,1,Mabel{joint}Sandy,Hilda{joint}Nora,21-9"
    ).tables
    assert (table.names, table.points) == (["Mabel", "Sandy", "Hilda", "Nora"], (21, 9))


def test_a_sheet_with_no_headings_keeps_its_first_row():
    found = cards(
        "2026-01-13,Mabel,8,4,2\n2026-01-13,Sybil,4,8,0", column=["@C:wins", "@D:losses", "@E:buncos"]
    )
    assert found == [("2026-01-13", "Mabel", 8, 4), ("2026-01-13", "Sybil", 4, 8)]


def test_an_error_cell_is_not_read_as_nothing():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet("2026-01-13")
        for line, row in enumerate(night(8)):
            sheet.write_row(line, 0, row)
        sheet.write_formula("B2", "=#REF!", None, "#REF!")
    assert [(problem.cell, problem.value) for problem in read(file.getvalue()).problems] == [("B2", "#REF!")]


def test_a_name_spelt_two_ways_in_grids_is_asked_about():
    sheet = "Name,,2026-01-13\nMabel.,Wins,8\nMabel,Losses,4\nMabel,Buncos,1"
    assert ("A2", ["Mabel"]) in [(problem.cell, problem.suggestions) for problem in read(sheet).problems]


def test_rows_under_an_unreadable_date_do_not_join_the_evening_above():
    sheet = "Name,Wins,Losses,Buncos\n1/13/2026\nMabel,8,4,1\nFebuary 17\nSybil,7,5,1"
    assert [problem.cell for problem in read(sheet).problems] == ["A4"]


def test_numbered_rounds_are_headings_whatever_the_names_are_called():
    sheet = "Date,Lady,1,2,3,Buncos\n2026-01-13,Mabel,W,L,W,1"
    assert cards(sheet, column=["Lady:player"]) == [("2026-01-13", "Mabel", 2, 1)]


def test_headings_in_another_language_are_not_taken_for_players():
    sheet = "Date,Joueuse,Gagné,Perdu,Dés\n2026-01-13,Mabel,8,4,1\n2026-01-13,Sybil,4,8,0"
    columns = ["Joueuse:player", "Gagné:wins", "Perdu:losses", "Dés:buncos"]
    assert cards(sheet, column=columns)[0] == ("2026-01-13", "Mabel", 8, 4)
