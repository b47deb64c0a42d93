"""Any supported file as rows of text."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from chalicelib.core.errors import Impossible, TooLarge
from chalicelib.sheets.headers import HEADER_SEARCH_ROWS, recognised
from chalicelib.sheets.problems import Problem
from chalicelib.sheets.workbook import MAX_CELLS, cut_short, is_workbook, read_workbook

MAX_BYTES = 4 << 20
MAX_ROWS = 20_000
TOO_MANY_ROWS = f"A sheet can have at most {MAX_ROWS:,} rows. Split it, by year for instance."
NOT_A_SHEET = "This file is not a spreadsheet. Save it as CSV, XLSX, XLS or ODS, then try again."

Line = tuple[int, list[str]]


def letter(index: int) -> str:
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def column_index(letters: str) -> int:
    return sum(26**power * (ord(each) - ord("A") + 1) for power, each in enumerate(reversed(letters))) - 1


class Spot(NamedTuple):
    """A cell of the file. `name` is its grid's."""

    name: str | None
    line: int
    column: int

    @property
    def address(self) -> str:
        prefix = f"{self.name}!" if self.name else ""
        return f"{prefix}{letter(self.column)}{self.line}"


class LeftOut(NamedTuple):
    name: str | None
    line: int
    reason: str


class OwnTotal(NamedTuple):
    """A sum that the sheet states, for checking ours against."""

    name: str | None  # a player as typed; None for everybody
    count: str  # type: ignore[assignment]  # a field of a card
    value: int
    dates: tuple[str, ...]  # as the date column of its grid spells them
    address: str


@dataclass(frozen=True)
class Grid:
    """A tab, or what was unfolded from tabs. Then a line's number is only a key, and `origins` places it."""

    name: str | None  # only when a workbook has several
    lines: list[Line]  # without the empty ones
    tab: str = ""  # a lone tab's name too; empty for CSV
    origins: dict[int, list[Spot]] = field(default_factory=dict)  # by line, then column
    left_out: list[LeftOut] = field(default_factory=list)
    own_totals: list[OwnTotal] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    guessed_encoding: str | None = None  # of a text file that is not Unicode
    is_pointed: bool = False  # she has shown where things are, so nothing is guessed

    def spot(self, line: int, column: int) -> Spot:
        spots = self.origins.get(line)
        return spots[min(column, len(spots) - 1)] if spots else Spot(self.name, line, column)

    def address(self, line: int, column: int) -> str:
        return self.spot(line, column).address

    def file_line(self, line: int) -> int:
        """The line to name in a message."""
        return self.spot(line, 0).line

    def sources(self, line: int) -> set[tuple[str | None, int]]:
        """The grid's name and the number of each line of the file that went into this one."""
        return {(spot.name, spot.line) for spot in self.origins.get(line) or [self.spot(line, 0)]}


def read_grids(data: bytes, encoding: str | None = None) -> list[Grid]:
    if len(data) > MAX_BYTES:
        raise TooLarge(f"A sheet can be at most {MAX_BYTES >> 20} MB. Split it, by year for instance.")
    if is_workbook(data):
        sheets = [(name, lines) for name, lines in read_workbook(data) if lines]
        return [Grid(name if len(sheets) > 1 else None, lines, name) for name, lines in sheets]
    text, guessed = decoded(data, encoding)
    lines = split_text(text)
    return [Grid(None, lines, guessed_encoding=guessed)] if lines else []


def decoded(data: bytes, encoding: str | None = None) -> tuple[str, str | None]:
    """The text, and its encoding if that is only a guess."""
    import chardet

    used = encoding or chardet.detect(data, max_bytes=MAX_BYTES)["encoding"]
    if used is None or data.startswith(b"%PDF"):
        raise Impossible(NOT_A_SHEET)
    try:
        text = data.decode(used).rstrip("\0\x1a").lstrip("\ufeff")
    except (LookupError, ValueError):
        message = f"This file is not text in the encoding {used[:30]}. Save it as CSV UTF-8, or as XLSX."
        raise Impossible(message, "encoding") from None
    is_sure = encoding or text.isascii() or used.lower().startswith("utf")
    return text, None if is_sure else used


def split_text(text: str) -> list[Line]:
    declared = re.match(r'"?sep=([^"\r\n])"?[^\r\n]*', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() :]
    separator = declared[1] if declared else max(",;\t|", key=lambda each: _fit(text, each))
    lines = list(islice(_lines(text, separator), 2 * MAX_ROWS))
    if len(lines) == 2 * MAX_ROWS or sum(len(cells) for _, cells in lines) > MAX_CELLS:
        raise TooLarge(TOO_MANY_ROWS)
    return lines


def _fit(text: str, separator: str) -> tuple[int, int]:
    top: list[Line] = []
    with suppress(Impossible):
        top.extend(islice(_lines(text[:100_000], separator), HEADER_SEARCH_ROWS))
    return max(((recognised(cells), len(cells)) for _, cells in top), default=(0, 0))


def _lines(text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != " ")
    line = 1
    try:
        for cells in reader:
            # A quote that is never closed swallows the rows below it, and they would be lost silently.
            if reader.line_num > line and any(_holds_rows(cell, separator) for cell in cells):
                raise csv.Error
            if "".join(cells).strip():
                yield line, list(map(cut_short, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise Impossible(
            f"Line {line} has a quotation mark that is never closed, or an endless cell."
        ) from None


def _holds_rows(cell: str, separator: str) -> bool:
    return any(part.count(separator) >= 3 and re.search("[0-9]", part) for part in cell.splitlines()[1:])
