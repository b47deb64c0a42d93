"""The rows below a header: typed cells, with every failure noted against its cell."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from chalicelib.club.cards import Card
from chalicelib.core.names import checked_name, normalized, tidy
from chalicelib.game.results import SEATS
from chalicelib.sheets.columns import Header, spoken_field
from chalicelib.sheets.dates import readings
from chalicelib.sheets.problems import Kind, Problem
from chalicelib.sheets.text import unguarded

NAME_FIELDS = (*SEATS, "player", "partner", "opponent_1", "opponent_2")
NAME_FIX = "Put the player's name, or Ghost for an empty seat."
_NOTHING = {"", "-", "--", "–", "—"}
_TOTAL = re.compile(r"\b((sub)?totals?|averages?)\b|^(sums?|summe|gesamt):?$", re.IGNORECASE)


class When(NamedTuple):
    day: date
    evening: str = ""
    is_id: bool = False  # else `evening` only tells this sheet's evenings apart


UNDATED = When(date.min)


@dataclass(slots=True)
class Row:
    header: Header
    line: int
    cells: dict[str, str]
    problems: list[Problem] = field(default_factory=list)
    when: When = UNDATED
    names: dict[str, str] = field(default_factory=dict)
    in_doubt: bool = False

    def text(self, name: str) -> str:
        return self.cells.get(name, "")

    def has(self, name: str) -> bool:
        return self.text(name) not in _NOTHING

    def says(self, name: str) -> bool | None:
        return self.text(name).lower() not in ("no", "n", "false", "0") if self.has(name) else None

    def problem(
        self, name: str | None, message: str, fix: str, *suggestions: str, kind: Kind = "cell"
    ) -> Problem:
        column = next((column for column in self.header.columns if name and column.field == name), None)
        return Problem(
            kind=kind if column or kind != "cell" else "row",
            line=self.line,
            sheet=self.header.grid.name,
            cell=f"{column.letter}{self.line}" if column else None,
            value=self.text(name or "") if column else None,
            message=message,
            fix=fix,
            suggestions=list(suggestions),
        )

    def fault(self, name: str | None, message: str, fix: str, *suggestions: str) -> None:
        self.problems.append(self.problem(name, message, fix, *suggestions))

    def number(self, name: str, most: int, least: int = 0, blank: int = 0) -> int:
        text = (
            re.sub(r"^(round|game|table|[rgt#]) ?", "", self.text(name).lower()) if least else self.text(name)
        )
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


def read_rows(header: Header, fixes: dict[str, str], notes: list[str]) -> Iterator[Row]:
    """Skips what is not a result: totals, repeated headers and remarks. Blanks in a block repeat its top."""
    places, titles = header.places(), header.grid.lines[header.position][1]
    above: dict[str, str] = {}
    clean = tidy if header.exported else _plain
    for line, cells in header.grid.lines[header.position + 1 :]:
        texts = {name: clean(cells[index]) if index < len(cells) else "" for name, index in places.items()}
        for name, index in places.items() if fixes else ():
            texts[name] = tidy(fixes.get(f"{header.columns[index].letter}{line}", texts[name]))
        row = Row(header, line, texts)
        if cells == titles or _is_total(row, cells):
            continue
        if _is_remark(row):
            if re.search("[0-9]", row.text("date")):  # even half a date ends the block above
                above = {"date": row.text("date")}
            if row.text("player") or not readings(row.text("date")):
                notes.append(f"Line {line} has no scores and was left out: {tidy(' '.join(cells))[:80]}")
            continue
        if "".join(cells[len(titles) :]).strip():
            row.fault(None, "This row has more cells than the header.", "Look for a stray separator in it.")
        above = _filled_down(row, above)
        yield row


def _plain(cell: str) -> str:
    text = tidy(cell)
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def _is_total(row: Row, cells: list[str]) -> bool:
    names = [row.text(name) for name in NAME_FIELDS if row.has(name)]
    if len(names) > 1 or (row.header.exported and row.has("evening_id")):
        return False
    return any(_TOTAL.search(text.strip()) for text in names or cells)


def _is_remark(row: Row) -> bool:
    if row.header.layout == "cards":  # a name with nothing but dashes is someone who did not come
        return not any(row.has(name) for name in Card.model_fields)
    filled = [name for name in row.cells if row.has(name) and name not in ("date", "evening", "last_name")]
    return len(filled) <= 1


def _filled_down(row: Row, above: dict[str, str]) -> dict[str, str]:
    block = ("date", "evening", "evening_id", "game", "round")
    for name in filter(row.cells.__contains__, block):
        if row.cells[name] and row.cells[name] != above.get(name) and name == "date":
            break
        row.cells[name] = row.cells[name] or above.get(name, "")
    return {name: row.text(name) for name in block}
