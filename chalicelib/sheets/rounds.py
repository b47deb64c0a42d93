"""Rounds for a list of tables that does not number them."""

from collections import defaultdict

from chalicelib.game.limits import GHOST
from chalicelib.sheets.rows import Row

_ROUNDS_A_GAME = 6


def number_rounds(rows: list[Row]) -> list[str]:
    """Nobody sits twice in a round, so a name that comes again begins the next."""
    evenings: dict[object, list[Row]] = defaultdict(list)
    for row in rows:
        if "round" not in row.cells:
            evenings[row.header, row.when, row.text("game")].append(row)
    for tables in evenings.values():
        _number(tables)
    return ["No column gives the round, so rounds are counted in the order of the rows."] if evenings else []


def _number(rows: list[Row]) -> None:
    played = 0
    seated: set[str] = set()
    for row in rows:
        players = set(row.names.values()) - {GHOST}
        if players & seated:
            played += 1
            seated = set()
        seated |= players
        if row.has("game"):
            row.cells["round"] = str(played + 1)
        else:
            games, rounds = divmod(played, _ROUNDS_A_GAME)
            row.cells.update(game=str(games + 1), round=str(rounds + 1))
