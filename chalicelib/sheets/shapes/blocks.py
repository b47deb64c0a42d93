"""Cut a tab into blocks, stacked or side by side: each has titles, headings and a body."""

from dataclasses import dataclass, field
from itertools import pairwise

from chalicelib.sheets.grid import Grid, Line, letter
from chalicelib.sheets.headers import meanings
from chalicelib.sheets.shapes import labels
from chalicelib.sheets.shapes.tables import Cells, Workbench

MAX_LINES_ABOVE = 30


@dataclass
class Section:
    """Lines of a tab, across its whole width."""

    above: list[Line] = field(default_factory=list)  # titles and headings, in order
    headings: list[Line] = field(default_factory=list)
    body: list[Line] = field(default_factory=list)


@dataclass
class Block:
    source: Grid
    above: list[Cells]
    headings: list[Cells]
    body: list[Cells]
    banner: list[str]  # the texts above, also those over its neighbours


def sections(grid: Grid) -> list[Section]:
    found = [Section()]
    for line, following in pairwise([*grid.lines, (0, [])]):
        heading = _is_heading(line[1], following[1])
        if heading or _is_title(line[1], following[1], found[-1]):
            if found[-1].body:
                found.append(Section())
            found[-1].above.append(line)
            if heading:
                found[-1].headings.append(line)
        else:
            found[-1].body.append(line)
    return _with_headings(found)


def _filled(texts: list[str]) -> list[str]:
    return [text.strip() for text in texts if text.strip()]


def _is_label(text: str) -> bool:
    return bool(
        meanings(text)
        or labels.date_in(text)
        or labels.count_in(text)
        or labels.is_total(text)
        or labels.is_derived(text)
    )


def _is_heading(texts: list[str], following: list[str]) -> bool:
    filled = _filled(texts)
    if len(filled) < 2:
        return False
    if any(map(labels.heads_names, filled[:8])):
        return True
    if "1 2 3" in " ".join(filled) and sum(text.strip().lower() in labels.MARKS for text in following) > 2:
        return True  # numbered rounds, over their marks
    if any(map(labels.is_value, filled)) or (
        all(text.lower() in labels.MARKS for text in filled[2:] or "-") and not labels.count_named(filled[0])
    ):
        return False
    if labels.heads_dates(filled[0]) and len(filled) == 2 and labels.date_in(filled[1]):
        return False
    if labels.heads_dates(filled[0]) and not any(map(labels.date_in, filled[1:2])) and len(filled) > 2:
        return True
    if sum(map(_is_label, filled)) >= max(2, len(filled) - 1):
        return True
    below = [text for text in _filled(following)[:2] if not labels.is_value(text)]
    over_dates = any(labels.date_in(text) or labels.is_total(text) for text in below)
    over_counts = len(_filled(following)) > 3 and all(map(labels.count_named, _filled(following)[1:]))
    cornered = (
        not texts[0].strip() or labels.heads_dates(filled[0]) or labels.count_in(filled[0]) or len(filled) > 3
    )
    return bool(
        (over_dates or over_counts)
        and cornered
        and not any(map(labels.is_away, filled))
        and not _is_day(filled[0])
    )


def _is_day(text: str) -> bool:
    label = labels.date_in(text)
    return bool(label and (label.text or label.day or label.year))


def _is_title(texts: list[str], following: list[str], section: Section) -> bool:
    filled = _filled(texts)
    if any(labels.is_value(text) and not labels.YEAR.fullmatch(text) for text in filled):
        return False
    if any(text.lower() in labels.MARKS or labels.is_away(text) for text in filled[1:]):
        return False
    if not section.headings and not section.body:
        return True
    if len(filled) > 1 and all(map(labels.date_in, filled)):
        return True
    if any(map(labels.heads_names, following[:8])):
        return True
    return (
        any(labels.date_in(text) or labels.count_mentioned(text) for text in filled[:4]) and len(filled) <= 4
    )


def _with_headings(found: list[Section]) -> list[Section]:
    """A block with only a label above it goes on under the headings before it."""
    kept: list[Section] = []
    for section in found:
        if kept and not section.headings:
            if not section.body or _is_absent_player(section, kept[-1]):
                kept[-1].body += section.above + section.body
                continue
            section.headings = kept[-1].headings
        kept.append(section)
    return kept


def _is_absent_player(section: Section, before: Section) -> bool:
    """June with no scores is not a month, unless the same people play again below her."""
    if any(_is_day(text) or labels.count_mentioned(text) for _, texts in section.above for text in texts):
        return False
    column = next(i for i, text in enumerate(section.above[-1][1]) if text.strip())
    if not any(
        map(labels.heads_names, before.headings[-1][1][column : column + 1] if before.headings else [])
    ):
        return False
    earlier = {tuple(texts[column : column + 1]) for _, texts in before.body[-400:]}
    return earlier.isdisjoint(tuple(texts[column : column + 1]) for _, texts in section.body)


def supply_headings(section: Section) -> bool:
    """For a sheet that starts with its first player. Which count is which has to be asked."""
    first = section.body[0][1] if section.body else []
    if section.headings or sum(map(labels.is_value, first)) < 2:
        return False
    if any(len(_filled(texts)) >= len(_filled(first)) for _, texts in section.above):
        return False  # headings, in words that we do not know
    headings = [f"Column {letter(index)}" for index in range(len(first))]
    words = [i for i, text in enumerate(first) if text.strip() and not labels.is_value(text)]
    days = [i for i in words if _is_day(first[i])]
    names = [i for i in words if i not in days]
    if len(days) == 1:
        headings[days[0]] = "Date"
    if len(names) == 1:
        headings[names[0]] = "Name"
    section.headings = [(section.body[0][0], headings)]
    return bool(names)


def spans(section: Section) -> list[range]:
    """The columns of each block: a new one starts where the names are headed again."""
    width = max(len(texts) for _, texts in section.headings + section.body)
    for _, texts in section.headings[-2:]:
        names = [i for i, text in enumerate(texts) if labels.heads_names(text)]
        names = [i for i in names if texts[i].strip() == texts[names[0]].strip()]
        if len(names) > 1 and all(right - left > 1 for left, right in pairwise(names)):
            lead = names[0] - next(i for i, text in enumerate(texts) if text.strip())
            starts = [0, *(i - lead for i in names[1:]), width]
            return [range(start, end) for start, end in pairwise(starts)]
    return [range(width)]


def blocks(grid: Grid, section: Section, bench: Workbench) -> list[Block]:
    above = section.above[-MAX_LINES_ABOVE:]
    banner = [text for _, texts in reversed(above) for text in _filled(texts)][:200]
    found = []
    for columns in spans(section):
        parts = [
            [bench.cells(grid, line, columns) for line in lines]
            for lines in (above, section.headings[-2:], section.body)
        ]
        titles, headings, body = ([row for row in part if any(cell.text for cell in row)] for part in parts)
        if headings and body:
            found.append(Block(grid, titles, headings, body, banner))
    return found
