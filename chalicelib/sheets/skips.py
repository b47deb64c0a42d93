"""Leave out the tabs, rows and columns that the organiser skips."""

from dataclasses import replace

from chalicelib.core.errors import Impossible
from chalicelib.sheets.accounts import Ledger
from chalicelib.sheets.dates import readings
from chalicelib.sheets.grid import Grid, Line, letter
from chalicelib.sheets.problems import Answers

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
