"""What a phone has missed. It taps by seat, so it must ask who rolled if anyone else has had that seat.

A seat may change and change back unheard, so a round keeps each table's seats from before each change.
"""

from collections.abc import Iterator
from datetime import datetime
from itertools import zip_longest
from typing import NamedTuple

from chalicelib.club.night import Night
from chalicelib.club.rounds import MAX_EARLIER_SEATS, Place, Round
from chalicelib.club.seats import seating
from chalicelib.game.limits import GHOST
from chalicelib.game.seating import Chair, Seats, seated_at, without

EMPTY = [GHOST] * 4


class Seen(NamedTuple):
    """What a phone has heard of its table."""

    seats: Seats
    changes: int
    ahead_since: datetime | None = None  # its last news before it began a round by hand


class News(NamedTuple):
    seats: Seats
    missed: list[Seats]
    changes: int


def with_changes_noted(before: Night, night: Night, place: Place) -> Round:
    """Even before the round has begun, since a table with no signal cannot say that it has."""
    played = night.round(place)
    noted = dict(played.earlier_seats)
    for table, (were, are) in enumerate(_then_and_now(before, night, place), 1):
        if _teams(were) == _teams(are) or table in night.results(place):
            continue
        # A table that has only ever filled up, as at a door, has hidden nobody.
        only_fills = all(old in (GHOST, new) for old, new in zip(were, are, strict=True))
        if table in noted or not only_fills:
            noted[table] = [*noted.get(table, []), were][:MAX_EARLIER_SEATS]
    return played.but(earlier_seats=noted)


def earlier_seats(night: Night, place: Place) -> dict[int, list[Seats]]:
    noted = night.round(place).earlier_seats
    return {table: [night.people(seats) for seats in noted[table]] for table in noted}


def unheard(night: Night, place: Place, table: int, sent: Seats, seen: Seen) -> News | None:
    if table in night.results(place):
        return None
    tables, earlier = seating(night, place) or [], earlier_seats(night, place).get(table, [])
    missed = earlier[seen.changes :] + _with_stand_ins(night, night.people(sent), seen.ahead_since)
    if table > len(tables):
        is_gone = bool(tables and earlier)
        return News(EMPTY if is_gone else sent, missed, len(earlier)) if missed else None
    if missed or _teams(tables[table - 1]) != _teams(night.people(seen.seats)):
        return News(tables[table - 1], missed, len(earlier))
    return None


def moved_players(before: Night, night: Night, place: Place) -> set[str]:
    tables = _then_and_now(before, night, place)
    changed = [chair for were, are in tables for chair in zip(were, are, strict=True) if chair[0] != chair[1]]
    return {player for chair in changed for player in chair} - {GHOST}


def _then_and_now(before: Night, night: Night, place: Place) -> Iterator[tuple[Seats, Seats]]:
    return zip_longest(seating(before, place) or [], seating(night, place) or [], fillvalue=EMPTY)


def _with_stand_ins(night: Night, seats: Seats, since: datetime | None) -> list[Seats]:
    """A round that was begun by hand had no seats to change. So whoever has come, gone or been moved
    since then may have changed places with another such player, or with a ghost."""
    if since is None:
        return []
    times = night.evening.reseated_at
    moved = night.merges.people([player for player in times if times[player] >= since.replace(microsecond=0)])
    found = []
    for chair, player in enumerate(seats):
        if player in moved:
            found += without([seats], player)
        if player in moved or player == GHOST:
            found += [seated_at([seats], other, Chair(1, chair))[0] for other in moved if other != player]
    return found


def _teams(seats: Seats) -> list[Seats]:
    return sorted([sorted(seats[:2]), sorted(seats[2:])])
