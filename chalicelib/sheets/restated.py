"""Cards with no day of their own, which only say again what the file has in more detail."""

from collections import defaultdict
from dataclasses import replace
from datetime import date

from chalicelib.game.results import SEATS
from chalicelib.sheets.columns import Header
from chalicelib.sheets.dates import readings
from chalicelib.sheets.entries import CardEntry, card_entries, table_entries
from chalicelib.sheets.months import month_and_year
from chalicelib.sheets.player_rounds import player_round_entries
from chalicelib.sheets.repeats import each_card_once, each_round_once, each_table_once
from chalicelib.sheets.rounds import number_rounds
from chalicelib.sheets.rows import Row, When
from chalicelib.sheets.sums import Sums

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


def twin_evenings(cards: list[CardEntry]) -> list[str]:
    """Dice do not give a whole table the same cards twice."""
    evenings: dict[When, list[CardEntry]] = defaultdict(list)
    for entry in cards:
        evenings[entry.row.when].append(entry)
    firsts: dict[object, Row] = {}
    notes = []
    for entries in evenings.values():
        row = entries[0].row
        scores = frozenset(
            (each.name, each.card.wins, each.card.losses, each.card.buncos) for each in entries
        )
        first = firsts.setdefault(scores, row)
        if first is not row and len(entries) >= len(SEATS):
            twins = f"The evenings from {first.where} and {row.where} have the very same cards"
            notes.append(f"{twins}. If one is a copy, skip it.")
    return notes


def _compare(month: str, rows: list[Row], others: list[Row]) -> list[str]:
    sums = _sums(others)
    subject = f"“{month}” ({rows[0].where})"
    if not sums.bear_out(rows):
        return [
            f"{subject} is read as another evening, beside the one on {others[0].where}. If not, skip it."
        ]
    for row in rows:
        row.skipped = "Counted already, under the evening's own date"
    return [f"{subject} repeats that month's evenings; it was left out.", *sums.against_summary(rows)]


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
