"""What a workbook says twice counts once, and on its own day."""

from datetime import date

import pytest

from chalicelib.sheets.problems import Answers
from chalicelib.sheets.reading import read_sheet
from tests.support.sheets import workbook

NAMES = ["Ann", "Bea", "Cleo", "Dot"]
HEADINGS = ["Name", "Wins", "Losses", "Buncos"]
NIGHT = date(2026, 1, 13)
TABLES = [
    ["Date", "Round", "A1", "A2", "B1", "B2", "A points", "B points"],
    [NIGHT, 1, *NAMES, 21, 5],
    [NIGHT, 2, *NAMES, 21, 9],
]


def cards(*wins, rounds=18):
    return [[name, won, rounds - won, 0] for name, won in zip(NAMES, wins, strict=True)]


CARDS = cards(10, 8, 12, 6)
DATED = [["Date", *HEADINGS], *([NIGHT, *card] for card in CARDS)]


def read(tabs, **answers):
    reading = read_sheet(workbook(**tabs), Answers(**answers), today=date(2026, 12, 1))
    assert reading.problems == []
    return reading


def days(reading):
    return [str(entry.row.when.day) for entry in reading.cards]


def test_a_months_tab_that_repeats_a_dated_evening_counts_once():
    reading = read({"All": DATED, "Jan 2026": [HEADINGS, *cards(10, 8, 12, 7)]})
    assert days(reading) == ["2026-01-13"] * 4
    assert any("wins for Dot" in note for note in reading.notes)
    assert reading.accounted[-1].skipped.startswith("Counted already")


@pytest.mark.parametrize("tab", ["Sheet2", "Jan 2026"])
def test_the_sums_of_tables_are_left_out_whatever_their_tab_is_called(tab):
    reading = read({"Games": TABLES, tab: [HEADINGS, *cards(2, 2, 0, 0, rounds=2)]})
    assert (len(reading.tables), reading.cards) == (2, [])


def test_a_players_round_on_two_tabs_counts_once():
    rows = [["Date", "Round", "Name", "Partner", "Opponent 1", "Opponent 2", "Points"]]
    for seat in range(4):
        rows.append([NIGHT, 1, *(NAMES[seat ^ other] for other in range(4)), 21 if seat < 2 else 5])
    assert [table.points for table in read({"One": rows, "Two": rows}).tables] == [(21, 5)]


@pytest.mark.parametrize(
    ("late", "sent", "day"),
    [(1, "19:10", "2026-01-13"), (4, "8:10", "2026-01-13"), (4, "21:10", "2026-01-14")],
)
def test_stragglers_responses_count_for_the_evening_before(late, sent, day):
    rows = [["Timestamp", *HEADINGS], *(["1/13/2026 21:30:00", *card] for card in CARDS)]
    rows += [[f"1/14/2026 {sent}:00", name, 9, 9, 0] for name in ["Eve", "Fay", "Gwen", "Hope"][:late]]
    assert days(read({"Form": rows})) == ["2026-01-13"] * 4 + [day] * late


@pytest.mark.parametrize(
    ("months", "first_year", "meant"),
    [
        ("Nov Mar Jan", 2026, ["2026-11-01", "2026-03-01", "2026-01-01"]),
        ("Feb Jan Dec", 2025, ["2026-02-01", "2026-01-01", "2025-12-01"]),
        ("Nov Dec Jan", 2025, ["2025-11-01", "2025-12-01", "2026-01-01"]),
    ],
)
def test_months_may_run_from_the_newest_to_the_oldest(months, first_year, meant):
    tabs = {month: [HEADINGS, *CARDS] for month in months.split()}
    assert days(read(tabs, year=first_year))[::4] == meant


def test_a_block_of_totals_is_named_by_its_line():
    rows = [["Jan 13, 2026"], HEADINGS, *CARDS, ["Feb 10, 2026"], HEADINGS, *CARDS]
    rows += [["Season totals"], HEADINGS, *cards(20, 16, 24, 12, rounds=36)]
    assert read({"Scores": rows}).notes[0].startswith("The block from line 15 adds up")


def test_a_months_subtotal_in_a_grid_is_not_an_evening():
    rows = [["Wins", NIGHT, date(2026, 1, 27), "January"], ["Ann", 10, 7, 17], ["Bea", 8, 11, 19]]
    reading = read({"Wins": rows}, without=["losses", "buncos"])
    assert sorted(days(reading)) == ["2026-01-13"] * 2 + ["2026-01-27"] * 2


def test_money_won_is_not_wins():
    reading = read({"All": [["Date", *HEADINGS, "Won $"], *([NIGHT, *card, 20] for card in CARDS)]})
    assert [entry.card.wins for entry in reading.cards] == [10, 8, 12, 6]


def test_a_grids_own_total_that_differs_from_ours_is_named():
    rows = [["Wins", NIGHT, date(2026, 2, 10), "Total"], ["Ann", 10, 7, 18], ["Bea", 8, 11, 19]]
    notes = read({"Wins": rows}, without=["losses", "buncos"]).notes
    assert [note for note in notes if note.startswith("Your total")] == [
        "Your total of wins for Ann (cell D2) is 18, but the rows add up to 17."
    ]
