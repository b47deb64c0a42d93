"""What stands on two tabs counts once. Two versions of it are a question."""

from dataclasses import replace
from datetime import date

from chalicelib.club.cards import Card
from chalicelib.club.describing import describe_card
from chalicelib.sheets.entries import CardEntry, TableEntry
from chalicelib.sheets.rows import Row, When

_FIX = "Skip the row that is wrong, or its whole tab."


def each_card_once(entries: list[CardEntry]) -> list[CardEntry]:
    kept: dict[tuple[When, str], CardEntry] = {}
    for entry in entries:
        key = entry.row.when, entry.name
        first = kept.setdefault(key, entry)
        if first is entry:
            continue
        if _are_other_games(first, entry):
            kept[key] = _added(first, entry)
        elif first.card == entry.card:
            _skip(entry.rows, first.row)
        else:
            here, there = describe_card(entry.card), describe_card(first.card)
            _ask(
                entry.row,
                f"{entry.name} has {here} here, but {there} on {first.row.where} for the same evening.",
            )
    return list(kept.values())


def _are_other_games(one: CardEntry, other: CardEntry) -> bool:
    ours, theirs = ({row.text("game") for row in entry.rows} for entry in (one, other))
    return "" not in ours | theirs and ours.isdisjoint(theirs)


def _added(first: CardEntry, entry: CardEntry) -> CardEntry:
    counts = {name: getattr(first.card, name) + getattr(entry.card, name) for name in Card.model_fields}
    try:
        return replace(first, card=Card(**counts), rows=first.rows + entry.rows)
    except ValueError:
        entry.row.fault(
            None, f"{entry.name}'s games add up to more than a card can hold.", "Check her numbers."
        )
        return first


def each_table_once(entries: list[TableEntry]) -> list[TableEntry]:
    kept = []
    firsts: dict[object, TableEntry] = {}
    for entry in entries:
        first = firsts.setdefault((entry.row.when, entry.place, frozenset(entry.names)), entry)
        if first.row.header is entry.row.header or entry.row.when.day == date.min:
            kept.append(entry)
        elif _score(first) == _score(entry):
            _skip([entry.row], first.row)
        else:
            _ask(entry.row, f"This table has another result on {first.row.where}.")
    return kept


def each_round_once(rows: list[Row]) -> list[Row]:
    """A player's round that differs on another tab is kept, and asked about with its table."""
    firsts: dict[object, Row] = {}
    for row in rows:
        said = {name: text for name, text in row.cells.items() if text and name != "date"} | row.names
        first = firsts.setdefault((row.when, frozenset(said.items())), row)
        if first.header is not row.header:
            _skip([row], first)
    return [row for row in rows if not row.skipped]


def _score(entry: TableEntry) -> object:
    return entry.names, entry.points, entry.winner, entry.buncos, entry.mini_buncos


def _skip(rows: list[Row], first: Row) -> None:
    for row in rows:
        row.skipped = f"Counted already, on the tab “{first.header.grid.name}”"


def _ask(row: Row, message: str) -> None:
    row.problems.append(row.problem(None, message, _FIX, kind="duplicate"))
