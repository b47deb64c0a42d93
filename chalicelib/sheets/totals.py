"""Tell tabs of totals from tabs of evenings."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from statistics import median

from chalicelib.club.cards import Card, card_faults, imbalance
from chalicelib.club.periods import FIRST_YEAR, LAST_YEAR, Period
from chalicelib.core.errors import Impossible
from chalicelib.core.names import match_key
from chalicelib.core.wording import spoken
from chalicelib.game.limits import GHOST
from chalicelib.game.rules import HouseRules
from chalicelib.sheets.accounts import Ledger
from chalicelib.sheets.checks import LONGEST_EVENING
from chalicelib.sheets.columns import Header, read_header
from chalicelib.sheets.dates import readings
from chalicelib.sheets.entries import CardEntry, YearEntry
from chalicelib.sheets.grid import Grid
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.repeats import sums_of_tables
from chalicelib.sheets.rows import Row, When

_LONG_GAP_DAYS = 3 * 365
_FULL_TABLE = 4


def unlikely_dates(rows: list[Row], today: date) -> list[str]:
    firsts = {row.when.day: row for row in reversed(rows) if row.when.day != date.min}
    days = sorted(firsts)
    notes = [f"{spoken(day)}, on {firsts[day].where}, is in the future." for day in days if day > today]
    if len(days) > 1 and days[1] <= today and (days[1] - days[0]).days > _LONG_GAP_DAYS:
        notes.append(f"{spoken(days[0])}, on {firsts[days[0]].where}, is years before every other date.")
    return notes


def unlikely_cards(entries: list[CardEntry]) -> list[str]:
    evenings: dict[When, list[CardEntry]] = defaultdict(list)
    for entry in entries:
        if not entry.row.header.exported:
            evenings[entry.row.when].append(entry)
    # The rules of an old evening are not known, so ties pass.
    rules = HouseRules().but(ties="stand")
    notes = []
    for when, cards in evenings.items():
        heading = "" if when.day == date.min else f"{spoken(when.day)}: "
        notes += [heading + note for note in _of_evening(cards, rules)]
    return notes


def _of_evening(entries: list[CardEntry], rules: HouseRules) -> list[str]:
    if not {"wins", "losses"} <= entries[0].row.cells.keys():
        return []
    cards = {entry.name: entry.card for entry in entries}
    notes = [fault for name, card in cards.items() for fault in card_faults(name, card, rules)]
    return notes + (imbalance(cards) if len(cards) >= _FULL_TABLE else [])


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


def sort_tabs(tabs: Tabs, answers: Answers, seasons: Sequence[Period]) -> SortedTabs:
    suspects = [header for header, rows in tabs.items() if _may_be_totals(header, rows, answers)]
    plain = [
        header
        for header in suspects
        if _is_named_so(header, tabs[header])
        or _is_long(header, tabs[header])
        or _is_told_so(header, tabs[header], answers)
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
        periods = {period_of(row, answers, seasons) for row in rows} - {None}
        is_told = answers.for_tab(header.grid.name).year or answers.period_for(header.grid.name)
        if periods and played and not _adds_up(header, rows, found.evenings):
            is_summary = periods <= set(map(str, played)) and not is_told
        else:
            is_summary = _is_named_so(header, rows) or _adds_up(header, rows, found.evenings)
        if has_evenings and is_summary and not header.is_kept_totals:
            found.summaries[header] = rows
        elif has_evenings or periods or _is_long(header, rows):
            found.years[header] = rows
        else:
            found.evenings[header] = rows
    return found


def _may_be_totals(header: Header, rows: list[Row], answers: Answers) -> bool:
    if header.layout != "cards" or header.exported or not rows or f"{header.grid.tab}!" in answers.keep:
        return False
    return all(row.text("date") == rows[0].text("date") for row in rows)


def _is_named_so(header: Header, rows: list[Row]) -> bool:
    return not rows[0].has("date") and any(map(names_totals, [header.grid.tab, *_titles(header)]))


def _is_told_so(header: Header, rows: list[Row], answers: Answers) -> bool:
    return not rows[0].has("date") and answers.period_for(header.grid.name) is not None


def _titles(header: Header) -> list[str]:
    return [cell for _, cells in header.grid.lines[: header.position] for cell in cells]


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


def period_of(row: Row, answers: Answers, seasons: Sequence[Period]) -> str | None:
    """Its own cell, else her answer, else the tab's name or title."""
    header, label = row.header, row.text("year")
    given = answers.for_tab(header.grid.name)
    if stated := _period_in(label, seasons):
        return stated
    if told := answers.period_for(label or None, header.grid.name):
        return _checked(told, seasons)
    if year := given.year or (given.date and given.date.year):
        return str(year)
    dated = [str(year) for year in _years_of([row])]
    return None if label else _period_in(" ; ".join([header.grid.tab, *_titles(header), *dated]), seasons)


