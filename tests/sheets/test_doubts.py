from datetime import date

import pytest

from chalicelib.core.errors import Impossible
from chalicelib.sheets.problems import Answers
from chalicelib.sheets.reading import read_sheet
from tests.support.sheets import CARDS, RESULTS, workbook

HEADER, *LINES = CARDS.splitlines(keepends=True)
MARCH = date(2026, 3, 14)
APRIL = CARDS.replace("03-14", "04-11")
NIGHT = CARDS.replace("date,", "").replace("2026-03-14,", "")
SUMS = "Name,Wins,Losses,Buncos\nRenée Dubois,30,18,6\nAnn Lee,25,24,0\nZoë Park,18,30,4\n"
YEAR = "Name,Nights,Wins,Losses,Buncos\nAnn,10,130,110,14\nBea,8,90,102,6\n"


def read(sheet, order=None, **answers):
    data = sheet.encode() if isinstance(sheet, str) else sheet
    return read_sheet(data, Answers(**answers), (), order, today=date(2026, 12, 1))


def book(**tabs):
    return workbook(**{name: [line.split(",") for line in text.splitlines()] for name, text in tabs.items()})


def asked(reading):
    return [(problem.kind, problem.sheet, problem.line) for problem in reading.problems]


def days(reading):
    assert reading.problems == []
    return [str(entry.row.when.day) for entry in reading.cards]


def noted(reading, *words):
    return any(all(word in note for word in words) for note in reading.notes)


def dated(*texts, heading="Date"):
    rows = [
        f"{text},{name},5,7,1\n" for text, name in zip(texts, ("Ann", "Bea", "Cleo", "Dot"), strict=False)
    ]
    return f"{heading},Name,Wins,Losses,Buncos\n" + "".join(rows)


def test_each_undated_tab_has_its_own_date():
    sheet = book(Ours=NIGHT, Theirs=NIGHT)
    assert asked(read(sheet)) == [("date", "Ours", 2), ("date", "Theirs", 2)]
    answered = read(sheet, date=MARCH, tab_date=["Theirs!2026-04-11"])
    assert days(answered) == ["2026-03-14"] * 4 + ["2026-04-11"] * 4


def test_a_card_on_two_tabs_counts_once_and_two_versions_are_a_question():
    assert [entry.card.wins for entry in read(book(All=CARDS, Copy=CARDS)).cards] == [15, 12, 12, 9]
    sheet = book(All=CARDS, Copy=CARDS.replace("15,9", "14,10"))
    assert asked(read(sheet)) == [("duplicate", "Copy", 2)]
    assert [read(sheet, skip=[skip]).cards[-1].card.wins for skip in ("All!2", "Copy!")] == [14, 9]


def test_a_table_on_two_tabs_counts_once():
    reading = read(book(All=RESULTS, Copy=RESULTS))
    assert (len(reading.tables), reading.problems) == (4, [])


def test_a_skipped_row_leaves_its_date_to_its_block():
    sheet = CARDS + "2026-04-11,Ann Lee,1,1,0\n,Zoë Park,1,1,0\n"
    assert days(read(sheet, skip=["6"]))[4:] == ["2026-04-11"]


def test_a_column_can_be_skipped():
    assert days(read("date,player,wins,won,losses,buncos\n2026-03-14,Ann,1,7,2,3\n", skip=["D"]))


@pytest.mark.parametrize("order", [None, "mdy"])
def test_one_odd_date_is_a_question_and_flips_no_other(order):
    sheet = dated("1/8/2026", "2/5/2026", "3/5/2026", "16/4/2026")
    assert asked(read(sheet, order)) == [("date_order", None, 5)]
    assert days(read(sheet, order, date_order="mdy")) == [
        "2026-01-08",
        "2026-02-05",
        "2026-03-05",
        "2026-04-16",
    ]


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (CARDS.replace("2026", "2062"), ("2062", "future")),
        (CARDS.replace("9,15", "15,9"), ("do not balance",)),
        (CARDS + ",YTD,50,48,6\n", ("wins", "50", "48")),
        (CARDS + "YTD,Ann Lee,13,12,0\n", ("Ann Lee", "13", "12")),
        (CARDS + "2026-03-14,Hazel,0,0,0\n", ("Hazel", "away")),
        (CARDS + "2026-03-14,Hazel,0.0E+00,0,0\n", ("Hazel", "away")),
        (CARDS + "2026-03-14,Hazel,Absent,,\n", ("Hazel", "away")),
    ],
)
def test_what_is_unlikely_or_left_out_is_a_note_by_name(sheet, words):
    reading = read(sheet)
    assert len(days(reading)) == 4
    assert noted(reading, *words)


