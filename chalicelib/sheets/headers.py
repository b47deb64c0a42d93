"""What a column's header means, in the words that people use."""

import re
from collections.abc import Collection
from typing import Literal

from chalicelib.core.names import unaccented
from chalicelib.game.results import SEATS

HEADER_SEARCH_ROWS = 30
Layout = Literal["results", "cards", "player_rounds"]

_WHEN = ("date", "year", "evening", "evening_id", "in_standings", "ties_stand", "targets", "game")
_WHO = ("player", "first_name", "last_name")
_BY_SEAT = tuple(f"{seat}_{count}" for count in ("buncos", "mini_buncos") for seat in SEATS)
FIELDS: dict[Layout, tuple[str, ...]] = {
    "results": (*_WHEN, "round", "table", *SEATS, "a_points", "b_points", "winner", *_BY_SEAT, "subs"),
    "cards": (*_WHEN, *_WHO, "wins", "losses", "ties", "buncos", "mini_buncos", "points", "subs", "evenings"),
    "player_rounds": (
        *_WHEN,
        *_WHO,
        *("round", "table", "partner", "opponent_1", "opponent_2"),
        *("points", "opponent_points", "outcome", "buncos", "mini_buncos"),
    ),
}
COUNTS = ("wins", "losses", "ties", "buncos", "mini_buncos", "points")
# For her own answers: the first pair won.
BY_OUTCOME = {"winner_1": "a1", "winner_2": "a2", "loser_1": "b1", "loser_2": "b2"}
ALL_FIELDS = tuple(dict.fromkeys(field for fields in FIELDS.values() for field in fields))
REQUIRED: dict[Layout, tuple[str, ...]] = {
    "results": SEATS,
    "cards": ("player", "wins", "losses", "buncos"),
    "player_rounds": ("player", "round", "partner", "opponent_1", "opponent_2"),
}

_SYNONYMS = {
    "win": "wins won w victory victories",
    "loss": "losses lost lose loses l defeat defeats",
    "tie": "ties tied draw draws drawn",
    "bunco": "buncos buncoes bunko bunkos bunkoes bonko bonkos",
    "mini": "minis baby babies little small",
    "point": "points pts pt score scores scored",
    "player": "players member members who person participant",
    "opponent": "opponents opp opps",
    "partner": "partners teammate",
    "round": "rounds rnd rd",
    "game": "games set sets",
    "table": "tables tbl",
    "date": "dates day when datum fecha",
    "night": "event",
    "winner": "winners winning",
    "loser": "losers losing",
    "name": "names",
    "total": "totals",
}
_WORD = {other: word for word, others in _SYNONYMS.items() for other in others.split()}
_FILLER = {"of", "no", "nr", "num", "number", "count", "the", "s", "team", "rolled", "full", "played"}
# As a form asks: "How many buncos did you roll tonight?"
_FILLER |= {"how", "many", "what", "is", "was", "did", "do", "you", "your", "have", "get", "roll", "tonight"}
# These give the date where no column is headed so.
STAND_INS = ("night", "evening", "month", "timestamp")
_MEANINGS = {
    "date": "date, date game, date evening, date night, date time, date bunco, date meeting, night game, on",
    "evening": "evening",
    "night": "night",
    "month": "month, month year",
    "timestamp": "timestamp, time stamp, submitted, submitted at, completion time",
    "year": "year, season, period, kept for",
    "evenings": "evenings, nights, attended, attendance, nights attended, evenings attended",
    "evening_id": "evening id",
    "ties_stand": "tie stand",
    "targets": "targets",
    "subs": "subs, sub",
    "in_standings": "in standings",
    "game": "game",
    "round": "round",
    "table": "table",
    "player": "player, name",
    "first_name": "first, given",
    "last_name": "last, surname, family",
    "wins": "win, round win, game win",
    "losses": "loss, loss round, game loss",
    "ties": "tie, round tie, game tie",
    "buncos": "bunco, b",
    "mini_buncos": "mini bunco, mini, minibunco, minibuncos, funco, funcos, mb",
    "points": "point, point for, our point, my point, final point",
    "partner": "partner",
    "opponent_1": "opponent 1, opponent a",
    "opponent_2": "opponent 2, opponent b",
    "opponent_points": "opponent point, against point, their point",
    "outcome": "win loss, result, outcome, win or loss, win",
    "winner": "winner, result, win, win by",
    "a_points": "a point, 1 point, winner point",
    "b_points": "b point, 2 point, loser point",
} | {seat: f"{seat[0]} {seat[1]}, {seat[0]} {seat[1]} player" for seat in SEATS}
_MEANINGS |= {f"{seat}_buncos": f"{seat[0]} {seat[1]} bunco" for seat in SEATS}
_MEANINGS |= {f"{s}_mini_buncos": f"{s[0]} {s[1]} mini bunco, {s[0]} {s[1]} mini" for s in SEATS}
_BY_OUTCOME = {seat: field.replace("_", " ") for field, seat in BY_OUTCOME.items()}
_MEANINGS |= {seat: f"{_MEANINGS[seat]}, {way}, {way} player" for seat, way in _BY_OUTCOME.items()}
_BY_WORDS = [(frozenset(way.split()), field) for field, ways in _MEANINGS.items() for way in ways.split(", ")]
# Headers that a layout cannot settle by itself.
_DOUBTS: dict[tuple[Layout, str], list[str]] = {
    ("cards", "total"): ["points"],
    ("cards", "t"): ["ties", "points"],
    ("cards", "p"): ["points"],
    ("cards", "m"): ["mini_buncos"],
}