def _period_in(text: str, seasons: Sequence[Period]) -> str | None:
    """A season by its name, or by the two years that it spans. Otherwise the one year that is named."""
    years = {int(year) for year in _YEAR.findall(text) if FIRST_YEAR <= int(year) <= LAST_YEAR}
    years |= {int(both[:4]) + 1 for both in _TWO_YEARS.findall(text)}
    named = [
        each
        for each in seasons
        if text == each.id
        or (
            not each.title.isdecimal()
            and match_key(each.title) in match_key(text)
            and years <= {each.start.year, each.end.year}
        )
    ]
    spanning = [each for each in seasons if len(years) == 2 and years == {each.start.year, each.end.year}]
    if len(found := named or spanning) == 1:
        return found[0].id
    return str(min(years)) if len(years) == 1 else None


def _checked(period: str, seasons: Sequence[Period]) -> str:
    if period not in [season.id for season in seasons] and _period_in(period, ()) != period:
        raise Impossible(
            f"“{period[:40]}” is neither a year nor the id of one of the club's seasons.", "period"
        )
    return period


def year_entries(
    rows: list[Row], answers: Answers, seasons: Sequence[Period]
) -> tuple[list[YearEntry], list[Problem]]:
    entries: dict[tuple[str, str], YearEntry] = {}
    questions: dict[tuple[Header, str], Problem] = {}
    for row in rows:
        period, name = period_of(row, answers, seasons), row.names.get("player", GHOST)
        counts = {
            count: row.number(count, 999_999 if count == "points" else 9_999) for count in Card.model_fields
        }
        evenings = row.number("evenings", 366) if row.has("evenings") else None
        if period is None:
            questions.setdefault((row.header, row.text("year")), _which_period(row, seasons))
        elif not row.problems and not row.in_doubt and name != GHOST:
            first = entries.setdefault((period, name), YearEntry(row, period, name, evenings, counts))
            if first.row is not row:
                message = f"{name} already has totals for that time, on {first.row.where}."
                row.problems.append(row.problem(None, message, "Skip one of the rows.", kind="duplicate"))
    return list(entries.values()), list(questions.values())


def _which_period(row: Row, seasons: Sequence[Period]) -> Problem:
    which = f"The figures of “{row.text('year')}”" if row.has("year") else "These"
    message = f"{which} are totals of many nights. Which year or season are they for?"
    fix = "Give the year, or a season. A new season is first named under Seasons."
    problem = row.problem(None, message, fix, *(season.id for season in seasons), kind="year")
    return problem.but(value=row.text("year") or None, labels=[season.title for season in seasons])


STANDINGS = "holds standings, which are totals and not nights"


def with_scores(grids: list[Grid], answers: Answers, ledger: Ledger, notes: list[str]) -> list[Header]:
    found = [read_header(grid, answers) for grid in grids if grid.lines]
    others = [header for header in found if not header.is_standings]
    if found and not others:
        others = [header for header in found if answers.for_tab(header.grid.name).year or answers.period]
        if not others:
            raise Impossible(
                f"This sheet {STANDINGS}. Import results.csv and cards.csv, or league.xlsx. "
                "To keep it as the totals of a year, give the year."
            )
    # A workbook may also hold a phone list or a rota.
    wanted = [header for header in others if _has_scores(header) or header.grid.is_pointed] or others[:1]
    if any(not header.lacks_a_column for header in wanted if not names_totals(header.grid.tab)):
        wanted = [header for header in wanted if not _is_partial_summary(header)]
    for header in found:
        if header not in wanted:
            reason = STANDINGS if header.is_standings or _is_partial_summary(header) else "has no scores"
            notes.append(f"The sheet “{header.grid.name}” {reason}; it was left out.")
            ledger.skip_tab(header.grid, f"It {reason}")
    return wanted


def _is_partial_summary(header: Header) -> bool:
    return header.lacks_a_column and names_totals(header.grid.tab) and "date" not in header.places()


def _has_scores(header: Header) -> bool:
    return len(header.places().keys() - {"date", "year", "evenings", "last_name"}) > 1
