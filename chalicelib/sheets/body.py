"""Sort the lines below a header into results, totals and remarks."""

import re

from chalicelib.club.cards import Card
from chalicelib.core.names import tidy
from chalicelib.sheets.accounts import Ledger
from chalicelib.sheets.columns import Header
from chalicelib.sheets.dates import month_and_year, readings
from chalicelib.sheets.rows import NAME_FIELDS, Row, TotalsRow

_COUNTS = tuple(Card.model_fields)
_TOTAL_ROW = re.compile(
    r"\b((sub)?totals?|averages?|ytd|(year|season).to.date)\b|^(sums?|summe|gesamt|overall):?$", re.IGNORECASE
)
_AWAY = re.compile(r"\(?(absent|abs|away|out|sick|ill|dnp|did not play|no.?show|not here|excused|n/a)[.)]?")
_A_TOTAL = "A total"


class Body:
    """Blanks in a block repeat its top."""

    def __init__(self, header: Header, fixes: dict[str, str], ledger: Ledger) -> None:
        self.rows: list[Row] = []
        self.totals: list[TotalsRow] = []
        self.notes: list[str] = []
        self._header, self._ledger = header, ledger
        self._titles = header.grid.lines[header.position][1]
        self._above: dict[str, str] = {}
        self._after_total = False
        places, added_up = header.places(), header.added_up()
        clean = tidy if header.exported else _plain
        for line, cells in header.grid.lines[header.position + 1 :]:
            texts = {
                name: clean(cells[index]) if index < len(cells) else "" for name, index in places.items()
            }
            for name, index in places.items() if fixes and not header.grid.origins else ():
                texts[name] = tidy(fixes.get(header.grid.address(line, index), texts[name]))
            for name, indexes in added_up.items():
                texts[name] = _sum_of([clean(cells[index]) for index in indexes if index < len(cells)])
            self._sort(Row(header, line, texts), cells)
        if _is_unlabelled_sum(self.rows):
            self._skip(self.rows.pop(), _A_TOTAL)

    def _sort(self, row: Row, cells: list[str]) -> None:
        if cells == self._titles:
            self._skip(row, "The headings again")
        elif _is_total(row, cells):
            self._total(row, cells)
        elif _is_remark(row):
            self._remark(row, cells)
        elif _was_away(row):
            self._after_total &= not row.has("date")
            self._above = _filled_down(row, self._above)
            self._skip(row, "She was away")
            self.notes.append(f"{row.text('player')} played no rounds on {row.where}, so she was away.")
        else:
            self._result(row, cells)

    def _skip(self, row: Row, reason: str) -> None:
        self._ledger.skip(self._header.grid, row.key, reason)

    def _total(self, row: Row, cells: list[str]) -> None:
        self._skip(row, _A_TOTAL)
        self._after_total = True
        if self._header.layout == "cards" and "average" not in " ".join(cells).lower():
            self.totals.append(TotalsRow(row, len(self.rows)))

    def _remark(self, row: Row, cells: list[str]) -> None:
        self._skip(row, "It has no scores")
        # Even half a date ends the block above.
        if re.search("[0-9]", row.text("date")) or month_and_year(row.text("date"))[0]:
            self._above = {"date": row.text("date")}
            self._after_total = False
        if row.text("player") or not readings(row.text("date")):
            self.notes.append(f"Line {row.line} has no scores and was left out: {tidy(' '.join(cells))[:80]}")

    def _result(self, row: Row, cells: list[str]) -> None:
        if "".join(cells[len(self._titles) :]).strip():
            row.fault(None, "This row has more cells than the header.", "Look for a stray separator in it.")
        if self._after_total and self._above.get("date") and not row.has("date"):
            self._doubt_the_date(row)
        self._after_total = False
        self._above = _filled_down(row, self._above)
        if self.rows and row.has("game") and "player" in row.cells and not row.has("player"):
            # Her name stands once beside the rows of her games.
            row.cells |= {
                name: self.rows[-1].cells[name] for name in ("player", "last_name") if name in row.cells
            }
        self.rows.append(row)

    def _doubt_the_date(self, row: Row) -> None:
        above = self._above["date"]
        if row.has("game") or row.has("round"):  # the total was that of a game or a round
            self.notes.append(f"The rows from {row.where} follow a total and are read as part of {above}.")
        else:
            message = f"These rows follow the total of {above}, and have no date of their own."
            row.fault("date", message, "Give their date, or skip them.")


def _sum_of(texts: list[str]) -> str:
    """Or else the first that is no number, to be asked about."""
    filled = [text for text in texts if text.strip("-–—")]
    odd = [text for text in filled if not (text.isascii() and text.isdigit() and len(text) < 10)]
    return odd[0] if odd else str(sum(map(int, filled))) if filled else ""


def _plain(cell: str) -> str:
    text = tidy(cell)
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def _is_total(row: Row, cells: list[str]) -> bool:
    names = [row.text(name) for name in NAME_FIELDS if row.has(name)]
    if len(names) > 1 or (row.header.exported and row.has("evening_id")):
        return False
    labels = [*names, *map(row.text, ("date", "game", "round"))] if names else cells
    return any(map(_says_total, labels))


def _says_total(text: str) -> bool:
    return bool(_TOTAL_ROW.search(text.strip()))


def _was_away(row: Row) -> bool:
    """Zeros say so only where wins and losses are both kept, since whoever came has one or the other."""
    if row.header.layout != "cards" or row.header.exported or row.count("wins") or not row.has("player"):
        return False
    filled = list(filter(row.has, _COUNTS))
    words = [row.text(name).lower() for name in filled if not row.is_zero(name)]
    if words:
        return all(map(_AWAY.fullmatch, words))
    return bool(filled) and {"wins", "losses"} <= row.cells.keys()


def _is_unlabelled_sum(rows: list[Row]) -> bool:
    """A last row with no name, whose numbers are the sums of those above."""
    if not rows or any(rows[-1].has(name) for name in NAME_FIELDS):
        return False
    sums = [name for name in ("wins", "losses", "points", "a_points", "b_points") if rows[-1].has(name)]
    columns = [[row.count(name) for row in rows] for name in sums]
    return bool(sums) and all(sum(column[:-1]) == column[-1] for column in columns)


def _is_remark(row: Row) -> bool:
    if row.header.layout == "cards":  # a name with nothing but dashes is someone who did not come
        return not any(row.has(name) for name in _COUNTS)
    filled = [name for name in row.cells if row.has(name) and name not in ("date", "evening", "last_name")]
    return len(filled) <= 1


def _filled_down(row: Row, above: dict[str, str]) -> dict[str, str]:
    block = ("date", "evening", "evening_id", "game", "round")
    for name in filter(row.cells.__contains__, block):
        if row.cells[name] and row.cells[name] != above.get(name) and name == "date":
            break
        row.cells[name] = row.cells[name] or above.get(name, "")
    return {name: row.text(name) for name in block}
