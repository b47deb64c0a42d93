"""Totals of several years or seasons on one tab, stacked or side by side."""

from dataclasses import replace

from chalicelib.sheets.shapes import labels
from chalicelib.sheets.shapes.axes import groups_of
from chalicelib.sheets.shapes.blocks import Block
from chalicelib.sheets.shapes.tables import Cell


def by_period(blocks: list[Block]) -> list[tuple[Block, Cell]]:
    """Each period's block, and the cell that names it. Empty unless there are several."""
    found = [each for block in blocks for each in _side_by_side(block) or _titled(block)]
    return found if len({label.text for _, label in found}) > 1 and len(found) >= len(blocks) else []


def _is_period(cell: Cell) -> bool:
    return bool(labels.YEAR.search(cell.text)) and labels.date_in(cell.text) is None


def _titled(block: Block) -> list[tuple[Block, Cell]]:
    if any(labels.heads_dates(cell.text) for cell in block.headings[-1]):
        return []
    titles = [cell for row in reversed(block.above) for cell in row if _is_period(cell)]
    return [(block, title) for title in titles[:1]]


def _side_by_side(block: Block) -> list[tuple[Block, Cell]]:
    lower = block.headings[-1]
    upper = next((row for row in reversed(block.above) if sum(map(_is_period, row)) > 1), None)
    counts = [index for index, cell in enumerate(lower) if labels.count_named(cell.text)]
    if upper is None or upper is lower or not counts:
        return []
    found = []
    for group in groups_of(upper, lower, list(range(counts[0], len(lower)))):
        columns = [*range(counts[0]), *group]
        body = [[row[i] for i in columns] for row in block.body]
        part = replace(block, headings=[[lower[i] for i in columns]], body=body)
        found += [(part, upper[i]) for i in group if _is_period(upper[i])][:1]
    return found
