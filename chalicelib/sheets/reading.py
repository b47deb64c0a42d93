"""A file in; results, cards and every problem out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, tzinfo

from chalicelib.club.club import DateOrder
from chalicelib.club.periods import Period
from chalicelib.core.errors import Impossible, TooLarge
from chalicelib.sheets import checks, sums
from chalicelib.sheets.accounts import Accounted, Ledger, SheetOutline, TabOutline, without_skipped
from chalicelib.sheets.body import Body
from chalicelib.sheets.columns import Header
from chalicelib.sheets.entries import (
    CardEntry,
    TableEntry,
    YearEntry,
    card_entries,
    number_rounds,
    player_round_entries,
    table_entries,
)
from chalicelib.sheets.grid import MAX_ROWS, TOO_MANY_ROWS, read_grids
from chalicelib.sheets.headers import Layout
from chalicelib.sheets.people import empty_the_seats, match_names
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.repeats import (
    each_card_once,
    each_round_once,
    each_table_once,
    leave_out_restated_months,
)
from chalicelib.sheets.rows import Asking, Row
from chalicelib.sheets.shapes.reshape import reshape
from chalicelib.sheets.totals import (
    SortedTabs,
    Tabs,
    period_of,
    sort_tabs,
    unlikely_cards,
    unlikely_dates,
    with_scores,
    year_entries,
)
from chalicelib.sheets.when import Dating

_HOW: dict[Layout, str] = {
    "cards": "A card for each player and night",
    "results": "A result for each table",
    "player_rounds": "A row for each player and round",
}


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

    def drop_skipped(self) -> None:
        self.tables = [entry for entry in self.tables if not entry.row.skipped]
        self.cards = [entry for entry in self.cards if not entry.row.skipped]
        self.year_totals = [entry for entry in self.year_totals if not entry.row.skipped]


def read_sheet(
    data: bytes,
    answers: Answers,
    roster: Iterable[str] = (),
    order: DateOrder | None = None,
    zone: tzinfo = UTC,
    today: date | None = None,
    seasons: Sequence[Period] = (),
) -> Reading:
    grids = as_saved = read_grids(data, answers.encoding)
    if not grids:
        raise Impossible("This sheet is empty.")
    reading, ledger = Reading(), Ledger(grids)
    grids = reshape(without_skipped(grids, answers, ledger), answers)
    for grid in grids:
        reading.problems += grid.problems
        reading.notes += grid.notes
        for left_out in grid.left_out:
            ledger.skip_file_line(*left_out)
    bodies = _bodies(reading, with_scores(grids, answers, ledger, reading.notes), answers, ledger)
    tabs = sort_tabs({header: body.rows for header, body in bodies.items()}, answers, seasons)
    reading.notes += leave_out_restated_months(tabs.evenings)
    rows = [row for row in _rows(tabs.evenings) if not row.skipped]
    totals = _rows(tabs.years)
    reading.rows = len(rows) + len(totals)
    dating = Dating(rows, answers, order, zone)
    reading.problems += dating.questions.values()
    reading.problems += empty_the_seats(rows, roster, answers)
    reading.problems += match_names(rows + totals, roster, answers)
    _read_evenings(reading, rows)
    reading.year_totals, questions = year_entries(totals, answers, seasons)
    reading.problems += questions + checks.garbled_names(as_saved[0], rows + totals, set(roster))
    _check(reading, rows + totals, answers, set(roster))
    reading.problems += [problem for row in rows + totals for problem in row.problems]
    doubts = unlikely_dates(rows, today or datetime.now(zone).date()) + unlikely_cards(reading.cards)
    differing = _differing_totals(reading, tabs, bodies, lambda row: period_of(row, answers, ()))
    reading.notes = [*differing, *doubts, *dating.notes, *reading.notes]
    _account(reading, tabs, ledger)
    return reading


def _bodies(reading: Reading, headers: list[Header], answers: Answers, ledger: Ledger) -> dict[Header, Body]:
    fixes = {cell: text for cell, _, text in (fix.partition(":") for fix in answers.fix)}
    bodies = {}
    for header in headers:
        reading.sheets.append(
            SheetOutline(name=header.grid.name, layout=header.layout, columns=header.columns)
        )
        reading.problems += header.problems
        if header.layout != "cards" and header.places().keys().isdisjoint(("buncos", "a1_buncos")):
            reading.notes.append("No column is read as buncos. If one holds them, say which.")
        if header.lacks_a_column:
            ledger.skip_tab(header.grid, "A column is missing")
        else:
            bodies[header] = Body(header, fixes, ledger)
            reading.notes += bodies[header].notes
    if sum(len(body.rows) for body in bodies.values()) > MAX_ROWS:
        raise TooLarge(TOO_MANY_ROWS)
    return bodies


def _read_evenings(reading: Reading, rows: list[Row]) -> None:
    results = _of("results", rows)
    reading.notes += number_rounds(results)
    rounds = each_round_once(_of("player_rounds", rows))
    tables = each_table_once(table_entries(results) + player_round_entries(rounds))
    cards = each_card_once(card_entries(_of("cards", rows)))
    # A sheet that only lacks its one date is still judged, so that its other problems are listed too.
    reading.tables = [entry for entry in tables if _has_its_evening(entry.row)]
    reading.cards = [entry for entry in cards if _has_its_evening(entry.row)]


def _check(reading: Reading, rows: list[Row], answers: Answers, known: set[str]) -> None:
    asking = Asking(answers, reading.problems)
    checks.repeated_faults(asking, rows)
    scores: dict[object, list[CardEntry | YearEntry]] = defaultdict(list)
    for card in reading.cards:
        scores[card.row.when].append(card)
    for totals in reading.year_totals:
        scores[totals.period].append(totals)
    checks.not_players(asking, scores.values(), known)
    checks.out_of_line(asking, scores.values())
    nights: dict[object, list[CardEntry | TableEntry]] = defaultdict(list)
    for card in reading.cards:
        nights[card.row.when].append(card)
    for table in reading.tables:
        nights[table.row.when, "tables"].append(table)
    checks.said_twice(asking, nights)
    reading.drop_skipped()


def _differing_totals(
    reading: Reading, tabs: SortedTabs, bodies: dict[Header, Body], year_of: Callable[[Row], str | None]
) -> list[str]:
    if reading.problems:  # our sums are not whole yet
        return []
    by_year: dict[str | None, list[Row]] = defaultdict(list)
    for row in _rows(tabs.summaries):
        by_year[year_of(row)].append(row)
    notes: list[str] = []
    for year, rows in by_year.items():
        # One summary alone may be of a season that is named after the year in which it began.
        years = (year,) if year and len(by_year) > 1 else None
        cards = [each for each in reading.cards if not years or str(each.row.when.day.year) in years]
        tables = [each for each in reading.tables if not years or str(each.row.when.day.year) in years]
        notes += sums.Sums(cards, tables).against_summary(rows)
    for header, body in bodies.items():
        notes += sums.against_totals_rows(body.totals, body.rows)
        notes += sums.against_own_totals(header.grid, body.rows)
    return notes


def _account(reading: Reading, tabs: SortedTabs, ledger: Ledger) -> None:
    for header, rows in (tabs.evenings | tabs.years).items():
        how = "The totals of a year or a season" if header in tabs.years else _HOW[header.layout]
        ledger.read(header.grid, (row.key for row in rows if not row.skipped), how)
        for row in rows:
            if row.skipped:
                ledger.skip(header.grid, row.key, row.skipped)
    for header in tabs.summaries:
        ledger.skip_tab(header.grid, "It adds up the other tabs")
        subject = f"The sheet “{header.grid.name}”"
        if any(other.grid.name == header.grid.name for other in tabs.evenings):
            subject = f"The block from {tabs.summaries[header][0].where}"
        note = f"{subject} adds up the others; it was left out, and used to check them."
        reading.notes.insert(0, note)
        # Its columns are not imported, so they need no answer.
        reading.problems = [problem for problem in reading.problems if problem not in header.problems]
    reading.accounted, reading.tabs = ledger.ranges(), ledger.tabs()


def _has_its_evening(row: Row) -> bool:
    return row.when.day != date.min or "date" not in row.cells


def _rows(tabs: Tabs) -> list[Row]:
    return [row for rows in tabs.values() for row in rows]


def _of(layout: Layout, rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.header.layout == layout]
