"""Columns that hold two values in a cell, or one value over several cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from chalicelib.sheets.dates import readings
from chalicelib.sheets.headers import meanings
from chalicelib.sheets.shapes import labels
from chalicelib.sheets.shapes.tables import Cell, Cells, Findings, Table

SAMPLE_ROWS = 40
_AND = re.compile(r"\s*[&/+]\s*|\s+and\s+", re.IGNORECASE)
_NUMBERS = re.compile(r"(\d{1,3}) ?(?:[-–—/:]|to) ?(\d{1,3})(?: ?[-–—/] ?(\d))?")
_ROUND = re.compile(
    r"(?:(?:game|set|g|s) ?\d+\W*)?(?:round|rnd|rd|game|r|g|#)?\W*\d+(?:[-.]\d)?", re.IGNORECASE
)
Reader = Callable[[Cells, Findings], list[str] | None]


@dataclass(frozen=True)
class Split:
    columns: list[int]
    headings: list[str]
    read: Reader  # None when a question was asked instead


def splits(heading: list[str], rows: list[list[str]]) -> list[Split]:
    columns = [
        [row[i].strip() for row in rows[:SAMPLE_ROWS] if i < len(row) and not labels.is_away(row[i])]
        for i in range(len(heading))
    ]
    fields = {field for text in heading for field in meanings(text)[:1]}
    found = _pairs(heading, columns) + _scores(heading, columns)
    if found or not fields.isdisjoint(("a1", "partner")):
        return found
    return _records(heading, columns)


def split_table(table: Table, findings: Findings) -> Table:
    found = splits(
        [cell.text for cell in table.heading],
        [[cell.text for cell in row] for row in table.rows[:SAMPLE_ROWS]],
    )
    taken = {index for split in found for index in split.columns}
    heading = _emptied(table.heading, taken)
    heading += [table.heading[split.columns[0]].saying(text) for split in found for text in split.headings]
    rows = []
    for row in table.rows:
        cells = _emptied(row, taken)
        for split in found:
            texts = split.read([row[index] for index in split.columns], findings) or []
            cells += [row[split.columns[0]].saying(text) for text in texts]
        if len(cells) == len(heading):
            rows.append(cells)
        else:
            findings.leave_out(row[0], "waits for an answer")
    return Table(table.source, heading, rows)


def _emptied(row: Cells, taken: set[int]) -> Cells:
    """The other columns keep their letters."""
    return [cell.saying("") if index in taken else cell for index, cell in enumerate(row)]


def _mostly(texts: list[str], test: Callable[[str], object]) -> bool:
    return bool(texts) and 2 * sum(bool(test(text)) for text in texts) >= len(texts)


def _pairs(heading: list[str], columns: list[list[str]]) -> list[Split]:
    paired = [
        i
        for i, texts in enumerate(columns)
        if _mostly(texts, lambda t: _AND.search(t) and not re.match(r"\d", t))
    ]
    against = [i for i in paired if heading[i].strip().lower() in ("opponents", "opponent", "against", "vs")]
    if against and any("partner" in meanings(text) for text in heading):
        return [Split(against[:1], ["opponent 1", "opponent 2"], _read_pair)]
    sides = {labels.heads_pair(heading[i]): i for i in reversed(paired)}
    if "a" not in sides or "b" not in sides:
        return []
    a, b = sides["a"], sides["b"]
    found = [Split([a], ["a1", "a2"], _read_pair), Split([b], ["b1", "b2"], _read_pair)]
    if heading[a].strip().lower().startswith("win"):
        return [*found, Split([a], ["winner"], lambda cells, _: ["a" if cells[0].text else ""])]
    named = [i for i in paired if i not in (a, b) and "winner" in meanings(heading[i])]
    return found + [Split([i, a, b], ["winner"], _read_winner) for i in named[:1]]


def _scores(heading: list[str], columns: list[list[str]]) -> list[Split]:
    by_player = any("partner" in meanings(text) for text in heading)
    if not by_player and not any(labels.heads_pair(text) or "a1" in meanings(text) for text in heading):
        return []
    headings = ["points", "opponent points"] if by_player else ["a points", "b points"]
    scores = [
        i
        for i, text in enumerate(heading)
        if "points" in meanings(text) or text.strip().lower() in ("result", "final")
    ]
    for index in scores:
        if _mostly(columns[index], lambda text: _NUMBERS.fullmatch(text) or readings(text)):
            return [Split([index], headings, _read_score)]
    if len(scores) == 2 and not by_player and all(_mostly(columns[i], str.isdecimal) for i in scores):
        return [
            Split([i], [text], lambda cells, _: [cells[0].text])
            for i, text in zip(scores, headings, strict=True)
        ]
    return []


def _records(heading: list[str], columns: list[list[str]]) -> list[Split]:
    counts = [labels.count_named(text) for text in heading]
    lacking = [i for i, name in enumerate(("wins", "losses", "ties")) if name not in counts]
    if lacking in ([], [2]):
        return []
    marked = [i for i, text in enumerate(heading) if _ROUND.fullmatch(text.strip())]
    if labels.RECORD in counts:
        taken, read = [counts.index(labels.RECORD)], _read_one_record
    elif len(marked) > 1 and _mostly(
        [text for i in marked for text in columns[i]], lambda t: t.lower() in labels.MARKS
    ):
        taken, read = marked, _read_marks
    else:
        return []

    def read_lacking(cells: Cells, findings: Findings) -> list[str] | None:
        record = read(cells, findings)
        return record and [record[index] for index in lacking]

    return [Split(taken, [("wins", "losses", "ties")[index] for index in lacking], read_lacking)]


def _read_pair(cells: Cells, findings: Findings) -> list[str] | None:
    names = _AND.split(cells[0].text)
    if len(names) == 2:
        return names
    if not cells[0].text or labels.is_sum_row(cells[0].text):
        return [cells[0].text, ""]
    findings.ask(
        cells[0],
        f"“{cells[0].text}” is not two names.",
        "Write them as Ann & Bea, with Ghost for an empty seat.",
    )
    return None


def _read_winner(cells: Cells, _: Findings) -> list[str]:
    winner, a, b = (set(_AND.split(cell.text.casefold())) for cell in cells)
    if cells[0].text and winner in (a, b):
        return ["a" if winner == a else "b"]
    return [cells[0].text]


def _read_score(cells: Cells, findings: Findings) -> list[str] | None:
    numbers = _numbers(cells[0], findings, "a score", "21-9")
    return numbers and numbers[:2]


def _read_one_record(cells: Cells, findings: Findings) -> list[str] | None:
    return read_record(cells[0], findings)


def read_record(cell: Cell, findings: Findings) -> list[str] | None:
    """Wins, losses and ties."""
    if re.fullmatch(r"[WLT]([ ,]*[WLT])*", cell.text.upper()):
        return [str(cell.text.upper().count(mark)) for mark in "WLT"]
    return _numbers(cell, findings, "a won-lost record", "8-4")


def _numbers(cell: Cell, findings: Findings, what: str, example: str) -> list[str] | None:
    if labels.is_away(cell.text):
        return ["", "", ""]
    if match := _NUMBERS.fullmatch(cell.text.lstrip("'")):
        return list(match.groups(""))
    if day := next(iter(readings(cell.text).values()), None):
        ways = dict.fromkeys((f"{day.month}-{day.day}", f"{day.day}-{day.month}"))
        findings.ask(
            cell,
            f"The spreadsheet has turned {what} into the date “{cell.text}”.",
            "Say what was typed.",
            *ways,
        )
    else:
        findings.ask(cell, f"“{cell.text}” is not {what}.", f"Write it as {example}.")
    return None


def _read_marks(cells: Cells, findings: Findings) -> list[str] | None:
    marks = [cell for cell in cells if not labels.is_away(cell.text)]
    unknown = [cell for cell in marks if cell.text.lower() not in labels.MARKS]
    for cell in unknown:
        findings.ask(cell, f"“{cell.text}” does not say how the round went.", "Put W, L or T.", "W", "L", "T")
    if unknown:
        return None
    places = [labels.MARKS[cell.text.lower()] for cell in marks]
    return [str(places.count(place)) if places else "" for place in range(3)]
