"""Tabs in; grids with one header and a row for each card or table out."""

from chalicelib.sheets.grid import Grid
from chalicelib.sheets.problems import Answers


def reshape(grids: list[Grid], answers: Answers) -> list[Grid]:
    return grids
