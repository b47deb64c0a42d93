"""Whatever was read is checked before it is stored, and what was not understood can be shown."""

from collections import Counter
from random import Random
from urllib.parse import urlencode

import pytest

from chalicelib.service.backups.backup import read_backup
from chalicelib.sheets.grid import read_grids
from chalicelib.sheets.headers import BY_OUTCOME
from chalicelib.sheets.writing import to_xlsx
from chalicelib.store import kinds
from tests.support.service import ok, refused, words

FOUR = [("Ada Finch", 9, 3, 2), ("Bel Gray", 7, 5, 0), ("Cora Hale", 5, 7, 1), ("Di Innes", 3, 9, 0)]
WINS = {name: wins for name, wins, _, _ in FOUR}
YEAR = [(name, wins * 12, losses * 12, buncos * 5) for name, wins, losses, buncos in FOUR]
HEADINGS = ("Name", "Wins", "Losses", "Buncos")


def text(*rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()


def cards(*days, rows=FOUR):
    return text(("Date", *HEADINGS), *((day, *row) for day in days for row in rows))


@pytest.fixture
def club(laptop):
    club = laptop.new_club(names=[])
    ok(club.put("/seasons/last", {"name": "Last season", "start": "2024-09-01", "end": "2025-05-31"}), 201)
    return club


def send(club, sheet, **answers):
    return club.post("/imports?" + urlencode(answers, doseq=True), sheet)


def question(club, sheet, **answers):
    (problem,) = refused(send(club, sheet, **answers), 422)["problems"]
    return problem


def answering(club, sheet, choice, **answers):
    return ok(send(club, sheet, corrected=f"{question(club, sheet, **answers)['value']}:{choice}", **answers))


@pytest.mark.parametrize("days", [("2026-01-13", "2026-01-14"), ("2026-01-13", "January 2026")])
def test_a_night_that_is_in_the_file_twice_is_asked_about(club, days):
    other = [(name, wins + (days[1][0] == "J"), losses, buncos) for name, wins, losses, buncos in FOUR]
    answering(club, cards(days[0]) + cards(days[1], rows=other).partition(b"\n")[2], "skip")
    assert club.totals(period="2026") == WINS


@pytest.mark.parametrize(
    "again",
    [
        cards("2026-01-14"),
        cards("2026-01-20", rows=[*FOUR[:3], ("Di Innes", 4, 8, 0)]),
        text(("Name", "Jan 2026 wins", "Jan 2026 losses", "Jan 2026 buncos"), *((n, 6, 6, 0) for n in WINS)),
    ],
)
def test_a_night_that_the_club_has_is_asked_about(club, again):
    ok(send(club, cards("2026-01-13")))
    answering(club, again, "skip")
    assert club.totals(period="2026") == WINS


def test_nights_of_a_year_that_is_kept_as_totals_are_asked_about_once(club):
    ok(send(club, text(HEADINGS, *YEAR), period="2023"))
    answering(club, cards("2023-01-10", "2023-02-14"), "skip")
    assert club.totals(period="2023")["Ada Finch"] == 108


def test_an_id_that_a_spreadsheet_has_made_a_date_does_not_double_its_night(club):
    club.add(*WINS)
    club.evening("3-9", "2026-03-10")
    club.card("Ada Finch", 9, 3, evening="3-9")
    respelt = club.get("/exports/2026/cards.csv").data.replace(b",3-9,", b",9-Mar,")
    assert question(club, respelt)["suggestions"][0] == "3-9"


@pytest.mark.parametrize(
    "footer", [("Most", 9, 9, 2), ("Tops", 9, 9, 2), ("Thanks all", "see you", "soon", "")]
)
def test_a_footer_on_every_tab_is_one_question(club, footer):
    tabs = {f"2026-{month:02}-10": [HEADINGS, *FOUR, footer] for month in range(1, 7)}
    answering(club, to_xlsx("Scores", tabs), "skip")
    assert club.totals(period="2026") == {name: 6 * wins for name, wins in WINS.items()}


def test_a_figure_that_is_far_out_of_line_is_asked_about(club):
    sheet = text(HEADINGS, *YEAR[:3], ("Di Innes", 3600, 108, 0))
    assert question(club, sheet, period="2023")["cell"] == "B5"
    ok(send(club, sheet, period="2023", fix="B5:36"))
    assert club.totals(period="2023")["Di Innes"] == 36


def test_a_remark_about_subbing_is_no_part_of_her_name(club):
    ok(send(club, cards("2026-01-13", rows=[("Nan (sub for Joy)", 6, 6, 0)])))
    ok(send(club, cards("2026-02-10", rows=[("Nan - sub for Lou", 5, 7, 0)])))
    assert [(each["name"], each["status"]) for each in ok(club.get("/players"))["players"]] == [
        ("Nan", "sub")
    ]


def test_a_new_name_with_an_accent_outside_unicode_is_shown_once(club):
    sheet = "Date,Name,Wins,Losses,Buncos\n2026-01-13,Bożena Wójcik,8,4,2\n".encode("cp1250")
    asked = question(club, sheet)
    ok(send(club, sheet, encoding=asked["suggestions"][asked["labels"].index("Bożena Wójcik")]))
    assert club.totals(period="2026") == {"Bożena Wójcik": 8}


SETS = {
    "down": text(
        ("Bunco January 13 2026",),
        ("Name", "Set", *range(1, 7), "Buncos"),
        ("Ada", 1, *"WWWWLL", 0),
        ("", 2, *"WWWWWL", 0),
    ),
    "across": text(
        ("Date", "Name", "Set 1 wins", "Set 1 losses", "Set 2 wins", "Set 2 losses", "Buncos"),
        ("2026-01-13", "Ada", 4, 2, 5, 1, 0),
    ),
    "no year": text(("Date", *HEADINGS), ("13-Jan", "Ada", 9, 3, 0)),
}


@pytest.mark.parametrize("shape", SETS)
def test_sets_add_up_to_a_card(club, shape):
    ok(send(club, SETS[shape], year=2026))
    assert (club.totals(period="2026-01"), club.totals("losses", "2026-01")) == ({"Ada": 9}, {"Ada": 3})


LATER = [(name, wins + 1, losses, buncos) for name, wins, losses, buncos in YEAR]


@pytest.mark.parametrize(
    "sheet",
    [
        text(("Bunco 2023",), HEADINGS, *YEAR, (), ("Bunco 2024-25",), HEADINGS, *LATER),
        text(
            ("", 2023, "", "", "2024-25"),
            (*HEADINGS, *HEADINGS[1:]),
            *((*a, *b[1:]) for a, b in zip(YEAR, LATER, strict=True)),
        ),
    ],
    ids=["stacked", "side by side"],
)
def test_totals_belong_to_years_and_seasons_and_travel_through_our_export(club, laptop, sheet):
    undo = ok(send(club, sheet))["id"]
    assert [club.totals(period=each).get("Ada Finch") for each in ("2023", "last", "2025")] == [
        108,
        109,
        None,
    ]
    assert ok(club.get("/records"))["players"][0]["wins"] == 217
    other = laptop.new_club("other", names=[])
    ok(other.put("/seasons/last", {"name": "Last season", "start": "2024-09-01", "end": "2025-05-31"}), 201)
    for period in ("2023", "last"):
        ok(send(other, club.get(f"/exports/{period}/league.xlsx").data))
        assert other.totals(period=period) == club.totals(period=period)
    assert read_backup(club.get("/backup").data).of_kind(kinds.YEAR_TOTALS).keys() == {"2023", "2025.last"}
    ok(club.call("DELETE", f"/imports/{undo}"))
    assert club.totals(period="last") == {}


def test_a_club_that_keeps_only_totals_sees_them(club):
    ok(send(club, text(("2023 totals",), HEADINGS, *((name, 30, 24, 1) for name in WINS))))
    assert len(club.standings("2023")["best_win_rate"]) == 4
    assert "Ada Finch" in club.page().text
    assert "0 nights" not in words(club.page("/standings/2023").text)


def test_without_losses_no_win_rate_is_shown(club):
    ok(send(club, text(("Name", "Wins", "Buncos"), ("Ada", 90, 2)), period="2023", without="losses"))
    assert "100" not in words(club.page("/standings/2023").text)


def test_each_years_summary_is_held_against_its_own_year(club):
    tabs = {f"{year}-0{month}-10": [HEADINGS, *FOUR] for year in (2024, 2026) for month in (1, 2)}
    twice = [(name, 2 * wins, 2 * losses, 2 * buncos) for name, wins, losses, buncos in FOUR]
    tabs |= {f"Totals {year}": [HEADINGS, *twice] for year in (2024, 2026)}
    assert [note for note in ok(send(club, to_xlsx("Scores", tabs)))["notes"] if "Your total" in note] == []


def test_day_or_month_is_asked_only_once(club):
    ok(send(club, cards("03/04/2026"), date_order="dmy"))
    assert ok(send(club, cards("05/06/2026", rows=FOUR[:1])))["first_date"] == "2026-06-05"


def point(club, sheet, edits):
    shown = club.form("/import", "Preview").fill({"file": sheet}).press("Preview")
    assert "Show me where things are" in shown.text
    preview = club.form("/import", "Read it this way", shown).fill(edits).press("Read it this way")
    assert words(preview.text).index("Import Nothing is saved yet") < 250
    club.form("/import", "Import", preview).press("Import")


def test_she_points_at_the_pair_that_won_and_at_another_night(club):
    sheet = text(("Ours", "", "Theirs", ""), tuple(WINS), ("Di Innes", "Ada Finch", "Bel Gray", "Cora Hale"))
    columns = dict(zip(("column:A", "column:B", "column:C", "column:D"), BY_OUTCOME, strict=True))
    nights = {"night_date:%210": "2026-01-13", "night_row:%211": "3", "night_date:%211": "2026-02-10"}
    point(club, sheet, columns | nights | {"first_row:": "2"})
    assert [club.totals(period=month)["Di Innes"] for month in ("2026-01", "2026-02")] == [0, 1]


def test_she_points_at_the_cells_of_a_card_on_each_tab(club):
    tabs = {
        name: [("Card", ""), (name, "2026-01-13"), ("Up", wins), ("Down", losses), ("Threes", buncos)]
        for name, wins, losses, buncos in FOUR
    }
    cells = {"player": "A2", "date": "B2", "wins": "B3", "losses": "B4", "buncos": "B5"}
    point(club, to_xlsx("Cards", tabs), {f"cell:{field}": cell for field, cell in cells.items()})
    assert club.totals(period="2026") == WINS


def test_the_workbook_to_fill_has_the_roster(club):
    club.add("Ada")
    (grid,) = read_grids(club.page("/import/scores.xlsx").data)
    assert [cells[1] for _, cells in grid.lines] == ["Player", "Ada"]


def any_league(dice, shape):
    """Rows for three nights or years of eight players, and everyone's wins."""
    names, rows, wins = [*WINS, "Etta Jory", "Flo Kemp", "Gail Lund", "Hana Moss"], [], Counter()
    for night in range(1, 4):
        day, won = f"2026-0{night}-10", Counter()
        for number in range(1, 7):
            seats = dice.sample(names, 8)
            for table in (1, 2):
                four = seats[4 * table - 4 : 4 * table]
                won.update(four[:2])
                rows += [(day, number, table, *four, 21, dice.randint(0, 20))] * (shape == "tables")
        times, when = (40, 2020 + night) if shape == "totals" else (1, day)
        if shape != "tables":
            rows += [
                (when, name, won[name] * times, (6 - won[name]) * times, dice.randint(0, 1)) for name in names
            ]
        wins.update({name: won[name] * times for name in names})
    tables = ("Date", "Round", "Table", "A1", "A2", "B1", "B2", "A points", "B points")
    return [
        tables if shape == "tables" else ("Year" if shape == "totals" else "Date", *HEADINGS),
        *rows,
    ], wins


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("planted", ["nothing", "a doubled night", "a footer", "a slip"])
@pytest.mark.parametrize("shape", ["cards", "tables", "totals"])
def test_any_league_is_read_rightly_and_whatever_is_planted_is_asked_about(club, shape, planted, seed):
    rows, wins = any_league(Random(seed), shape)
    first = [row for row in rows if row[0] == rows[1][0]]
    extra = {
        "nothing": [],
        "a doubled night": [(2019 if shape == "totals" else "2026-01-11", *row[1:]) for row in first],
        "a footer": [
            (rows[-1][0], "Best", "of", "all", "see you", 1, 1, 1, 1)[: len(rows[0])]
            if shape == "tables"
            else (rows[-1][0], "Best", 5, 5, 1)
        ],
        "a slip": [
            (rows[-1][0], 6, 3, "Iris", "Jo", "Kay", "Liv", 21000, 3)
            if shape == "tables"
            else (rows[-1][0], "Iris", rows[-1][2] * 10 + 999 * (shape == "totals") + 33, 3, 0)
        ],
    }[planted]
    sheet, answers = text(*rows, *extra), {}
    if extra:
        problems = refused(send(club, sheet), 422)["problems"]
        answers["corrected"] = [f"{each['value']}:skip" for each in problems if each["kind"] == "corrected"]
        answers["skip"] = [f"!{each['line']}" for each in problems if each["kind"] != "corrected"]
    ok(send(club, sheet, **answers))
    club.service.settle()
    assert {each["name"]: each["wins"] for each in ok(club.get("/records"))["players"]} == wins


def test_a_total_among_her_sets_is_no_set(club):
    sets = [("2026-01-13", "Ada", *each, 0) for each in ((1, 4, 2), (2, 3, 3), ("Total", 7, 5))]
    ok(send(club, text(("Date", "Name", "Set", *HEADINGS[1:]), *sets)))
    assert club.totals(period="2026") == {"Ada": 7}


def test_a_night_after_its_month_is_asked_about(club):
    ok(send(club, cards("January 2026", rows=[(*row[:3], 0) for row in FOUR])))
    answering(club, cards("2026-01-13"), "skip")
    assert club.totals(period="2026") == WINS


def test_tables_that_a_nights_cards_have_told_are_asked_about(club):
    wins = {"Ada": 2, "Bel": 2, "Cora": 1, "Di": 1}
    ok(send(club, cards("2026-01-13", rows=[(name, won, 3 - won, 0) for name, won in wins.items()])))
    rounds = [("2026-01-14", number, *wins, winner) for number, winner in enumerate("aab", 1)]
    answering(club, text(("date", "round", "a1", "a2", "b1", "b2", "winner"), *rounds), "skip")
    assert club.totals(period="2026") == wins


OTHER_YEAR = [(name, wins + 5, losses - 5, buncos) for name, wins, losses, buncos in YEAR]
BOTH_YEARS = [
    (a[0], *map(sum, zip(a[1:], b[1:], strict=True))) for a, b in zip(YEAR, OTHER_YEAR, strict=True)
]


@pytest.mark.parametrize(
    "tabs",
    [
        {"2022": YEAR, "2023": OTHER_YEAR, "Overall 2024": BOTH_YEARS},
        {"2022": YEAR, "2023": YEAR},
        {"2025 totals": YEAR, "Last season totals": OTHER_YEAR},
    ],
)
def test_totals_that_other_totals_hold_are_asked_about(club, tabs):
    workbook = to_xlsx("Scores", {name: [HEADINGS, *rows] for name, rows in tabs.items()})
    assert "were left out" in " ".join(answering(club, workbook, "skip")["notes"])


def test_a_season_that_holds_totals_cannot_be_deleted(club):
    ok(send(club, text(HEADINGS, *YEAR), period="last"))
    assert "holds imported totals" in refused(club.call("DELETE", "/seasons/last"), 422)["detail"]


@pytest.mark.parametrize(
    "name", ["Median", "Night's best", "Winner: Ada", "Last month", "Table 1", "Joy's sub"]
)
def test_a_summary_or_a_placeholder_is_asked_about(club, name):
    answering(club, cards("2026-01-13", rows=[*FOUR, (name, 6, 6, 0)]), "skip")
    assert club.totals(period="2026") == WINS


def test_pointing_needs_no_first_row(club):
    sheet = b"Us,,Them,\nAnn,Bea,Cleo,Eve\nEve,Ann,Bea,Cleo\n"
    columns = ["A:winner_1", "B:winner_2", "C:loser_1", "D:loser_2"]
    ok(send(club, sheet, column=columns, night=["1:2026-01-13", "3:2026-02-10"], without="buncos"))
    assert club.totals(period="2026-01") == {"Ann": 1, "Bea": 1, "Cleo": 0, "Eve": 0}
    assert club.totals(period="2026")["Ann"] == 2