def _words(header: str) -> frozenset[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\((?:[dmyDMY/.-]+|optional|required)\)", " ", header)
    words = {_WORD.get(word, word) for word in re.findall("[a-z]+|[0-9]+|%", unaccented(spaced))} - _FILLER
    return frozenset(words - {"total", "name"} or words)


def meanings(header: str) -> list[str]:
    words = _words(header[:80])
    if not {"$", "£", "€"}.isdisjoint(header):  # “Won $” is money
        return []
    if words <= {"game", "round"} and "played" in header.lower():  # how many, and not which
        return []
    if words == {"name"} and "team" in header.lower():
        return []
    return [field for known, field in _BY_WORDS if known == words]


def count_of_a_game(header: str) -> str | None:
    """As in “Set 2 wins”. Such columns add up to her card."""
    rest, found = re.subn(r"\b(set|game|g) ?#?[0-9]{1,2}\b", " ", header[:80].lower())
    return next((field for field in meanings(rest) if field in COUNTS), None) if found else None


def recognised(cells: list[str]) -> int:
    return len({next(iter(meanings(cell)), None) or count_of_a_game(cell) for cell in cells[:200]} - {None})


def names_winners(header: str) -> bool:
    return "winner" in _words(header[:80])


def is_standings(cells: list[str]) -> bool:
    return any(_words(cell[:80]) == {"win", "rank"} for cell in cells)


def layout_of(fields: Collection[str]) -> Layout:
    if sum(seat in fields for seat in SEATS) >= 2:
        return "results"
    return (
        "player_rounds" if "opponent_1" in fields or ("partner" in fields and "round" in fields) else "cards"
    )


def field_in(layout: Layout, header: str) -> str | None:
    if layout == "player_rounds" and _words(header[:80]) == {"total"}:
        return "points"
    return next((field for field in meanings(header) if field in (*FIELDS[layout], *STAND_INS)), None)


def doubts(layout: Layout, header: str) -> list[str]:
    """What a header that was not recognised might still mean, where ignoring it could lose scores."""
    words = _words(header[:80])
    if "bunco" in words and words.isdisjoint({"%", "rank", "average", "avg", "per", "prize", "club", "host"}):
        return [field for field in FIELDS[layout] if field.endswith("buncos")]
    return _DOUBTS.get((layout, " ".join(words)), [])
