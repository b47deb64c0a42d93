"""Find which way round a grid of counts lies, and what each of its columns is for."""

from dataclasses import dataclass

from chalicelib.sheets.headers import meanings
from chalicelib.sheets.shapes import labels
from chalicelib.sheets.shapes.blocks import Block
from chalicelib.sheets.shapes.tables import Cell, Cells


@dataclass
class Axis:
    """One column of a grid that has the names down its side."""

    index: int
    heading: Cell
    day: Cell | None
    count: str | None
    total: bool
    year: str


@dataclass
class Pivot:
    block: Block
    axes: list[Axis]
    body: list[Cells]
    names: int
    counts: int | None  # a column that says which count each row has


def pivot_of(block: Block) -> Pivot | None:
    """None for a plain list."""
    last = block.headings[-1]
    has_names = any(labels.heads_names(cell.text) for row in block.headings for cell in row)
    if not has_names and (across := _names_across(block)):
        return across
    dated = any(labels.date_in(cell.text) for cell in last)
    position = block.above.index(last) if last in block.above else 0
    upper = block.above[position - 1] if position else None
    if upper is None and len(block.headings) > 1:
        upper = block.headings[0]
    counts = [name for cell in last if (name := labels.count_named(cell.text))]
    named_here = any(labels.heads_names(cell.text) for cell in last)
    if dated and named_here and {"wins", "losses"} <= set(counts) and _dates(last) < 2:
        return None
    over = (
        upper is not None
        and _dates(upper) > 0
        and (len(counts) > len(set(counts)) or (has_names and not named_here))
    )
    return _pivot(block, upper, last, block.body) if dated or over else None


def _dates(cells: Cells) -> int:
    return sum(bool(labels.date_in(cell.text)) for cell in cells)


def _mostly_counts(cells: Cells) -> bool:
    filled = [cell.text for cell in cells if cell.text]
    return 2 * sum(bool(labels.count_named(text)) for text in filled) > len(filled)


def _names_across(block: Block) -> Pivot | None:
    columns = [list(column) for column in zip(*block.headings, *block.body, strict=True)]
    columns = [column for column in columns if any(cell.text for cell in column)]
    top = len(block.headings)
    for index, column in enumerate(columns[:2]):
        # April and May could be players or months; the side with the greater share of dates has the dates.
        down = _dates(column[top:]) / max(1, sum(bool(cell.text) for cell in column[top:]))
        along = _dates(block.headings[-1]) / len(columns)
        headed = any(labels.heads_dates(cell.text) for cell in column[:top])
        if (
            down < 0.3
            or (down <= along and not headed)
            or (top == 1 and _mostly_counts(block.headings[0][index + 1 :]))
        ):
            continue
        if len(columns) > 1 and _mostly_counts(columns[1 - index][top:]):
            return _pivot(block, columns[0], columns[1], columns[2:], top)
        if not _is_list(column[top:], [each[0].text for each in columns[index + 1 :]]):
            return _pivot(block, None, column, columns[index + 1 :], top)
    return None


def _is_list(days: Cells, headings: list[str]) -> bool:
    """A list whose names have a heading that we do not know. Its dates repeat, or it heads a count."""
    dated = [cell.text for cell in days if cell.text]
    known = [text for text in headings if len(text) > 1 and meanings(text)]
    return bool(known) or 2 * len(set(dated)) <= len(dated)


def _pivot(block: Block, upper: Cells | None, lower: Cells, body: list[Cells], top: int = 0) -> Pivot | None:
    """`top` is the number of heading rows of a grid that was turned."""
    side = range(top or min(len(lower), 6))
    beside = {index: [row[index] for row in body] for index in side}
    counts = next((i for i in side if _mostly_counts(beside[i]) and not labels.date_in(lower[i].text)), None)
    headed = [i for i in side for row in (lower, upper or lower) if labels.heads_names(row[i].text)]
    worded = [i for i in side if i != counts and any(cell.text[:1].isalpha() for cell in beside[i])]
    headed = [i for i in headed if any(not labels.is_value(cell.text) for cell in beside[i])]
    if not headed + worded:
        return None
    names = (headed + worded)[0]
    if not top and "last" in lower[min(names + 1, len(lower) - 1)].text.lower():
        body = [
            [
                *row[:names],
                row[names].saying(f"{row[names].text} {row[names + 1].text}".strip()),
                *row[names + 1 :],
            ]
            for row in body
        ]
    columns = [
        index
        for index in range(top, len(lower))
        if (index > names and index != counts) or (index < names and lower[index].text and index != counts)
    ]
    axes = []
    for group in groups_of(upper, lower, columns):
        over = next((upper[i] for i in group if upper and upper[i].text), None)
        axes += [_axis(index, lower[index], over) for index in group]
    return Pivot(block, axes, body, names, counts)


def groups_of(upper: Cells | None, lower: Cells, columns: list[int]) -> list[list[int]]:
    """A merged heading is in its first cell, and a typed one often in the middle of its columns."""
    groups: list[list[int]] = [[]]
    seen: set[str] = set()
    labelled = False
    for index in columns:
        label = bool(upper and upper[index].text)
        if lower[index].text in seen or (label and labelled):
            groups.append([])
            seen, labelled = set(), False
        groups[-1].append(index)
        seen |= {lower[index].text} - {""}
        labelled = labelled or label
    return groups


def _axis(index: int, lower: Cell, upper: Cell | None) -> Axis:
    both = [lower, upper] if upper else [lower]
    day = next((cell for cell in both if labels.date_in(cell.text)), None)
    count = next((name for cell in both if (name := labels.count_in(cell.text))), None)
    total = labels.is_total(lower.text) or (
        day is None and (count is not None or any(labels.is_total(cell.text) for cell in both))
    )
    if any(labels.is_derived(cell.text) for cell in both if cell is not day) or (
        day is not lower and not total and not labels.count_in(lower.text)
    ):
        day, total = None, False
    if total and day is lower:
        day = None
    return Axis(index, lower, day, count, total, upper.text if upper else "")
