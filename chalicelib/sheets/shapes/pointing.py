"""Tabs that are read as she has pointed: by their columns from a row on, or each as one card."""

import re
from collections.abc import Sequence
from dataclasses import replace

from chalicelib.core.errors import Impossible
from chalicelib.sheets.columns import read_header
from chalicelib.sheets.grid import Grid, Spot, column_index, letter
from chalicelib.sheets.headers import COUNTS
from chalicelib.sheets.problems import Answers
from chalicelib.sheets.rows import NAME_FIELDS
from chalicelib.sheets.shapes.tables import Cell, Findings, Table, Workbench


def pointed(grids: list[Grid], answers: Answers) -> list[Grid]:
    if answers.cell and grids:
        return [_card_on_each_tab(grids, answers.cell)]
    return [_as_pointed(grid, answers) if grid.lines else grid for grid in grids]


def _as_pointed(grid: Grid, answers: Answers) -> Grid:
    tab = grid.name or ""
    starts = [(*each[:-11].rpartition("!")[::2], each[-10:]) for each in answers.night]
    nights = sorted((int(line), day) for name, line, day in starts if name == tab)
    for name, _, line in (each.rpartition("!") for each in answers.first_row):
        if name == tab:
            return _from_row(grid, int(line), nights)
    if not (nights or answers.column) or (header := read_header(grid, answers)).lacks_a_column:
        return grid
    (top, titles), below = grid.lines[header.position], grid.lines[header.position + 1 :]
    names = {titles[i] for field, i in header.places().items() if field in NAME_FIELDS and i < len(titles)}
    if any(cell and cell in names for _, cells in below if cells != titles for cell in cells):
        return _from_row(grid, top, nights)  # what was taken for headings has players in it
    return _from_row(grid, top + 1, nights, titles) if nights else grid


def _from_row(grid: Grid, first: int, nights: list[tuple[int, str]], titles: Sequence[str] = ()) -> Grid:
    """Without `titles` its headings say nothing, so that only her answers count."""
    width = max(len(cells) for _, cells in grid.lines)
    headings = [*titles, *(f"Column {letter(index)}" for index in range(len(titles), width))]
    lines = [(first - 1, headings + ["date"] * bool(nights))]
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
