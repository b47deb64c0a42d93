"""What a file says twice counts once: on two tabs, or as a summary of its other rows."""

from collections import defaultdict
from dataclasses import replace
from datetime import date

from chalicelib.club.cards import Card, describe_card
from chalicelib.sheets.columns import Header
from chalicelib.sheets.dates import month_and_year, readings
from chalicelib.sheets.entries import (
    CardEntry,
    TableEntry,
    card_entries,
    number_rounds,
    player_round_entries,
    table_entries,
)
from chalicelib.sheets.rows import Row, When
from chalicelib.sheets.sums import Sums

_FIX = "Skip the row that is wrong, or its whole tab."


def each_card_once(entries: list[CardEntry]) -> list[CardEntry]:
    kept: dict[tuple[When, str], CardEntry] = {}
    for entry in entries:
        key = entry.row.when, entry.name
        first = kept.setdefault(key, entry)
        if first is entry:
            continue
        if _are_other_games(first, entry):
            kept[key] = _added(first, entry)
        elif first.card == entry.card:
            _skip(entry.rows, first.row)
        else:
            here, there = describe_card(entry.card), describe_card(first.card)
            _ask(
                entry.row,
                f"{entry.name} has {here} here, but {there} on {first.row.where} for the same night.",
            )
    return list(kept.values())


def _are_other_games(one: CardEntry, other: CardEntry) -> bool:
    ours, theirs = ({row.text("game") for row in entry.rows} for entry in (one, other))
    return "" not in ours | theirs and ours.isdisjoint(theirs)


def _added(first: CardEntry, entry: CardEntry) -> CardEntry:
    counts = {name: getattr(first.card, name) + getattr(entry.card, name) for name in Card.model_fields}
    try:
        return replace(first, card=Card(**counts), rows=first.rows + entry.rows)
    except ValueError:
        entry.row.fault(
            None, f"{entry.name}'s games add up to more than a card can hold.", "Check her numbers."
        )
        return first


def each_table_once(entries: list[TableEntry]) -> list[TableEntry]:
    kept = []
    firsts: dict[object, TableEntry] = {}
    for entry in entries:
        first = firsts.setdefault((entry.row.when, entry.place, frozenset(entry.names)), entry)
        if first.row.header is entry.row.header or entry.row.when.day == date.min:
            kept.append(entry)
        elif _score(first) == _score(entry):
            _skip([entry.row], first.row)
        else:
            _ask(entry.row, f"This table has another result on {first.row.where}.")
    return kept


def each_round_once(rows: list[Row]) -> list[Row]:
    """A player's round that differs on another tab is kept, and asked about with its table."""
    firsts: dict[object, Row] = {}
    for row in rows:
        said = {name: text for name, text in row.cells.items() if text and name != "date"} | row.names
        first = firsts.setdefault((row.when, frozenset(said.items())), row)
        if first.header is not row.header:
            _skip([row], first)
    return [row for row in rows if not row.skipped]


def _score(entry: TableEntry) -> object:
    return entry.names, entry.points, entry.winner, entry.buncos, entry.mini_buncos


def _skip(rows: list[Row], first: Row) -> None:
    for row in rows:
        row.skipped = f"Counted already, on the tab “{first.header.grid.name}”"


def _ask(row: Row, message: str) -> None:
    row.problems.append(row.problem(None, message, _FIX, kind="duplicate"))


Tabs = dict[Header, list[Row]]


def sums_of_tables(suspects: list[Header], tabs: Tabs) -> list[Header]:
    """The undated tabs, whatever they are called, that add up the tabs of tables."""
    undated = [header for header in suspects if header in tabs and not tabs[header][0].has("date")]
    played = [row for header, rows in tabs.items() if header.layout != "cards" for row in rows]
    if not undated or not played:
        return []
    sums = _sums(played)
    return [header for header in undated if sums.bear_out(tabs[header])]


def leave_out_restated_months(tabs: Tabs) -> list[str]:
    """Read as an evening, “January” would double the dated evenings of January."""
    blocks: dict[tuple[Header, str], list[Row]] = defaultdict(list)
    for header, rows in tabs.items():
        for row in rows:
            blocks[header, row.text("date")].append(row)
    dated: dict[int, list[tuple[int, list[Row]]]] = defaultdict(list)
    for (_, text), rows in blocks.items():
        for year, month in {(day.year, day.month) for day in readings(text).values()}:
            dated[month].append((year, rows))
    notes = []
    for (header, text), rows in blocks.items():
        if header.layout != "cards" or readings(text):
            continue
        named, stated = month_and_year(text)
        within = [block for year, block in dated[named or 0] if stated in (None, 0, year)]
        if others := [row for block in within for row in block]:
            notes += _compare(text, rows, others)
    return notes


def _compare(month: str, rows: list[Row], others: list[Row]) -> list[str]:
    sums = _sums(others)
    subject = f"“{month}” ({rows[0].where})"
    if not sums.bear_out(rows):
        return []
    for row in rows:
        row.skipped = "Counted already, under the night's own date"
    return [f"{subject} repeats that month's nights; it was left out.", *sums.against_summary(rows)]


def _sums(rows: list[Row]) -> Sums:
    """From copies, because dates and names are not settled yet, and faults are reported later."""
    copies: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        day = min(readings(row.text("date")).values(), default=date.max)
        when = When(day, row.text("evening") if row.has("date") else row.header.grid.tab)
        copy = replace(row, cells=dict(row.cells), problems=[], names={}, when=when)
        copy.read_names()
        copies[row.header.layout].append(copy)
    number_rounds(copies["results"])
    tables = table_entries(copies["results"]) + player_round_entries(each_round_once(copies["player_rounds"]))
    return Sums(each_card_once(card_entries(copies["cards"])), each_table_once(tables))
