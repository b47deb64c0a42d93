"""The organiser's corrections name cells of the file, so they are made before anything moves."""

import re
from dataclasses import replace

from chalicelib.sheets.grid import Grid

_FIX = re.compile(r"(?:(.+?)!)?([A-Z]{1,2})([0-9]{1,7}):(.*)", re.DOTALL)


def with_fixes(grid: Grid, fixes: list[str]) -> Grid:
    own = [match for fix in fixes if (match := _FIX.fullmatch(fix)) and match[1] in (grid.name, grid.tab)]
    if not own:
        return grid
    lines = dict(grid.lines)
    for match in own:
        line, column = int(match[3]), _index(match[2])
        if line in lines:
            lines[line] = lines[line] + [""] * (column + 1 - len(lines[line]))
            lines[line][column] = match[4]
    return replace(grid, lines=list(lines.items()))


def _index(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1
