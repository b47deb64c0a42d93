"""Tell tabs of totals from tabs of evenings: a summary of the other tabs, or a year kept only as totals."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from statistics import median

from chalicelib.club.cards import Card
from chalicelib.club.periods import FIRST_YEAR, LAST_YEAR
from chalicelib.core.names import match_key
from chalicelib.game.limits import GHOST
from chalicelib.sheets.columns import Header
from chalicelib.sheets.dates import readings
from chalicelib.sheets.entries import YearEntry
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.restated import sums_of_tables
from chalicelib.sheets.rows import Row
from chalicelib.sheets.unlikely import LONGEST_EVENING

_SUMMARY = re.compile(r"total|summary|leader|standing|ranking|overall|ytd|to date|all.?time", re.IGNORECASE)
_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?![0-9])")
_TWO_YEARS = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2} ?[-/–] ?[0-9]{2}(?![-/0-9])")
_COMPARED = ("wins", "losses", "buncos")
Tabs = dict[Header, list[Row]]


@dataclass
class SortedTabs:
    evenings: Tabs
    summaries: Tabs = field(default_factory=dict)
    years: Tabs = field(default_factory=dict)


def sort_tabs(tabs: Tabs, answers: Answers) -> SortedTabs:
    suspects = [header for header, rows in tabs.items() if _may_be_totals(header, rows, answers)]
    plain = [
        header for header in suspects if _is_named_so(header, tabs[header]) or _is_long(header, tabs[header])
    ]
    found = SortedTabs({header: rows for header, rows in tabs.items() if header not in plain})
    others = [header for header in suspects if header not in plain]
    # Only the largest tabs can be the sum of the rest.
    for header in sorted(others, key=lambda header: -sum(map(_rounds, tabs[header])))[:3]:
        if _adds_up(header, tabs[header], found.evenings):
            found.summaries[header] = found.evenings.pop(header)
    for header in sums_of_tables(others, found.evenings):
        found.summaries[header] = found.evenings.pop(header)
    played = _years_of([row for rows in found.evenings.values() for row in rows])
    has_evenings = any(found.evenings.values())
    for header in plain:
        rows = tabs[header]
        own_years = {year_of(row, answers) for row in rows[:1]} - {None}
        if own_years and played and not _adds_up(header, rows, found.evenings):
            is_summary = own_years <= played and not answers.for_tab(header.grid.name).year
        else:
            is_summary = _is_named_so(header, rows) or _adds_up(header, rows, found.evenings)
        if has_evenings and is_summary:
            found.summaries[header] = rows
        elif has_evenings or _is_long(header, rows) or answers.for_tab(header.grid.name).year:
            found.years[header] = rows
        else:
            found.evenings[header] = rows
    return found


def _may_be_totals(header: Header, rows: list[Row], answers: Answers) -> bool:
    if header.layout != "cards" or header.exported or not rows or f"{header.grid.tab}!" in answers.keep:
        return False
    return all(row.text("date") == rows[0].text("date") for row in rows)


def _is_named_so(header: Header, rows: list[Row]) -> bool:
    return not rows[0].has("date") and names_totals(header.grid.tab)


def names_totals(tab: str) -> bool:
    return bool(_SUMMARY.search(tab))


def _is_long(header: Header, rows: list[Row]) -> bool:
    """Longer than one evening, by its own word or by its numbers."""
    if not rows[0].has("date") and (rows[0].has("year") or header.is_standings):
        return True
    is_many = len(rows) > 1 and median(map(_rounds, rows)) > LONGEST_EVENING
    return is_many or (not rows[0].has("date") and any(row.count("evenings") > 1 for row in rows))


def _rounds(row: Row) -> int:
    return row.count("wins") + row.count("losses")


def _player(row: Row) -> str:
    return match_key(f"{row.text('player')} {row.text('last_name')}".strip())


def _adds_up(header: Header, rows: list[Row], tabs: Tabs) -> bool:
    """Whether most of its players have the sums of their cards on the other tabs."""
    cards: dict[str, dict[object, Row]] = defaultdict(dict)
    for other in tabs.keys() - {header}:
        for row in tabs[other]:
            cards[_player(row)][row.text("date") or other, row.text("evening"), row.text("game")] = row
    counts = [name for name in _COMPARED if name in rows[0].cells]
    agreeing = 0
    for row in rows:
        hers = cards[_player(row)].values()
        if len(hers) > 1 and _rounds(row):
            agreeing += all(row.count(name) == sum(card.count(name) for card in hers) for name in counts)
    return agreeing > 1 and 2 * agreeing >= len(rows)


def _years_of(rows: list[Row]) -> set[int]:
    texts = {row.text("date") for row in rows}
    written = {int(year) for text in texts for year in _YEAR.findall(text)}
    return written | {day.year for text in texts for day in readings(text).values()}


def year_of(row: Row, answers: Answers) -> int | None:
    """Its own cell, else her answer, else the tab's name or title."""
    header = row.header
    given = answers.for_tab(header.grid.name)
    stated = _one_year(row.text("year"))
    if stated or given.year:
        return stated or given.year
    if given.date:
        return given.date.year
    titles = [cell for _, cells in header.grid.lines[: header.position] for cell in cells]
    dated = [str(year) for year in _years_of([row])]
    return _one_year(" ; ".join([header.grid.tab, *titles, *dated]))


def _one_year(text: str) -> int | None:
    years = {int(year) for year in _YEAR.findall(text) if FIRST_YEAR <= int(year) <= LAST_YEAR}
    return years.pop() if len(years) == 1 and not _TWO_YEARS.search(text) else None


def year_entries(rows: list[Row], answers: Answers) -> tuple[list[YearEntry], list[Problem]]:
    entries: dict[tuple[int, str], YearEntry] = {}
    questions: dict[Header, Problem] = {}
    for row in rows:
        year, name = year_of(row, answers), row.names.get("player", GHOST)
        counts = {
            count: row.number(count, 999_999 if count == "points" else 9_999) for count in Card.model_fields
        }
        evenings = row.number("evenings", 366) if row.has("evenings") else None
        if year is None:
            message = "These are totals of many evenings. Which year are they for?"
            questions.setdefault(row.header, row.problem(None, message, "Give the year.", kind="year"))
        elif not row.problems and not row.in_doubt and name != GHOST:
            first = entries.setdefault((year, name), YearEntry(row, year, name, evenings, counts))
            if first.row is not row:
                message = f"{name} already has totals for {year}, on {first.row.where}."
                row.problems.append(row.problem(None, message, "Skip one of the rows.", kind="duplicate"))
    return list(entries.values()), list(questions.values())
