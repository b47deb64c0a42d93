"""Rows become results and cards, with players still by name."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from chalicelib.club.cards import Card
from chalicelib.club.rounds import Place
from chalicelib.core.names import match_key
from chalicelib.game.limits import GHOST, MAX_COUNT, MAX_GAMES, MAX_POINTS, MAX_ROUNDS, MAX_TABLES
from chalicelib.game.results import SEATS, Winner
from chalicelib.sheets.columns import Header
from chalicelib.sheets.rows import UNDATED, Row, When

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
    rows: list[Row]  # one for each player who has her own


@dataclass(frozen=True)
class CardEntry:
    row: Row
    name: str
    card: Card
    rows: list[Row]  # one for each game

    @cached_property
    def counts(self) -> dict[str, int]:
        return self.card.model_dump()


@dataclass(frozen=True, slots=True)
class YearEntry:
    row: Row
    period: str  # a year, or a named season's id
    name: str
    evenings: int | None  # None when the sheet does not say
    counts: dict[str, int]  # by the fields of a Card, but with room for a whole year

    @property
    def rows(self) -> list[Row]:
        return [self.row]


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
            rows=[row],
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
        when = When(UNDATED.day, row.text("date")) if row.when == UNDATED else row.when
        if (first := firsts.setdefault((row.header, when, name, row.text("game")), row)) is not row:
            fix = "Skip one of the rows, or tell two nights apart in a column headed Evening."
            row.fault("player", f"{name} already has a card for this night, on line {first.line}.", fix)
            continue
        earlier = entries.get((row.header, when, name))
        counts = (
            {field: count + getattr(earlier.card, field) for field, count in counts.items()}
            if earlier
            else counts
        )
        hers = [*earlier.rows, row] if earlier else [row]
        try:
            entries[row.header, when, name] = CardEntry(hers[0], name, Card(**counts), hers)
        except ValueError:
            row.fault(None, f"{name}'s games add up to more than a card can hold.", "Check her numbers.")
    return list(entries.values())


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
    own = {(*key, row.names["player"]) for key, found in rounds.items() for row in found}
    by_team = not any((*key, row.names["partner"]) in own for key, found in rounds.items() for row in found)
    for (_, place), round_rows in rounds.items():
        for number, (seats, at_table) in enumerate(_tables(round_rows), 1):
            entry = _entry(place, number, seats, at_table, by_team and len(at_table) == 2)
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


def _entry(place: Place, number: int, seats: list[str], rows: list[Row], by_team: bool) -> TableEntry:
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
        if name != GHOST and seat not in by_seat and not by_team:
            rows[0].fault(
                None, f"{name} sat at this table but has no row of her own.", "Add it, or mend the name."
            )
    points, winner = (_team_points(by_seat, 0), _team_points(by_seat, 1)), _winning_side(by_seat)
    buncos, minis = (
        [by_seat[seat].number(field, MAX_COUNT) if seat in by_seat else 0 for seat in range(4)]
        for field in ("buncos", "mini_buncos")
    )
    table = rows[0].number("table", MAX_TABLES, least=1, blank=number)
    return TableEntry(rows[0], place, table, seats, points, winner, buncos, minis, rows)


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
