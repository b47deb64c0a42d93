"""What a phone has missed. It taps by seat, so it must ask who rolled if anyone else has had that seat.

A seat may change and change back unheard, so a round keeps each table's seats from before each change.
"""

from collections.abc import Iterator
from itertools import permutations, zip_longest
from typing import NamedTuple

from chalicelib.club.night import Night
from chalicelib.club.rounds import MAX_EARLIER_SEATS, Place, Round
from chalicelib.club.seats import seating, seats_at
from chalicelib.game.limits import GHOST
from chalicelib.game.seating import Seats

EMPTY = [GHOST] * 4


class Seen(NamedTuple):
    """What a phone has heard of its table."""

    seats: Seats
    changes: int
    ahead: int = 0  # of the evening, in rounds, when it began


class News(NamedTuple):
    seats: Seats
    missed: list[Seats]
    changes: int


def with_changes_noted(before: Night, night: Night, place: Place) -> Round:
    """Even before the round has begun, since a table with no signal cannot say that it has."""
    played = night.round(place)
    noted = dict(played.earlier_seats)
    tables = zip_longest(seating(before, place) or [], seating(night, place) or [], fillvalue=EMPTY)
    for table, (were, are) in enumerate(tables, 1):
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
    missed = earlier[seen.changes :] + _with_stand_ins(night, place, night.people(sent), seen.ahead)
    if table > len(tables):
        is_gone = bool(tables and earlier)
        return News(EMPTY if is_gone else sent, missed, len(earlier)) if missed else None
    if missed or _teams(tables[table - 1]) != _teams(night.people(seen.seats)):
        return News(tables[table - 1], missed, len(earlier))
    return None


def _with_stand_ins(night: Night, place: Place, seats: Seats, ahead: int) -> list[Seats]:
    """While a table runs ahead, the host's changes are made in the round that the evening is still in."""
    before = night.before(place)
    if not ahead or before is None:
        return []
    found = _with_stand_ins(night, before, seats, ahead - 1)
    for player, stand_in in _sharing_a_chair(night, before):
        other = [stand_in if each == player else each for each in seats]
        if player != GHOST and (stand_in == GHOST or stand_in not in seats) and other not in [seats, *found]:
            found.append(other)
    return found


def _sharing_a_chair(night: Night, place: Place) -> Iterator[tuple[str, str]]:
    for table, earlier in earlier_seats(night, place).items():
        for chair in zip(*earlier, seats_at(night, place, table), strict=True):
            yield from permutations(dict.fromkeys(chair), 2)


def _teams(seats: Seats) -> list[Seats]:
    return sorted([sorted(seats[:2]), sorted(seats[2:])])
