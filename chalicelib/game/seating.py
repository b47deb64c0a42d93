"""Fit a seating plan to the people who are in the room."""

from collections.abc import Container, Mapping, Sequence

from chalicelib.game.limits import GHOST
from chalicelib.game.moving import Seats


def tables_for(players: int) -> int:
    return -(-players // 4)


def fit(
    plan: Sequence[Seats],
    present: Sequence[str],
    played: Mapping[int, Seats] | None = None,
    tables: int = 0,
    last_teams: Container[frozenset[str]] = (),
) -> list[Seats]:
    """Keep as much of the plan as can be kept.

    A latecomer takes a ghost's seat and a leaver becomes a ghost. Tables that have `played`, by index,
    stay as they really sat. `tables` fixes their number once a round is under way.
    """
    played = played or {}
    count = max(tables or tables_for(len(present)), max(played, default=-1) + 1)
    seating = [list(plan[t]) if t < len(plan) else [GHOST] * 4 for t in range(count)]
    for table, seats in played.items():
        seating[table] = list(seats)
    free = [seats for table, seats in enumerate(seating) if table not in played]
    elsewhere = {player for seats in played.values() for player in seats} - {GHOST}
    _fill(free, [player for player in present if player not in elsewhere], elsewhere)
    if count != len(plan) or any(seats.count(GHOST) > (3 if played else 2) for seats in free):
        _spread_ghosts(free)
    for seats in free:
        seats[:] = _best_pairing(seats, last_teams)
    return seating


def _best_pairing(seats: Seats, last_teams: Container[frozenset[str]]) -> Seats:
    def faults(order: Seats) -> int:
        teams = (frozenset(order[:2]), frozenset(order[2:]))
        return sum(team == {GHOST} or (GHOST not in team and team in last_teams) for team in teams)

    a, b, c, d = seats
    return min([a, b, c, d], [a, c, b, d], [a, d, c, b], key=faults)


def _fill(tables: list[Seats], waiting: list[str], elsewhere: set[str]) -> None:
    unseated = dict.fromkeys(waiting)
    gaps = []
    for table, seats in enumerate(tables):
        for seat, player in enumerate(seats):
            if player in unseated:
                del unseated[player]
            else:
                # Someone whose seat was taken swaps with the taker; only then are ghosts replaced.
                gaps.append((0 if player in elsewhere else 1 if player == GHOST else 2, table, seat))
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
