import io
import zipfile
from datetime import date, datetime

import pytest

from chalicelib.core.errors import Impossible, TooLarge
from chalicelib.core.names import match_key
from chalicelib.sheets.problems import Answers
from chalicelib.sheets.reading import read_sheet
from tests.support.sheets import CARDS, RESULTS, SLIPS, workbook

DAY = date(2026, 3, 14)
HEADER, *LINES = CARDS.splitlines(keepends=True)
BODY = "".join(LINES)
EXPECTED = [
    (DAY, "renée dubois", 15, 9, 3),
    (DAY, "mary-jo o'hara", 12, 12, 1),
    (DAY, "ann lee", 12, 12, 0),
    (DAY, "zoë park", 9, 15, 2),
]


def read(sheet, roster=(), **answers):
    return read_sheet(sheet.encode() if isinstance(sheet, str) else sheet, Answers(**answers), roster)


def cards(sheet, **answers):
    reading = read(sheet, **answers)
    assert reading.problems == []
    return [
        (c.row.when.day, match_key(c.name), c.card.wins, c.card.losses, c.card.buncos) for c in reading.cards
    ]


def problems(sheet, **answers):
    return sorted((p.line, p.kind, p.suggestions[:1]) for p in read(sheet, **answers).problems)


SAVED_AS = {
    **{
        name: CARDS.encode(name)
        for name in ("utf-8-sig", "cp1252", "mac_roman", "cp850", "utf-16", "utf-16-be", "utf-32")
    },
    **{f"separator {each!r}": CARDS.replace(",", each) for each in (";", "\t", "|", ", ")},
    **{f"line end {each!r}": CARDS.replace("\n", each) for each in ("\r\n", "\r", "\n\n", "\n,,,,\n")},
    **{
        f"date {each}": CARDS.replace("2026-03-14", f'"{each}"')
        for each in (
            *(
                "3/14/2026",
                "14.03.2026",
                "14/3/26",
                "2026/3/14",
                "20260314",
                "46095",
                "March 14, 2026",
                "14-Mar-26",
            ),
            *("Sat, 14th March 2026", "2026-03-14T19:30:00+01:00", "3/14/2026 7:00 PM", "Saturday 3/14/2026"),
        )
    },
    "declared separator": "sep=;\n" + CARDS.replace(",", ";"),
    "title": "Maple Street Bunco, spring\nScores\n\n" + CARDS,
    "totals row": CARDS + ",Total,48,48,6\n",
    "totals row labelled first": CARDS + "Totals:,,48,48,6\n",
    "totals row with no label": CARDS + ",,48,48,6\n",
    "totals row in other words": CARDS + ",March total (4),48,48,6\n",
    "footer with a number": CARDS + ",12 players tonight,,,\n",
    "dashes for an absent player": CARDS + "2026-03-14,Hazel,-,-,-\n",
    "numbered ghost": CARDS + "2026-03-14,Ghost 1,12,12,0\n",
    "footer": CARDS + "Next time at Ann's\n",
    "absent player": CARDS + "2026-03-14,Hazel,,,\n",
    "repeated header": HEADER + LINES[0] + HEADER + "".join(LINES[1:]),
    "other words": "Game Night,Player Name,# of Wins,Rounds Lost,Total Bunkos\n" + BODY,
    "letters": "DATE,NAME,W,L,B\n" + BODY,
    "date on the first row": HEADER + LINES[0] + "".join(LINES[1:]).replace("2026-03-14", ""),
    "date as a heading": HEADER + "2026-03-14,,,,\n" + BODY.replace("2026-03-14", ""),
    "decimals": CARDS.replace(",12,", ",12.0,").replace(",15,", ',"15,00",'),
    "exponents and wide digits": CARDS.replace(",12,", ",1.2E+01,").replace(",15,", ",\uff11\uff15,"),
    "dash for none": CARDS.replace(",0\n", ",-\n"),
    "odd names": CARDS.replace("Ann Lee", " Ann\u00a0 Lee ").replace("'", "’").replace("ë", "e\u0308"),
    "reordered with extras": "".join(
        ",".join([*line.split(",")[::-1], "cake"]) + "\n" for line in CARDS.splitlines()
    ),
    "first and last names": "date,first name,last name,wins,losses,buncos\n" + BODY.replace(" ", ","),
    "xlsx": workbook(
        Phones=[["Name", "Phone"], ["Ann", 1]],
        Scores=[
            ["Spring"],
            [],
            HEADER.strip().split(","),
            *([datetime(2026, 3, 14, 19), *row[1:]] for row in EXPECTED),
        ],
    ),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(form):
    if form in ("cp1252", "mac_roman", "cp850"):
        (asked,) = read(SAVED_AS[form]).problems
        (right,) = [
            each
            for each, names in zip(asked.suggestions, asked.labels, strict=True)
            if "Renée" in names and "Zoë" in names
        ]
        assert cards(SAVED_AS[form], encoding=right) == EXPECTED
    else:
        assert cards(SAVED_AS[form]) == EXPECTED


def test_day_or_month_first_is_asked_once():
    sheet = CARDS.replace("2026-03-14", "03/04/2026")
    assert problems(sheet) == [(2, "date_order", ["mdy"])]
    assert [cards(sheet, date_order=order)[0][0] for order in ("mdy", "dmy")] == [
        date(2026, 3, 4),
        date(2026, 4, 3),
    ]


def test_another_date_in_the_sheet_settles_the_order():
    assert cards(HEADER + "03/04/2026,Ann,1,1,0\n25/04/2026,Ann,1,1,0\n")[0][0] == date(2026, 4, 3)


@pytest.mark.parametrize("day", ["March 14", "3/14", "2026-02-30", "soon"])
def test_part_of_a_date_is_never_filled_in(day):
    assert problems(HEADER + f"{day},Ann,1,1,0\n") == [(2, "year" if day.endswith("14") else "cell", [])]


def test_half_a_date_as_a_heading_is_not_the_evening_above():
    assert problems(CARDS + "April 11,,,,\n,Hazel,1,1,0\n") == [(7, "year", [])]


def test_a_column_that_could_be_two_things_is_asked():
    sheet = "date,player,wins,losses,buncos,Total\n2026-03-14,Ann,1,2,3,40\n"
    assert problems(sheet) == [(1, "column", ["points"])]
    assert [read(sheet, column=[each]).cards[0].card.points for each in ("total:points", "F:ignore")] == [
        40,
        0,
    ]


def test_two_columns_for_one_thing_are_asked():
    sheet = "date,player,wins,won,losses,buncos\n2026-03-14,Ann,1,7,2,3\n"
    assert problems(sheet) == [(1, "column", ["wins"])] * 2
    assert cards(sheet, column=["won:wins"])[0][2] == 7


def test_a_missing_column_is_not_taken_for_zeros():
    sheet = CARDS.replace("buncos", "Bncs")
    assert problems(sheet) == [(1, "missing_column", [])]
    assert cards(sheet, column=["Bncs:buncos"]) == EXPECTED
    assert cards(sheet, without=["buncos"])[0][-1] == 0


def test_every_problem_is_listed_at_once():
    sheet = (
        HEADER
        + "2026-03-14,Ann,x,-1,0\n2026-03-14,,1,1,0\n2026-03-14,Bea,1.5,1,0\n2026-03-14,Lee, Cy,1,1,0\n"
    )
    assert sorted(p.cell or "row" for p in read(sheet).problems) == ["B3", "C2", "C4", "C5", "D2", "row"]


def test_a_second_card_is_a_problem_unless_it_is_for_another_game():
    assert problems(HEADER + LINES[0] + LINES[0]) == [(3, "cell", [])]
    assert cards("game," + HEADER + "1," + LINES[0] + "2," + LINES[0])[0][2:] == (30, 18, 6)


def test_slips_are_named_by_line_with_their_fix():
    assert problems(SLIPS, date=DAY) == [
        (4, "name", ["Mabel"]),
        (7, "cell", ["Sybil"]),
        (8, "name", ["Sybil"]),
    ]
    mended = read(
        SLIPS, date=DAY, same=["Mab::Mabel", "Syybil::Sybil"], fix=["D7:Sybil"], column=["Loners:buncos"]
    )
    assert mended.problems == []
    assert [(entry.names, entry.points, entry.buncos) for entry in mended.tables] == [
        (["Mabel", "Sybil", "Hilda", "Nora"], (21, 9), [1, 0, 0, 0]),
        (["Mabel", "Hilda", "Nora", "Sybil"], (22, 5), [0, 0, 0, 0]),
    ]


def test_accepting_new_names_cannot_seat_a_typo():
    assert [line for line, *_ in problems(SLIPS, date=DAY, new_players="accept")] == [4, 7, 8]


def test_partners_must_agree_on_their_points():
    sheet = "".join(SLIPS.splitlines(keepends=True)[:5]).replace("Mab,", "Mabel,").replace("2,21,0", "2,12,0")
    assert problems(sheet, date=DAY) == [(3, "cell", ["21"])]


def test_a_row_for_each_player_may_give_wins_and_ghosts():
    sheet = "Player,Partner,Opp 1,Opp 2,Round,W/L\nAnn,Ghost,Bea,Cleo,1,L\nBea,Cleo,Ann,ghost,1,W\nCleo,Bea,Ann,Ghost,1,w\n"
    (entry,) = read(sheet, date=DAY).tables
    assert (entry.names, entry.winner) == (["Ann", "ghost", "Bea", "Cleo"], "b")


def test_alike_names_that_played_at_once_are_two_people_unless_one_is_known():
    sheet = HEADER + "2026-03-14,Ann Lee,1,1,0\n2026-03-14,Anne Lee,1,1,0\n"
    assert problems(sheet) == []
    assert problems(sheet, roster=["Ann Lee"]) == [(3, "name", ["Ann Lee"])]
    assert problems(sheet, roster=["Ann Lee"], new_player=["Anne Lee"]) == []


def test_tables_are_numbered_in_order_when_the_sheet_does_not():
    sheet = "\n".join(",".join(line.split(",")[2:3] + line.split(",")[4:]) for line in RESULTS.splitlines())
    assert [(entry.place, entry.table) for entry in read(sheet, date=DAY).tables] == [
        ((1, r), t) for r in (1, 2) for t in (1, 2)
    ]


def zipped(size):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("content.xml", bytes(size))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "refusal", "words"),
    [
        (lambda: b"", Impossible, "empty"),
        (lambda: b"%PDF-1.7", Impossible, "not a spreadsheet"),
        (lambda: zipped(10), Impossible, "cannot be read"),
        (lambda: CARDS.replace("Ann", '"Ann'), Impossible, "Line 4 has a quotation mark"),
        (lambda: "player,wins,losses,buncos,wins_rank\nAnn,1,1,1,1", Impossible, "standings"),
        (lambda: b"x" * (4 * 2**20 + 1), TooLarge, "4 MB"),
        (lambda: HEADER + LINES[0] * 20_001, TooLarge, "20,000 rows"),
        (lambda: zipped(130 << 20), TooLarge, "unpacks"),
        (lambda: workbook(Far={0: ["a"], 1_000_000: [*[None] * 16_000, "z"]}), TooLarge, "unpacks"),
    ],
)
def test_what_is_no_sheet_or_too_large_is_refused(make, refusal, words):
    with pytest.raises(refusal, match=words):
        read(make())
