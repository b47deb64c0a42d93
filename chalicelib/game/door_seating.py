"""Seats that are given one by one, at a door. Nobody who has a table is ever moved from it."""

from collections.abc import Mapping, Sequence

from chalicelib.game.limits import GHOST, MAX_TABLES
from chalicelib.game.moving import Seats

# The second guest faces the first, so that two at a table each have a ghost for a partner.
FILLING_ORDER = (0, 2, 1, 3)


def settled(plan: Sequence[Seats], present: Sequence[str], saved: Mapping[str, int]) -> list[Seats]:
    """A leaver becomes a ghost, and a newcomer takes the first free seat."""
    here = set(present)
    tables = [[player if player in here else GHOST for player in seats] for seats in plan]
    seated = {player for seats in tables for player in seats}
    for player in present:
        if player not in seated:
            tables = sitting_at(tables, player, table_with_room(tables, 1, saved))
    while tables and set(tables[-1]) == {GHOST}:
        tables.pop()
    return [_facing(seats) for seats in tables]


def table_with_room(tables: Sequence[Seats], party: int, saved: Mapping[str, int]) -> int:
    """`saved`: the seats that each guest keeps for friends. They give way only in a full room."""
    for table, seats in enumerate(tables, 1):
        if seats.count(GHOST) - sum(saved.get(player, 0) for player in seats) >= party:
            return table
    if len(tables) < MAX_TABLES:
        return len(tables) + 1
    return max(range(1, MAX_TABLES + 1), key=lambda table: tables[table - 1].count(GHOST))


def sitting_at(plan: Sequence[Seats], player: str, table: int) -> list[Seats]:
    tables = [list(seats) for seats in plan]
    tables += [[GHOST] * 4 for _ in range(table - len(tables))]
    seats = tables[table - 1]
    seats[next(seat for seat in FILLING_ORDER if seats[seat] == GHOST)] = player
    return tables


def with_missed(stored: Sequence[Seats], given: Sequence[Seats], known: Sequence[str]) -> list[Seats]:
    """A guest who was told her table in the moment that the round began still has her seat."""
    tables = [list(seats) for seats in stored]
    accounted_for = {GHOST, *known, *(player for seats in stored for player in seats)}
    for table, seats in enumerate(given, 1):
        for player in seats:
            if player not in accounted_for and (table > len(tables) or GHOST in tables[table - 1]):
                tables = sitting_at(tables, player, table)
    return tables


def _facing(seats: Seats) -> Seats:
    """Two partners who are left alone play each other, not two ghosts."""
    guests = [player for player in seats if player != GHOST]
    if len(guests) == 2 and [GHOST, GHOST] in (seats[:2], seats[2:]):
        return [guests[0], GHOST, guests[1], GHOST]
    return seats
