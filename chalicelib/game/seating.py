"""Who sits where: moving after a round, fitting a plan to the room, and seats given at a door."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from chalicelib.game.limits import GHOST, MAX_TABLES
from chalicelib.game.results import Result
from chalicelib.game.rules import Moving

Seats = list[str]  # a1, a2, b1, b2
Partnerships = Counter[frozenset[str]]
# Who changes table when someone must: first the two who have just won their way to it.
MOVING_ORDER = (3, 1, 2, 0)


def partnerships(results: Iterable[Result]) -> Partnerships:
    return Counter(frozenset(team.players) for result in results for _, team in result.sides())


def move(results: Sequence[Result], way: Moving, tonight: Partnerships) -> list[Seats]:
    # After a tie that stands, team a moves as the winners would.
    winners = [r.b.players if r.winner == "b" else r.a.players for r in results]
    losers = [r.a.players if r.winner == "b" else r.b.players for r in results]
    if way == "ladder":
        first, second = [winners[0], *losers[1:]], [*winners[1:], losers[0]]
    elif way == "winners_move":
        first, second = losers, [*winners[1:], winners[0]]
    elif way == "losers_move":
        first, second = winners, [losers[-1], *losers[:-1]]
    else:
        first, second = [winners[0], *losers[:-1]], [*winners[1:], losers[-1]]
    return [_change_partners(one, other, tonight) for one, other in zip(first, second, strict=True)]


def _change_partners(one: Sequence[str], other: Sequence[str], tonight: Partnerships) -> Seats:
    def cost(seats: Seats) -> tuple[int, int]:
        teams = [frozenset(seats[:2]), frozenset(seats[2:])]
        return teams.count(frozenset({GHOST})), sum(tonight[team] for team in teams)

    return min([one[0], other[0], one[1], other[1]], [one[0], other[1], one[1], other[0]], key=cost)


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
    seating = _closed_up(plan, set(present), count)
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


def without(seating: Sequence[Seats], *players: str) -> list[Seats]:
    return [[GHOST if each in players else each for each in seats] for seats in seating]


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


def _closed_up(plan: Sequence[Seats], present: Container[str], count: int) -> list[Seats]:
    """The first `count` tables.

    Those from the others join the lowest, and each table hands its surplus up.
    """
    tables = [list(seats) for seats in plan[:count]]
    rising = [player for seats in plan[count:] for player in seats if player in present]
    for seats in reversed(tables):
        free = [seat for seat in range(4) if seats[seat] not in present]
        making_room = [seat for seat in MOVING_ORDER if seat not in free]
        displaced = []
        for seat, player in zip(free + making_room, rising[-4:], strict=False):
            if seat not in free:
                displaced.append(seats[seat])
            seats[seat] = player
        rising = displaced + rising[:-4]
    return tables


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
        giver = next(seat for seat in MOVING_ORDER if fullest[seat] != GHOST)
        emptiest[emptiest.index(GHOST)], fullest[giver] = fullest[giver], GHOST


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
