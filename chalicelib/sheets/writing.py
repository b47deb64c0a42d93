"""The rows of each export, and the files that hold them."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any

from chalicelib.club.cards import Card
from chalicelib.club.evening import Evening
from chalicelib.club.ranking import Boards, PlayerLine
from chalicelib.club.roster import Roster
from chalicelib.club.rounds import Place
from chalicelib.club.tallies import Totals
from chalicelib.game.results import SEATS, Result
from chalicelib.sheets.rows import guarded

Cells = Sequence[str | int | Decimal | date | None]

_TAIL = ("subs", "evening_id", "in_standings", "ties_stand", "targets")
STANDINGS = ("player", *Totals._fields, "wins_rank", "buncos_rank", "losses_rank")
RESULTS = (
    *("date", "game", "round", "table", *SEATS, "a_points", "b_points", "winner"),
    *(f"{seat}_{count}" for count in ("buncos", "mini_buncos") for seat in SEATS),
    *_TAIL,
)
TOTALS = ("kept_for", "player", *Totals._fields)
CARDS = ("date", "player", "wins", "losses", "buncos", "mini_buncos", "points", "ties", *_TAIL)


def standings_rows(lines: list[PlayerLine], boards: Boards) -> Iterator[Cells]:
    ranks = [{place.id: place.rank for place in board} for _, board in boards]
    for line in lines:
        yield [
            line.name,
            *(getattr(line, name) for name in Totals._fields),
            *(rank.get(line.id) for rank in ranks),
        ]


def result_row(
    evening_id: str, evening: Evening, place: Place, table: int, result: Result, roster: Roster
) -> Cells:
    counts = [each.get(player, 0) for each in (result.buncos, result.mini_buncos) for player in result.seats]
    subs = " ".join(seat for seat, player in zip(SEATS, result.seats, strict=True) if roster.is_sub(player))
    scores = (result.a.points, result.b.points, result.winner, *counts)
    return [
        evening.date,
        *place,
        table,
        *map(roster.name, result.seats),
        *scores,
        subs or None,
        *_about(evening_id, evening),
    ]


def card_row(evening_id: str, evening: Evening, player: str, card: Card, roster: Roster) -> Cells:
    counts = (getattr(card, field) for field in CARDS if field in Card.model_fields)
    return [
        evening.date,
        roster.name(player),
        *counts,
        _yes(roster.is_sub(player)),
        *_about(evening_id, evening),
    ]


def _about(evening_id: str, evening: Evening) -> Cells:
    """With the two house rules that decide whether a result is possible."""
    rules = evening.rules
    return (
        evening_id,
        _yes(evening.in_standings),
        _yes(rules.ties == "stand"),
        " ".join(map(str, rules.targets)),
    )


def _yes(so: bool) -> str:
    return "yes" if so else "no"


def _written(cell: object, separator: str) -> object:
    """Whoever asks for semicolons has a spreadsheet that writes 12,05."""
    if isinstance(cell, float | Decimal) and separator == ";":
        return str(cell).replace(".", ",")
    return guarded(cell) if isinstance(cell, str) else cell


def to_csv(rows: Iterable[Cells], separator: str) -> bytes:
    text = io.StringIO()
    safe = ([_written(cell, separator) for cell in row] for row in rows)
    # Excel splits on the separator of its own locale, so ";=1+1" inside a name must be quoted too.
    writer = csv.writer(text, delimiter=separator, lineterminator="\r\n")
    cautious = csv.writer(text, delimiter=separator, lineterminator="\r\n", quoting=csv.QUOTE_ALL)
    for row in safe:
        (cautious if any(isinstance(c, str) and ("," in c or ";" in c) for c in row) else writer).writerow(
            row
        )
    return text.getvalue().encode("utf-8-sig")


def to_xlsx(title: str, sheets: Mapping[str, list[Cells]]) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    options = {"strings_to_formulas": False, "strings_to_urls": False, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(file, options | {"in_memory": True}) as book:
        book.set_properties(
            {"title": title, "created": datetime(2000, 1, 1, tzinfo=UTC)}
        )  # same data, same ETag
        heading = book.add_format({"bold": True, "font_color": "#FFFFFF", "bg_color": "#9B1B45"})
        for name, (header, *rows) in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.add_write_handler(str, _write_text)
            sheet.write_row(0, 0, [str(cell).replace("_", " ").capitalize() for cell in header], heading)
            for number, row in enumerate(rows, 1):
                sheet.write_row(number, 0, row)
            for index, column in enumerate(zip(header, *rows[:2000], strict=True)):
                sheet.set_column(index, index, max(len(str(cell)) for cell in column) + 4)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(rows), len(header) - 1)
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)
            sheet.repeat_rows(0)
    return file.getvalue()


def _write_text(sheet: Any, row: int, column: int, text: str, style: object = None) -> Any:
    # The plain write would take {=1+1} for an array formula. An import strips one guarding apostrophe.
    return sheet.write_string(row, column, guarded(text) if text.startswith("'") else text, style)
