"""Cells that remember where they were, and what is found while they are moved."""

from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from chalicelib.core.errors import TooLarge
from chalicelib.sheets.grid import MAX_ROWS, TOO_MANY_ROWS, Grid, LeftOut, Line, OwnTotal, Spot
from chalicelib.sheets.problems import Problem

MAX_MOVED_CELLS = 600_000
FIRST_KEY = 2_000_000  # beyond any line of a file


class Cell(NamedTuple):
    text: str
    spot: Spot

    def saying(self, text: str) -> "Cell":
        return Cell(text, self.spot)


Cells = list[Cell]


@dataclass
class Findings:
    left_out: list[LeftOut] = field(default_factory=list)
    own_totals: list[OwnTotal] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def leave_out(self, cell: Cell, reason: str) -> None:
        self.left_out.append(LeftOut(cell.spot.name, cell.spot.line, reason))

    def keep_total(self, cell: Cell, name: str | None, what: str | None, dates: tuple[str, ...]) -> None:
        if what and dates and cell.text.isdecimal() and len(cell.text) < 10:
            self.own_totals.append(OwnTotal(name, what, int(cell.text), dates, cell.spot.address))

    def ask(self, cell: Cell, message: str, fix: str, *suggestions: str) -> None:
        spot = cell.spot
        self.problems.append(
            Problem(
                kind="cell",
                line=spot.line,
                sheet=spot.name,
                cell=spot.address,
                value=cell.text,
                message=message,
                fix=fix,
                suggestions=list(suggestions),
            )
        )


@dataclass
class Table:
    source: Grid
    heading: Cells
    rows: list[Cells]


class Workbench:
    """Takes cells out of one file's tabs and makes grids of them, within the limits."""

    def __init__(self) -> None:
        self._moved = 0
        self._keys = count(FIRST_KEY)

    def cells(self, grid: Grid, line: Line, columns: range) -> Cells:
        self._moved += len(columns)
        if self._moved > MAX_MOVED_CELLS:
            raise TooLarge("This sheet has too many cells to unfold. Split it, by year for instance.")
        number, texts = line
        return [Cell(texts[i].strip() if i < len(texts) else "", Spot(grid.name, number, i)) for i in columns]

    def grid(self, table: Table, findings: Findings) -> Grid:
        if len(table.rows) > MAX_ROWS:
            raise TooLarge(TOO_MANY_ROWS)
        rows = {next(self._keys): row for row in (table.heading, *table.rows)}
        return Grid(
            name=table.source.name,
            lines=[(key, [cell.text for cell in row]) for key, row in rows.items()],
            tab=table.source.tab,
            origins={key: [cell.spot for cell in row] for key, row in rows.items()},
            left_out=findings.left_out,
            own_totals=findings.own_totals,
            problems=findings.problems,
            notes=list(dict.fromkeys(findings.notes)),
        )
