"""Blocks with a row for each player or table, whose date is above them or on their tab."""

import re

from chalicelib.sheets.dates import readings
from chalicelib.sheets.grid import Spot
from chalicelib.sheets.headers import meanings
from chalicelib.sheets.shapes import labels
from chalicelib.sheets.shapes.blocks import Block
from chalicelib.sheets.shapes.tables import Cell, Cells, Findings, Table

_SUMMARY = re.compile(r"summary|leader|standings|ytd|overall|^totals?$", re.IGNORECASE)
_LIKE_A_DATE = re.compile(
    r"^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\W+\d|\d[-/.]\d+[-/.]\d", re.I
)


def tab_label(tab: str) -> labels.DateLabel | None:
    return None if _SUMMARY.search(tab) else labels.date_in(tab)


def date_cell(block: Block, findings: Findings) -> Cell | None:
    """The nearest label above the block, or else the tab's name; of the two, the one that names a day."""
    if any(labels.heads_dates(cell.text) for cell in block.headings[-1]) or _SUMMARY.search(block.source.tab):
        return None
    if any(cell.text.lower() in ("nights", "evenings", "nights played") for cell in block.headings[-1]):
        return None  # the totals of several
    on_tab = tab_label(block.source.tab)
    tab = Cell(block.source.tab, Spot(block.source.name, block.headings[-1][0].spot.line, 0))
    dated = [
        cell
        for row in reversed(block.above)
        if row != block.headings[-1]
        for cell in row
        if labels.date_in(cell.text)
    ]
    if not dated:
        return tab if on_tab else None
    # “Hostess: June” may stand nearer than the date does.
    title = next((cell for cell in dated if _days(cell.text)), dated[0])
    if on_tab and _days(tab.text) and not _days(title.text):
        return tab
    if on_tab and _months(title.text).isdisjoint(_months(tab.text)) and not _days(title.text):
        message = f"“{title.text}” is on the tab “{tab.text}”, which names another month."
        findings.ask(title, message, "Write the night's whole date in this cell.")
    elif _days(tab.text) and on_tab and _days(title.text).isdisjoint(_days(tab.text)):
        findings.notes.append(f"On the tab “{tab.text}”, the date is taken from the title “{title.text}”.")
    return title


def _days(text: str) -> set[tuple[int, int]]:
    label = labels.date_in(text) or labels.DateLabel()
    if label.month:
        return {(label.month, label.day)} if label.day else set()
    days = readings(label.text if label.whole else f"{label.text}/2024")
    return {(day.month, day.day) for day in days.values()}


def _months(text: str) -> set[int]:
    label = labels.date_in(text)
    return {label.month} if label and label.month else {month for month, _ in _days(text)}


def list_table(block: Block, day: Cell | None, findings: Findings, label_is: str) -> Table:
    heading = block.headings[-1]
    names = next((i for i, cell in enumerate(heading) if labels.heads_names(cell.text)), 0)
    counts = {i: name for i, cell in enumerate(heading) if (name := labels.count_named(cell.text))}
    games = [index for index, cell in enumerate(heading) if "game" in meanings(cell.text)]
    rows: list[Cells] = []
    for row in block.body:
        label = row[names].text or next(cell.text for cell in row if cell.text)
        is_anyones = row[names].text or any(row[index].text.isdecimal() for index in games)
        if labels.is_sum_row(label) or (not is_anyones and _sums(row, rows, list(counts))):
            findings.leave_out(row[names], "holds totals")
            if day and label_is == "date" and not labels.is_derived(label):
                for index, name in counts.items():
                    findings.keep_total(row[index], None, name, (day.text,))
        elif counts and all(labels.is_away(row[index].text) for index in counts):
            if day and _LIKE_A_DATE.search(label):
                message = f"“{label}” looks like the date of the rows below, but cannot be read as one."
                findings.ask(
                    next(cell for cell in row if cell.text == label),
                    message,
                    "Write it as March 14, 2026, or skip the row.",
                )
            rows.append([cell.saying("") if index in counts else cell for index, cell in enumerate(row)])
        else:
            rows.append(row)
    if day is None:
        return Table(block.source, heading, rows)
    return Table(block.source, [*heading, day.saying(label_is)], [[*row, day] for row in rows])


def _sums(row: Cells, above: list[Cells], columns: list[int]) -> bool:
    stated = [index for index in columns if row[index].text.isdecimal()]
    if not stated or len(above) > 400:
        return False
    return all(
        int(row[i].text) == sum(int(each[i].text) for each in above if each[i].text.isdecimal())
        for i in stated
    )
