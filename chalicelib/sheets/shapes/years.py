"""Spell labels out as dates. A missing year comes from the file, or is asked for once."""

import re
from itertools import pairwise

from chalicelib.sheets.dates import readings
from chalicelib.sheets.grid import Grid
from chalicelib.sheets.problems import Problem
from chalicelib.sheets.shapes.labels import MONTHS, YEAR, DateLabel, date_in
from chalicelib.sheets.shapes.tables import Cell, Findings

_SEASON = re.compile(r"(?<!\d)(20\d\d) ?[-–/] ?(?:20)?(\d\d)(?![\d/-])")
FIRST_MONTH_OF_A_SEASON = 8


def _stated(texts: list[str]) -> set[int]:
    years = set()
    for text in texts:
        years |= {int(year) for year in YEAR.findall(text)}
        season = _SEASON.search(text)
        if season and int(season[1]) % 100 + 1 == int(season[2]):
            years.add(int(season[1]) + 1)
        elif (label := date_in(text)) and label.whole:
            years |= {day.year for day in readings(label.text).values()}
    return years


def _month(label: DateLabel) -> int | None:
    if label.month or label.whole:
        return label.month
    months = {day.month for day in readings(f"{label.text}/2024").values()}
    return months.pop() if len(months) == 1 else None


class Calendar:
    def __init__(self, grids: list[Grid], answer: int | None) -> None:
        self._grids = grids
        self._answer = answer
        self._in_file: set[int] | None = None
        self._asked = False

    def spell(self, run: list[tuple[Cell, list[str]]], findings: Findings) -> list[str]:
        """`run` has labels in the file's order, each with the texts around it that may state its year."""
        found = _with_short_years([date_in(cell.text) or DateLabel() for cell, _ in run])
        later = _after_new_year(found)
        spelt = []
        for index, (label, (cell, around)) in enumerate(zip(found, run, strict=True)):
            if label.whole:
                spelt.append(label.text)
                continue
            year = label.year or self._year(
                label, [cell.text, *around], None if later is None else index in later
            )
            if year is None:
                self._ask(cell, findings)
            spelt.append(written(label, year or 2000))
        return spelt

    def _year(self, label: DateLabel, around: list[str], after_new_year: bool | None) -> int | None:
        if self._answer:
            return self._answer + bool(after_new_year)
        years = _stated(around) or self._years_in_file()
        if len(years) == 1 and after_new_year is None:
            return min(years)
        if len(years) != 2 or max(years) - min(years) != 1:
            return None
        if after_new_year is not None:
            return min(years) + after_new_year
        month = _month(label)
        if month and any(map(_SEASON.search, around)) and month not in (7, 8):
            return min(years) + (month < FIRST_MONTH_OF_A_SEASON)
        return None

    def _years_in_file(self) -> set[int]:
        if self._in_file is None:
            tops = [text for grid in self._grids[:200] for _, texts in grid.lines[:4] for text in texts[:20]]
            self._in_file = _stated([grid.tab for grid in self._grids] + tops)
        return self._in_file

    def _ask(self, cell: Cell, findings: Findings) -> None:
        if not self._asked:
            findings.problems.append(
                Problem(
                    kind="year",
                    line=cell.spot.line,
                    sheet=None,
                    value=cell.text,
                    message=f"The sheet does not say which year “{cell.text}” is in.",
                    fix="Give the year. If the sheet runs past New Year, give the year in which it starts.",
                    suggestions=[str(year) for year in sorted(self._years_in_file())],
                )
            )
        self._asked = True


def _with_short_years(found: list[DateLabel]) -> list[DateLabel]:
    """Jan 26, Feb 26, Mar 26 are months of 2026, and Dec 25, Jan 26 are months too."""
    bare = [label for label in found if label.month and label.day and not label.year]
    numbers = [label.day or 0 for label in bare]
    if len({label.month for label in bare}) < 2 or min(numbers) < 20:
        return found
    if any(b.day != (a.day or 0) + ((a.month, b.month) == (12, 1)) for a, b in pairwise(bare)):
        return found
    return [
        label._replace(day=None, year=2000 + (label.day or 0)) if label.day and not label.year else label
        for label in found
    ]


def _after_new_year(found: list[DateLabel]) -> range | None:
    """The labels that fall in the second year, if the run passes New Year. The newest may come first."""
    months = [
        (index, month) for index, label in enumerate(found) if not label.year and (month := _month(label))
    ]
    steps = [(after - before) % 12 for (_, before), (_, after) in pairwise(months) if before != after]
    newest_first = len(steps) > 1 and sum(steps) > sum(12 - step for step in steps)
    for (_, before), (index, after) in pairwise(months):
        if newest_first and after - before >= 7:
            return range(index)
        if not newest_first and before - after >= 7:
            return range(index, len(found))
    return None


def written(label: DateLabel, year: int) -> str:
    if label.month is None:
        return f"{label.text}/{year}"
    if label.day is None:
        return f"{MONTHS[label.month - 1]} {year}"
    return f"{year}-{label.month:02}-{label.day:02}"
