"""A row for each player and round: put the tables back together. Four rows vouch for each other."""

from collections import Counter, defaultdict

from chalicelib.club.places import Place
from chalicelib.game.limits import GHOST, MAX_COUNT, MAX_TABLES
from chalicelib.game.results import Winner
from chalicelib.sheets.entries import TableEntry, place_of, points_of
from chalicelib.sheets.rows import Row, When

_FIELDS = ("player", "partner", "opponent_1", "opponent_2")
_WON, _LOST, _TIED = (
    ("w", "win", "won", "yes", "1"),
    ("l", "loss", "lost", "lose", "no", "0"),
    ("t", "tie", "draw"),
)


def player_round_entries(rows: list[Row]) -> list[TableEntry]:
    rounds: dict[tuple[When, Place], list[Row]] = defaultdict(list)
    for row in rows:
        place = place_of(row)
        if len(row.names) == len(_FIELDS):
            rounds[row.when, place].append(row)
    entries = []
    for (_, place), round_rows in rounds.items():
        for number, (seats, at_table) in enumerate(_tables(round_rows), 1):
            entry = _entry(place, number, seats, at_table)
            entries += [] if any(row.problems for row in at_table) else [entry]
    return entries


def _claim(row: Row) -> tuple[str, ...]:
    names = [row.names[field] for field in _FIELDS]
    first, second = sorted([sorted(names[:2]), sorted(names[2:])])
    return (*first, *second)


def _tables(rows: list[Row]) -> list[tuple[list[str], list[Row]]]:
    """Where rows disagree, the seating that most of them name stands, and the others are told so."""
    tables: dict[str, tuple[str, ...]] = {}
    for claim, _ in Counter(map(_claim, rows)).most_common():
        people = [name for name in claim if name != GHOST]
        if len(set(people)) == len(people) and tables.keys().isdisjoint(people):
            tables |= dict.fromkeys(people, claim)
    seated: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in rows:
        player = row.names["player"]
        claim = _claim(row) if player == GHOST and _claim(row) in tables.values() else tables.get(player, ())
        if not claim:
            fix = "Check its four names against the other rows of this round."
            row.fault("player", "This row does not fit any table of its round.", fix)
            continue
        if claim != _claim(row):
            _correct(row, claim)
        seated[claim].append(row)
    return [(_from_view_of(at_table[0], claim), at_table) for claim, at_table in seated.items()]


def _from_view_of(row: Row, claim: tuple[str, ...]) -> list[str]:
    seat = claim.index(row.names["player"])
    return [claim[seat], claim[seat ^ 1], *(claim[2:] if seat < 2 else claim[:2])]


def _correct(row: Row, claim: tuple[str, ...]) -> None:
    player, partner, *opponents = _from_view_of(row, claim)
    if row.names["opponent_1"] == opponents[1] or row.names["opponent_2"] == opponents[0]:
        opponents.reverse()
    for field, right in zip(_FIELDS[1:], (partner, *opponents), strict=True):
        role, typed = field.split("_")[0], row.names[field]
        if typed != right:
            wrong = (
                f"{player} is her own {role}" if typed == player else f"{typed} is given as {player}'s {role}"
            )
            row.fault(
                field, f"{wrong}, but the table's other rows have {right}.", f"Change it to {right}.", right
            )


def _entry(place: Place, number: int, seats: list[str], rows: list[Row]) -> TableEntry:
    by_seat: dict[int, Row] = {}
    for row in rows:
        player = row.names["player"]
        seat = seats.index(player)
        if player == GHOST and seats[seat ^ 1] != row.names["partner"]:
            seat = 3 - seats[::-1].index(GHOST)
        if (first := by_seat.setdefault(seat, row)) is not row and player != GHOST:
            row.fault(
                "player", f"{player} already has a row in this round, on line {first.line}.", "Remove one."
            )
    for seat, name in enumerate(seats):
        if name != GHOST and seat not in by_seat:
            rows[0].fault(
                None, f"{name} sat at this table but has no row of her own.", "Add it, or mend the name."
            )
    points, winner = (_team_points(by_seat, 0), _team_points(by_seat, 1)), _winning_side(by_seat)
    buncos, minis = (
        [by_seat[seat].number(field, MAX_COUNT) if seat in by_seat else 0 for seat in range(4)]
        for field in ("buncos", "mini_buncos")
    )
    table = rows[0].number("table", MAX_TABLES, least=1, blank=number)
    return TableEntry(rows[0], place, table, seats, points, winner, buncos, minis)


def _team_points(by_seat: dict[int, Row], team: int) -> int | None:
    told = [(row, "points" if seat // 2 == team else "opponent_points") for seat, row in by_seat.items()]
    given = [(row, field, points) for row, field in told if (points := points_of(row, field)) is not None]
    for row, field, points in given[1:]:
        first, _, agreed = given[0]
        if points != agreed:
            message = f"This gives the team {points} points, but line {first.line} gives it {agreed}."
            row.fault(field, message, "Make the two agree.", str(agreed))
    return given[0][2] if given else None


def _winning_side(by_seat: dict[int, Row]) -> Winner | None:
    winner: Winner | None = None
    for seat, row in by_seat.items():
        if not row.has("outcome"):
            continue
        text = row.text("outcome").lower()
        said: Winner = "tie" if text in _TIED else "a" if (text in _WON) == (seat < 2) else "b"
        if text not in (*_WON, *_LOST, *_TIED):
            row.fault("outcome", f"“{row.text('outcome')}” is not a win or a loss.", "Put W, L or T.")
        elif (winner := winner or said) != said:
            row.fault("outcome", "The table's other rows name another winner.", "Make them agree.")
    return winner
