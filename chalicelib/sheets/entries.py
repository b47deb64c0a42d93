"""Rows become results and cards, with players still by name."""

from collections import Counter
from dataclasses import dataclass

from chalicelib.club.cards import Card
from chalicelib.club.places import Place
from chalicelib.core.names import match_key
from chalicelib.game.limits import GHOST, MAX_COUNT, MAX_GAMES, MAX_POINTS, MAX_ROUNDS, MAX_TABLES
from chalicelib.game.results import SEATS, Winner
from chalicelib.sheets.columns import Header
from chalicelib.sheets.rows import Row, When

_WINNERS: dict[str, Winner] = {
    "a": "a",
    "1": "a",
    "b": "b",
    "2": "b",
    "t": "tie",
    "tie": "tie",
    "tied": "tie",
    "draw": "tie",
}


@dataclass(frozen=True, slots=True)
class TableEntry:
    row: Row
    place: Place
    table: int
    names: list[str]  # like the counts, in the order of SEATS
    points: tuple[int | None, int | None]
    winner: Winner | None
    buncos: list[int]
    mini_buncos: list[int]


@dataclass(frozen=True, slots=True)
class CardEntry:
    row: Row
    name: str
    card: Card
    rows: list[Row]  # one for each game


@dataclass(frozen=True, slots=True)
class YearEntry:
    row: Row
    year: int
    name: str
    evenings: int | None  # None when the sheet does not say
    counts: dict[str, int]  # by the fields of a Card, but with room for a whole year


def place_of(row: Row) -> Place:
    return Place(row.number("game", MAX_GAMES, least=1, blank=1), row.number("round", MAX_ROUNDS, least=1))


def points_of(row: Row, field: str) -> int | None:
    return row.number(field, MAX_POINTS) if row.text(field) else None


def table_entries(rows: list[Row]) -> list[TableEntry]:
    entries = []
    seen: Counter[tuple[Header, When, Place]] = Counter()
    for row in rows:
        place = place_of(row)
        seen[row.header, row.when, place] += 1
        a, b = points_of(row, "a_points"), points_of(row, "b_points")
        entry = TableEntry(
            row=row,
            place=place,
            table=row.number("table", MAX_TABLES, least=1, blank=seen[row.header, row.when, place]),
            names=[row.names.get(seat, GHOST) for seat in SEATS],
            points=(a, b),
            winner=_winner(row),
            buncos=[row.number(f"{seat}_buncos", MAX_COUNT) for seat in SEATS],
            mini_buncos=[row.number(f"{seat}_mini_buncos", MAX_COUNT) for seat in SEATS],
        )
        entries += [] if row.problems else [entry]
    return entries


def _winner(row: Row) -> Winner | None:
    if row.header.winners_first and not row.has("winner"):
        return "a"
    winner = _WINNERS.get(match_key(row.text("winner")).removeprefix("team").strip())
    if winner is None and row.has("winner"):
        row.fault("winner", f"“{row.text('winner')}” does not say which team won.", "Put a, b or tie.")
    return winner


def card_entries(rows: list[Row]) -> list[CardEntry]:
    """Rows for one player's separate games add up to her card."""
    entries: dict[tuple[Header, When, str], CardEntry] = {}
    firsts: dict[tuple[Header, When, str, str], Row] = {}
    for row in rows:
        counts = {
            name: row.number(name, 999_999 if name == "points" else MAX_COUNT) for name in Card.model_fields
        }
        name = row.names.get("player", GHOST)
        if row.problems or row.in_doubt or name == GHOST:
            continue
        if (first := firsts.setdefault((row.header, row.when, name, row.text("game")), row)) is not row:
            fix = "Skip one of the rows, or tell two evenings apart in a column headed Evening."
            row.fault("player", f"{name} already has a card for this evening, on line {first.line}.", fix)
            continue
        earlier = entries.get((row.header, row.when, name))
        counts = (
            {field: count + getattr(earlier.card, field) for field, count in counts.items()}
            if earlier
            else counts
        )
        hers = [*earlier.rows, row] if earlier else [row]
        try:
            entries[row.header, row.when, name] = CardEntry(hers[0], name, Card(**counts), hers)
        except ValueError:
            row.fault(None, f"{name}'s games add up to more than a card can hold.", "Check her numbers.")
    return list(entries.values())
