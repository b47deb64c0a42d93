"""What the door sees: the head count, whoever is looked for, and the tables that are not full."""

from pydantic import Field

from chalicelib.club import seats
from chalicelib.club.evening import Evening
from chalicelib.club.guests import name_key
from chalicelib.club.night import Night
from chalicelib.club.places import FIRST
from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.core.errors import Conflict
from chalicelib.core.model import Model
from chalicelib.core.names import alphabetical, unaccented
from chalicelib.game.limits import GHOST, MAX_TABLES
from chalicelib.service.context import Context
from chalicelib.service.evenings.attendance import Whereabouts, whereabouts
from chalicelib.service.money.paid import paid_marks

MAX_FOUND = 12


class Search(Model):
    q: str = Field("", max_length=200, description="Part of a name.")


class AtTheDoor(Whereabouts):
    name: str
    paid: bool
    ticket: bool = Field(description="She is on the ticket list.")
    guest: bool = Field(description="False for the club's own members and subs.")


class OpenTable(Model):
    table: int
    players: list[str]
    saved: int = Field(description="Seats that are kept for friends.")


class Door(Model):
    here: int
    unpaid: int = Field(description="Of those who are here.")
    expected: list[str] = Field(description="Who has a ticket and has not come.")
    found: list[AtTheDoor] = Field(description=f"The first {MAX_FOUND} who match `q`.")
    more: bool
    open_tables: list[OpenTable] = Field(description="Empty once play has begun.")
    warnings: list[str]


def fundraiser(context: Context, evening_id: str) -> Evening:
    evening = context.evening(evening_id)
    if not evening.fundraiser:
        raise Conflict("Only a fundraiser has a door. Tick who came on the evening’s page.", "evening")
    return evening


def read_door(context: Context, evening_id: str, search: Search) -> Door:
    evening, night = fundraiser(context, evening_id), context.night(evening_id)
    here = set(night.here)
    expected = [player for player in context.merges.people(evening.tickets) if player not in here]
    found = matching(context, search.q, first={*here, *expected})
    return Door(
        here=len(here),
        unpaid=len(here.difference(paid_marks(context, evening_id))),
        expected=expected,
        found=[at_the_door(context, evening_id, night, player) for player in found[:MAX_FOUND]],
        more=len(found) > MAX_FOUND,
        open_tables=_open_tables(night),
        warnings=short_tables(night) + _roster_warnings(context),
    )


def at_the_door(context: Context, evening_id: str, night: Night, person: str) -> AtTheDoor:
    player = context.roster.player(person)
    return AtTheDoor(
        **dict(whereabouts(night, person)),
        name=player.name,
        paid=person in paid_marks(context, evening_id),
        ticket=person in night.people(night.evening.tickets),
        guest=player.guest,
    )


def matching(context: Context, typed: str, first: set[str]) -> list[str]:
    """Namesakes lead, and then those in `first`."""

    def order(person: str) -> tuple[bool, bool, tuple[str, str]]:
        name = context.shown.name(person)
        return name_key(name) != name_key(typed), person not in first, alphabetical(name)

    words = unaccented(typed).replace(",", " ").split()
    found = set()
    for player_id, player in context.shown.players.items():
        if words and all(word in unaccented(player.name) for word in words):
            found.add(context.merges.person(player_id))
    return sorted(found, key=order)


def short_tables(night: Night) -> list[str]:
    """For the host, before she begins."""
    warnings = []
    for each in _open_tables(night):
        if len(each.players) == 1:
            warnings.append(f"Table {each.table} has one guest. She can play with three ghosts.")
        elif len(each.players) == 2:
            warnings.append(f"Table {each.table} has two guests. Each can play with a ghost.")
    return warnings


def _open_tables(night: Night) -> list[OpenTable]:
    if not night.evening.fundraiser or night.has_begun:
        return []
    found = []
    for table, chairs in enumerate(seats.seating(night, FIRST) or [], 1):
        players = [player for player in chairs if player != GHOST]
        if 0 < len(players) < 4:
            saved = sum(night.evening.saved_seats.get(player, 0) for player in players)
            found.append(OpenTable(table=table, players=players, saved=min(saved, 4 - len(players))))
    return found


def _roster_warnings(context: Context) -> list[str]:
    room = MAX_PLAYERS - len(context.roster.players)
    if room >= 4 * MAX_TABLES:
        return []
    return [f"The roster has room for {room} more of its {MAX_PLAYERS:,} names. Past guests count too."]
