"""Fit a seating plan to the people who are in the room."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from chalicelib.game.limits import GHOST
from chalicelib.game.moving import Seats


class Chair(NamedTuple):
    table: int  # from 1
    seat: int  # 0 to 3: a1, a2, b1, b2


def tables_for(players: int) -> int:
    return -(-players // 4)


def fit(
    plan: Sequence[Seats], present: Sequence[str], tables: int = 0, last_teams: Container[frozenset[str]] = ()
) -> list[Seats]:
    """Keep as much of the plan as can be kept: a latecomer takes a ghost's seat, and a leaver becomes one.

    `tables` fixes their number, for a round that is under way.
    """
    count = tables or tables_for(len(present))
    seating = [list(seats) for seats in plan[:count]]
    seating += [[GHOST] * 4 for _ in range(count - len(seating))]
    _fill(seating, present)
    if count != len(plan) or any(seats.count(GHOST) > 2 for seats in seating):
        _spread_ghosts(seating)
    return [_best_pairing(seats, last_teams) for seats in seating]


def as_played(seating: Sequence[Seats], played: Mapping[int, Seats]) -> list[Seats]:
    """With these tables as they really sat. Whoever lost her seat there gets the taker's."""
    tables = [list(seats) for seats in seating]
    tables += [[GHOST] * 4 for _ in range(max(played, default=0) - len(tables))]
    sat = {player for seats in played.values() for player in seats} | {GHOST}
    displaced = [player for table in sorted(played) for player in tables[table - 1] if player not in sat]
    for table, seats in enumerate(tables, 1):
        if table in played:
            seats[:] = played[table]
            continue
        for seat, player in enumerate(seats):
            if player != GHOST and player in sat:
                seats[seat] = displaced.pop(0) if displaced else GHOST
    return tables


def chair_of(seating: Sequence[Seats], player: str) -> Chair | None:
    for table, seats in enumerate(seating, 1):
        if player in seats:
            return Chair(table, seats.index(player))
    return None


def seated_at(seating: Sequence[Seats], player: str, chair: Chair) -> list[Seats]:
    """Whoever sat there gets her old seat."""
    tables = [list(seats) for seats in seating]
    if old := chair_of(tables, player):
        tables[old.table - 1][old.seat] = tables[chair.table - 1][chair.seat]
    tables[chair.table - 1][chair.seat] = player
    return tables


def without(seating: Sequence[Seats], player: str) -> list[Seats]:
    return [[GHOST if each == player else each for each in seats] for seats in seating]


def each_once(seating: Sequence[Seats]) -> list[Seats]:
    """Two spellings that are merged leave one seat empty."""
    tables, seen = [list(seats) for seats in seating], set()
    for seats in tables:
        for seat, player in enumerate(seats):
            if player in seen:
                seats[seat] = GHOST
            seen.add(player)
    return tables


def _best_pairing(seats: Seats, last_teams: Container[frozenset[str]]) -> Seats:
    def faults(order: Seats) -> int:
        teams = (frozenset(order[:2]), frozenset(order[2:]))
        return sum(team == {GHOST} or (GHOST not in team and team in last_teams) for team in teams)

    if not faults(seats):
        return seats
    a, b, c, d = seats
    return min([a, b, c, d], [a, c, b, d], [a, d, c, b], key=faults)


def _fill(tables: list[Seats], present: Sequence[str]) -> None:
    unseated = dict.fromkeys(present)
    gaps = []
    for table, seats in enumerate(tables):
        for seat, player in enumerate(seats):
            if player in unseated:
                del unseated[player]
            else:
                gaps.append((player != GHOST, table, seat))  # ghosts' seats are filled before leavers'
                seats[seat] = GHOST
    for (_, table, seat), player in zip(sorted(gaps), unseated, strict=False):
        tables[table][seat] = player


def _spread_ghosts(tables: list[Seats]) -> None:
    while tables:
        emptiest = max(tables, key=lambda seats: seats.count(GHOST))
        fullest = min(reversed(tables), key=lambda seats: seats.count(GHOST))
        if emptiest.count(GHOST) - fullest.count(GHOST) < 2:
            return
        giver = next(seat for seat in (3, 1, 2, 0) if fullest[seat] != GHOST)
        emptiest[emptiest.index(GHOST)], fullest[giver] = fullest[giver], GHOST
