"""Tabs that are read as she has pointed: by their columns from a row on, or each as one card."""

import re
from dataclasses import replace

from chalicelib.core.errors import Impossible
from chalicelib.sheets.grid import Grid, Spot, column_index, letter
from chalicelib.sheets.headers import COUNTS
from chalicelib.sheets.problems import Answers
from chalicelib.sheets.shapes.tables import Cell, Findings, Table, Workbench


def pointed(grids: list[Grid], answers: Answers) -> list[Grid]:
    if answers.cell and grids:
        return [_card_on_each_tab(grids, answers.cell)]
    first_rows = {tab: int(line) for tab, _, line in (each.rpartition("!") for each in answers.first_row)}
    return [
        _from_row(grid, first_rows[grid.name or ""], answers) if (grid.name or "") in first_rows else grid
        for grid in grids
    ]


def _from_row(grid: Grid, first: int, answers: Answers) -> Grid:
    """Its headings say nothing, so that only her answers count."""
    width = max(len(cells) for _, cells in grid.lines)
    starts = [(*each[:-11].rpartition("!")[::2], each[-10:]) for each in answers.night]
    nights = sorted((int(line), day) for tab, line, day in starts if tab == (grid.name or ""))
    lines = [(first - 1, [f"Column {letter(index)}" for index in range(width)] + ["date"] * bool(nights))]
    for line, cells in grid.lines:
        if line >= first:
            days = [day for start, day in nights if start <= line][-1:]
            lines.append((line, [*cells, *[""] * (width - len(cells)), *days]))
    return replace(grid, lines=lines, is_pointed=True)


def _card_on_each_tab(grids: list[Grid], cells: list[str]) -> Grid:
    places = {}
    for answer in cells:
        found = re.fullmatch(r"([A-Z]{1,2})([0-9]{1,7}):(\w+)", answer.strip(), re.IGNORECASE | re.ASCII)
        if not found or found[3] not in ("player", "date", *COUNTS):
            raise Impossible(f"“{answer[:30]}” is not a cell and what it holds, such as B10:wins.", "cell")
        places[found[3]] = int(found[2]), column_index(found[1].upper())
    rows = []
    for grid in grids:
        lines = dict(grid.lines)
        texts = [next(iter(lines.get(line, [])[column:]), "") for line, column in places.values()]
        rows.append(
            [Cell(text, Spot(grid.name, *at)) for text, at in zip(texts, places.values(), strict=True)]
        )
    heading = [cell.saying(field) for cell, field in zip(rows[0], places, strict=True)]
    return replace(Workbench().grid(Table(grids[0], heading, rows), Findings()), tab="", is_pointed=True)
