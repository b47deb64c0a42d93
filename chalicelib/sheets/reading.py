"""A file in; results, cards and every problem out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, date, tzinfo

from chalicelib.club.club import DateOrder
from chalicelib.core.errors import Impossible, TooLarge
from chalicelib.core.model import Model
from chalicelib.sheets.accounts import Accounted, TabOutline
from chalicelib.sheets.columns import Header, read_header
from chalicelib.sheets.entries import CardEntry, TableEntry, YearEntry, card_entries, table_entries
from chalicelib.sheets.grid import MAX_ROWS, TOO_MANY_ROWS, read_grids
from chalicelib.sheets.headers import Layout, is_standings
from chalicelib.sheets.people import match_names
from chalicelib.sheets.player_rounds import player_round_entries
from chalicelib.sheets.problems import Answers, Column, Problem
from chalicelib.sheets.rows import NAME_FIELDS, Row, read_rows
from chalicelib.sheets.shapes.reshape import reshape
from chalicelib.sheets.when import date_rows

STANDINGS = "holds standings, which are totals and not evenings"


class SheetOutline(Model):
    name: str | None
    layout: Layout
    columns: list[Column]


@dataclass
class Reading:
    sheets: list[SheetOutline] = field(default_factory=list)
    rows: int = 0
    tables: list[TableEntry] = field(default_factory=list)
    cards: list[CardEntry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    year_totals: list[YearEntry] = field(default_factory=list)
    accounted: list[Accounted] = field(default_factory=list)
    tabs: list[TabOutline] = field(default_factory=list)


def read_sheet(
    data: bytes,
    answers: Answers,
    roster: Iterable[str] = (),
    order: DateOrder | None = None,
    zone: tzinfo = UTC,
) -> Reading:
    reading = Reading()
    fixes = {cell: text for cell, _, text in (fix.partition(":") for fix in answers.fix)}
    rows: list[Row] = []
    for header in _headers(data, answers, reading.notes):
        reading.sheets.append(
            SheetOutline(name=header.grid.name, layout=header.layout, columns=header.columns)
        )
        reading.problems += header.problems
        if header.layout != "cards" and header.places().keys().isdisjoint(("buncos", "a1_buncos")):
            reading.notes.append("No column is read as buncos. If one holds them, say which.")
        if not any(problem.kind == "missing_column" for problem in header.problems):
            rows += _without_sums(list(read_rows(header, fixes, reading.notes)))
    reading.rows = len(rows)
    if reading.rows > MAX_ROWS:
        raise TooLarge(TOO_MANY_ROWS)
    reading.problems += date_rows(rows, answers, order, zone) + match_names(rows, roster, answers)
    reading.tables = table_entries(_of("results", rows)) + player_round_entries(_of("player_rounds", rows))
    reading.cards = card_entries(_of("cards", rows))
    reading.problems += [problem for row in rows for problem in row.problems]
    # A sheet that only lacks its one date is still judged, so that its other problems are listed too.
    reading.tables = [entry for entry in reading.tables if _has_its_evening(entry.row)]
    reading.cards = [entry for entry in reading.cards if _has_its_evening(entry.row)]
    return reading


def _has_its_evening(row: Row) -> bool:
    return row.when.day != date.min or "date" not in row.cells


def _headers(data: bytes, answers: Answers, notes: list[str]) -> list[Header]:
    found = [read_header(grid, answers) for grid in reshape(read_grids(data), answers)]
    if not found:
        raise Impossible("This sheet is empty.")
    totals = [header for header in found if is_standings([column.header for column in header.columns])]
    wanted = [header for header in found if header not in totals]
    if not wanted:
        raise Impossible(f"This sheet {STANDINGS}. Import results.csv and cards.csv, or league.xlsx.")
    # A workbook may also hold a phone list or a rota.
    wanted = [
        header for header in wanted if len(header.places().keys() - {"date", "last_name"}) > 1
    ] or wanted[:1]
    notes += [
        f"The sheet “{h.grid.name}” {STANDINGS if h in totals else 'has no scores'}; it was left out."
        for h in found
        if h not in wanted
    ]
    return wanted


def _without_sums(rows: list[Row]) -> list[Row]:
    """A last row with no name, whose numbers are the sums of those above, is a totals row with no label."""
    if not rows or any(rows[-1].has(name) for name in NAME_FIELDS):
        return rows
    sums = [name for name in ("wins", "losses", "points", "a_points", "b_points") if rows[-1].has(name)]
    columns = [[Row(row.header, row.line, row.cells).number(name, 10**9) for row in rows] for name in sums]
    return rows[:-1] if sums and all(sum(column[:-1]) == column[-1] for column in columns) else rows


def _of(layout: Layout, rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.header.layout == layout]
