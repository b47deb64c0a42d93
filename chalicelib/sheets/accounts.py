"""What became of each tab, column and row of a file, and leaving out those that the organiser skips."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from pydantic import Field

from chalicelib.core.errors import Impossible
from chalicelib.core.model import Model
from chalicelib.sheets.dates import readings
from chalicelib.sheets.grid import Grid, Line, letter
from chalicelib.sheets.headers import Layout
from chalicelib.sheets.problems import Answers, Column

SHOWN_LINES, SHOWN_COLUMNS = 16, 26


class SheetOutline(Model):
    name: str | None
    layout: Layout
    columns: list[Column]


class Accounted(Model):
    """Neighbouring rows that fared alike. Empty rows between them do not count."""

    sheet: str | None
    first_line: int
    last_line: int
    rows: int
    skipped: str | None = Field(description="Why they were left out. Null when they were read.")


class TabOutline(Model):
    name: str | None
    read: bool
    how: str = Field(description="How it was read, or why it was left out.")
    top: list[Line] = Field([], exclude=True)  # her own cells, for the page on which she points


class Ledger:
    def __init__(self, grids: list[Grid]) -> None:
        self._grids = grids
        self._fates: dict[tuple[str | None, int], str | None] = {}
        self._tabs: dict[str | None, str] = {}
        self._layouts: dict[str | None, str] = {}

    def read(self, grid: Grid, lines: Iterable[int], how: str) -> None:
        for source in _sources(grid, lines):
            self._fates[source] = None
            self._layouts[source[0]] = how

    def skip(self, grid: Grid, line: int, reason: str) -> None:
        """A line of the file may hold several cards, and counts as read if any of them is."""
        for source in grid.sources(line):
            self._fates.setdefault(source, reason)

    def skip_file_line(self, name: str | None, line: int, reason: str) -> None:
        self._fates.setdefault((name, line), reason)

    def skip_tab(self, grid: Grid, reason: str) -> None:
        for name, _ in _sources(grid, (line for line, _ in grid.lines)):
            self._tabs[name] = reason

    def ranges(self) -> list[Accounted]:
        found = []
        for grid in self._grids:
            otherwise = self._tabs.get(grid.name, "A title or a heading")
            fates = [(self._fates.get((grid.name, line), otherwise), line) for line, _ in grid.lines]
            for reason, alike in groupby(fates, key=itemgetter(0)):
                lines = [line for _, line in alike]
                first, last = lines[0], lines[-1]
                found.append(
                    Accounted(
                        sheet=grid.name, first_line=first, last_line=last, rows=len(lines), skipped=reason
                    )
                )
        return found

    def tabs(self) -> list[TabOutline]:
        found = []
        for grid in self._grids:
            how = self._layouts.get(grid.name) or self._tabs.get(grid.name, "Nothing on it was needed")
            top = [(line, cells[:SHOWN_COLUMNS]) for line, cells in grid.lines[:SHOWN_LINES]]
            found.append(TabOutline(name=grid.name, read=grid.name in self._layouts, how=how, top=top))
        return found


def _sources(grid: Grid, lines: Iterable[int]) -> list[tuple[str | None, int]]:
    if not grid.origins:
        return [(grid.name, line) for line in lines]
    return [source for line in lines for source in grid.sources(line)]


_SKIPPED = "You skipped it"


def without_skipped(grids: list[Grid], answers: Answers, ledger: Ledger) -> list[Grid]:
    skips = [skip.rpartition("!")[::2] for skip in answers.skip]
    for tab, part in skips:
        if not any(tab in (grid.tab, grid.name or "") for grid in grids):
            raise Impossible(f"There is no tab “{tab or part}”. Write Jan!, Jan!12 or Jan!D.", "skip")
    kept = []
    for grid in grids:
        parts = {part.upper() for tab, part in skips if tab in (grid.tab, grid.name or "")}
        if "" in parts:
            ledger.skip_tab(grid, _SKIPPED)
        else:
            kept.append(replace(grid, lines=_lines(grid, parts, ledger)) if parts else grid)
    return kept


def _lines(grid: Grid, parts: set[str], ledger: Ledger) -> list[Line]:
    columns = {index for index in range(max(len(cells) for _, cells in grid.lines)) if letter(index) in parts}
    lines = []
    dates: dict[int, str] = {}
    for line, cells in grid.lines:
        left = ["" if index in columns else cell for index, cell in enumerate(cells)]
        if str(line) in parts:
            ledger.skip(grid, line, _SKIPPED)
            dates |= {index: cell for index, cell in enumerate(left) if readings(cell)}
            continue
        # A skipped row may hold the only date of its block.
        lines.append((line, [cell or dates.get(index, "") for index, cell in enumerate(left)]))
        dates = {}
    return lines
