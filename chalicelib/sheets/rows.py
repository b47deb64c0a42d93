"""The rows below a header: typed cells, with every failure noted against its cell."""

import re
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from chalicelib.core.errors import Impossible
from chalicelib.core.names import checked_name, normalized
from chalicelib.game.limits import MAX_COUNT
from chalicelib.game.results import SEATS
from chalicelib.sheets.columns import Header, spoken_field
from chalicelib.sheets.problems import Answers, Kind, Problem

_FORMULA = re.compile(r"'*[=+\-@\uff1d\uff0b\uff0d\uff20]")


def guarded(text: str) -> str:
    return "'" + text if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


NAME_FIELDS = (*SEATS, "player", "partner", "opponent_1", "opponent_2")
NAME_FIX = "Put the player's name, or Ghost for an empty seat."
_HEAD_TABLE = re.compile("^(head|top|high)( table)?$")
_SUB_FOR = re.compile(
    r"(?<=\w)\.?(\s*[(\[]|\s*,|\s+[-–])\s*(sub(bing|stitute)?\b|(in )?for\s).*$", re.IGNORECASE
)
_NOTHING = {"", "-", "--", "–", "—"}


class When(NamedTuple):
    day: date
    evening: str = ""
    is_id: bool = False  # else `evening` only tells this sheet's evenings apart


UNDATED = When(date.min)


@dataclass(slots=True)
class Row:
    header: Header
    key: int  # its line in the grid, which is the file's unless the grid was unfolded
    cells: dict[str, str]
    problems: list[Problem] = field(default_factory=list)
    when: When = UNDATED
    names: dict[str, str] = field(default_factory=dict)
    in_doubt: bool = False
    skipped: str | None = None  # why, if it turned out not to count
    is_month: bool = False  # its date has no day
    subs: set[str] = field(default_factory=set)  # the fields in which a name says that she is one

    @property
    def line(self) -> int:
        return self.header.grid.file_line(self.key)

    @property
    def where(self) -> str:
        tab = self.header.grid.spot(self.key, 0).name
        return f"line {self.line} of “{tab}”" if tab else f"line {self.line}"

    def count(self, name: str) -> int:
        """For a look at the numbers before they are judged: 0 where there is none."""
        return _whole(self.text(name), MAX_COUNT) or 0

    def is_zero(self, name: str) -> bool:
        return _whole(self.text(name), MAX_COUNT) == 0

    def text(self, name: str) -> str:
        return self.cells.get(name, "")

    def has(self, name: str) -> bool:
        return self.text(name) not in _NOTHING

    def says(self, name: str) -> bool | None:
        return self.text(name).lower() not in ("no", "n", "false", "0") if self.has(name) else None

    def problem(
        self, name: str | None, message: str, fix: str, *suggestions: str, kind: Kind = "cell"
    ) -> Problem:
        column = self.header.places().get(name or "")
        spot = self.header.grid.spot(self.key, column or 0)
        has_cell = column is not None
        return Problem(
            kind=kind if has_cell or kind != "cell" else "row",
            line=spot.line,
            sheet=spot.name,
            cell=spot.address if has_cell else None,
            value=self.text(name or "") if has_cell else None,
            message=message,
            fix=fix,
            suggestions=list(suggestions),
        )

    def fault(self, name: str | None, message: str, fix: str, *suggestions: str) -> None:
        self.problems.append(self.problem(name, message, fix, *suggestions))

    def number(self, name: str, most: int, least: int = 0, blank: int = 0) -> int:
        text = self.text(name)
        if least:
            text = re.sub(r"^(round|game|set|table|[rgt#]) ?", "", _HEAD_TABLE.sub("1", text.lower()))
        value = _whole(text, most) if self.has(name) else blank
        if value is None or not least <= value <= most:
            found = f"“{self.text(name)}” cannot be" if self.has(name) else "This row lacks"
            self.fault(
                name, f"{found} the {spoken_field(name)}.", f"Put a whole number from {least} to {most:,}."
            )
            return least
        return value

    def read_names(self) -> None:
        for name in filter(self.cells.__contains__, NAME_FIELDS):
            text = unguarded(self.text(name)) + (" " + self.text("last_name")) * (name == "player")
            if not self.header.exported and (remark := _SUB_FOR.search(text.strip())):
                text = text.strip()[: remark.start()]
                self.subs.add(name)
            try:
                self.names[name] = checked_name(text if self.has(name) or self.header.exported else "")
            except ValueError as error:
                self.fault(name, f"{error}.", NAME_FIX)


def _whole(text: str, most: int) -> int | None:
    text = normalized("NFKC", text).removeprefix("'").removeprefix("+")
    if re.fullmatch(r"[0-9](?:[.,][0-9]{1,20})?[eE]\+?0?[0-9]", text):
        value = Decimal(text.replace(",", "."))
        return int(value) if value == int(value) else None
    if re.fullmatch(r"[0-9]{1,3}[.,]000", text) and 0 < int(text[:-4]) * 1000 <= most:
        return None  # twelve, or twelve thousand?
    if match := re.fullmatch(r"([0-9]{1,9})(?:[.,]0*)?", text):
        return int(match[1])
    grouped = re.fullmatch(r"([1-9][0-9]{0,2})[.,' ]([0-9]{3})(?:[.,]0{1,2})?", text)
    return int(grouped[1] + grouped[2]) if grouped else None


class TotalsRow(NamedTuple):
    row: Row
    rows_above: int


class Asking:
    """Questions whose answers are words. Without an answer it gives None, and has added its question."""

    def __init__(self, answers: Answers, problems: list[Problem]) -> None:
        self.problems = problems
        self.given = {key: choice for key, _, choice in (each.rpartition(":") for each in answers.corrected)}

    def ask(
        self, row: Row, key: str, message: str, choices: dict[str, str], cell: str | None = None
    ) -> str | None:
        """`choices` has each answer in words. With a `cell`, she can correct that instead."""
        answer = self.given.get(key)
        if answer is None:
            fix = " Or: ".join(f"{words}." for words in choices.values())
            problem = row.problem(cell, message, fix, *choices, kind="corrected")
            self.problems.append(problem.but(value=key, labels=list(choices.values())))
        elif answer not in choices:
            raise Impossible(f"Answer {key} with {' or '.join(choices)}.", "corrected")
        return answer