def test_a_sound_sheet_has_no_notes():
    assert read(CARDS + ",Total,48,48,6\n").notes == []


def test_an_undated_block_after_a_total_is_one_question():
    sheet = CARDS + ",Total,48,48,6\n,Hazel,1,1,0\n,Iris,1,1,0\n"
    assert asked(read(sheet)) == [("cell", None, 7)]
    assert days(read(sheet, fix=["A7:2026-04-11"]))[4:] == ["2026-04-11"] * 2


def test_a_bye_is_one_question():
    sheet = "Player,Partner,Opp 1,Opp 2,Round,W/L\nAnn,Bea,Bye,Bye,1,W\nBea,Ann,Bye,Bye,1,W\n"
    assert asked(read(sheet, date=MARCH)) == [("empty_seat", None, 2)]
    assert read(sheet, date=MARCH, empty_seat=["Bye"]).tables[0].names == ["Ann", "Bea", "ghost", "ghost"]


def test_every_row_is_accounted_for():
    reading = read(CARDS + LINES[0] + ",Total,48,48,6\n", skip=["6"])
    assert [(each.first_line, each.rows, each.skipped) for each in reading.accounted] == [
        (1, 1, "A title or a heading"),
        (2, 4, None),
        (6, 1, "You skipped it"),
        (7, 1, "A total"),
    ]


@pytest.mark.parametrize("name", ["Leaderboard", "Sheet3"])
def test_a_summary_tab_is_left_out_and_checks_the_rest(name):
    reading = read(book(One=CARDS, Two=APRIL, **{name: SUMS}), date=MARCH)
    assert len(days(reading)) == 8
    assert [tab.read for tab in reading.tabs] == [True, True, False]
    assert noted(reading, "Ann Lee", "25", "24")


def test_a_team_is_no_player():
    sheet = "Date,Team Name,Wins,Losses,Buncos,Captain\n2026-03-14,Aces,1,1,0,Ann\n"
    assert asked(read(sheet)) == [("missing_column", None, 1)]
    assert read(sheet, column=["Captain:player"]).cards[0].name == "Ann"


def test_a_response_just_after_midnight_belongs_to_the_evening_before():
    sheet = dated("3/14/2026 22:10:00", "3/15/2026 0:20:00", "3/15/2026 12:05 AM", heading="Timestamp")
    assert days(read(sheet.replace("Wins", "How many rounds did you win?"))) == ["2026-03-14"] * 3


def test_a_month_alone_is_its_first_day_and_its_year_is_asked_once():
    assert days(read(dated("March 2026", "2026-04", heading="Month"))) == ["2026-03-01", "2026-04-01"]
    sheet = dated("Dec", "Jan", heading="Month")
    assert asked(read(sheet)) == [("year", None, 2)]
    assert days(read(sheet, year=2025)) == ["2025-12-01", "2026-01-01"]


def test_winners_and_losers_need_no_points_and_no_round():
    sheet = "Winner 1,Winner 2,Loser 1,Loser 2\nAnn,Bea,Cleo,Dot\nEve,Fay,Gwen,Hope\nAnn,Eve,Bea,Fay\n"
    tables = read(sheet, date=MARCH).tables
    assert [(each.place.round, each.table, each.winner) for each in tables] == [
        (1, 1, "a"),
        (1, 2, "a"),
        (2, 1, "a"),
    ]


def test_the_totals_of_a_year_are_never_a_night():
    assert asked(read(YEAR)) == [("year", None, 2)]
    for reading in (read(YEAR, year=2025), read(YEAR, date=date(2025, 12, 31)), read("Bunco 2025\n" + YEAR)):
        assert days(reading) == []
        found = [
            (int(each.period), each.name, each.evenings, each.counts["wins"]) for each in reading.year_totals
        ]
        assert found == [(2025, "Ann", 10, 130), (2025, "Bea", 8, 90)]


def test_the_totals_of_an_earlier_year_count_beside_the_evenings():
    reading = read(book(Cards=CARDS, **{"2024 totals": YEAR}), new_players="accept")
    assert (len(days(reading)), [each.period for each in reading.year_totals]) == (4, ["2024", "2024"])


def test_our_own_standings_are_read_only_as_a_given_year():
    sheet = "player,evenings,wins,losses,buncos,wins_rank\nAnn,2,20,28,1,1"
    with pytest.raises(Impossible, match="standings"):
        read(sheet, date=MARCH)
    assert read(sheet, year=2025).year_totals[0].evenings == 2
