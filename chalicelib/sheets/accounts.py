"""What became of each tab and each row of a file."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from chalicelib.sheets.grid import Grid
from chalicelib.sheets.outline import Accounted, TabOutline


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
            found.append(TabOutline(name=grid.name, read=grid.name in self._layouts, how=how))
        return found


def _sources(grid: Grid, lines: Iterable[int]) -> list[tuple[str | None, int]]:
    if not grid.origins:
        return [(grid.name, line) for line in lines]
    return [source for line in lines for source in grid.sources(line)]
