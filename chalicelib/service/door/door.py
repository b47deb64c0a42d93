"""A fundraiser's door: finding a name, checking her in, and telling her the table."""

import hashlib
import re

from pydantic import Field

from chalicelib.club import seats
from chalicelib.club.evening import Evening
from chalicelib.club.night import Night
from chalicelib.club.roster import MAX_PLAYERS, name_key, namesakes, with_guests
from chalicelib.club.rounds import FIRST
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Flag, Id, Model
from chalicelib.core.names import Name, alphabetical, unaccented
from chalicelib.game.limits import GHOST, MAX_TABLES
from chalicelib.game.seating import chair_of, sitting_at, table_with_room
from chalicelib.service.acts import act, run
from chalicelib.service.context import Context
from chalicelib.service.evenings.states import check_allows
from chalicelib.service.money.paid import forget_voided_marks, mark_paid, paid_marks
from chalicelib.service.play.attendance import Move, NoSeatLeft, Whereabouts, move_player, whereabouts
from chalicelib.service.roster.deleting import delete_marked, mark_for_deletion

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
        raise Conflict("Only a fundraiser has a door. Choose who came on the night’s page.", "evening")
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

    words = [re.sub(r"\W", "", word) for word in unaccented(typed).replace(",", " ").split()]
    found = set()
    for player_id, player in context.shown.players.items():
        letters = re.sub(r"\W", "", unaccented(player.name))  # so odell finds O'Dell
        if any(words) and all(word in letters for word in words):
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


class Arrival(Model):
    player: Id | None = Field(None, description="Someone who was found. Or else give a `name`.")
    name: Name | None = Field(None, description="A new guest. 409 with `namesakes` if the name is known.")
    another: Flag = Field(False, description="She is none of her namesakes.")
    request_id: Id | None = Field(None, description="Your own, which makes a new guest safe to send again.")
    paid: Flag | None = Field(None, description="Without it, her mark stays as it is.")
    beside: Id | None = Field(None, description="A friend whose table she joins, before play begins.")
    save_seats: int = Field(0, strict=True, ge=0, le=3, description="For friends who follow her.")


class Undoing(Model):
    forget: bool = Field(False, description="Also delete a guest whom nothing else names, as after a typo.")
    unpay: bool = Field(False, description="Also take her paid mark off.")
    stays: bool = Field(False, description="She keeps her seat.")


@act
def check_in(context: Context, evening_id: str, arrival: Arrival) -> AtTheDoor:
    evening = open_door(context, evening_id)
    if bool(arrival.player) == bool(arrival.name):
        raise Impossible("Choose someone who was found, or give a new name, but not both.", "name")
    check_can_pay(evening, bool(arrival.paid))
    if arrival.player:
        context.roster.player(arrival.player)
    request_id = arrival.request_id or context.unit.act_id
    person = context.merges.person(arrival.player or new_guest_id(evening_id, request_id))
    if arrival.name:
        _enrol(context, person, arrival.name, arrival.another)
    night = context.night(evening_id)
    if person not in night.here and night.has_begun:
        _join_play(context, evening_id, person)
    elif person not in night.here:
        context.save_evening(evening_id, _seated(context, evening, person, arrival))
    if arrival.paid is not None:
        mark_paid(context, evening_id, person, arrival.paid)
    return at_the_door(context, evening_id, context.night(evening_id), person)


def undo_check_in(context: Context, evening_id: str, player: str, undoing: Undoing) -> AtTheDoor:
    """Her seat is free again, and nobody else moves. Her ticket stays."""

    def undo(inside: Context) -> AtTheDoor:
        open_door(inside, evening_id)
        if not undoing.stays:
            move_player(inside, evening_id, player, Move(here=False, when="now"))
        if undoing.unpay:
            mark_paid(inside, evening_id, player, False)
        answer = at_the_door(inside, evening_id, inside.night(evening_id), inside.real_person(player))
        if token:
            _forget_guest(inside, evening_id, player)
            delete_marked(inside, token)
        return answer

    open_door(context, evening_id)
    token = None
    if undoing.forget and context.roster.is_guest(player):
        token = mark_for_deletion(context, [player])
    return run(context, undo)


def _forget_guest(context: Context, evening_id: str, player: str) -> None:
    """Unless she is here or has played, the evening need not remember her."""
    evening = context.evening(evening_id)
    if player in evening.came:
        return
    unlisted = evening.but(
        left=[other for other in evening.left if other != player],
        stays={other: stay for other, stay in evening.stays.items() if other != player},
        saved_seats={other: seats for other, seats in evening.saved_seats.items() if other != player},
    )
    context.save_evening(evening_id, unlisted)
    forget_voided_marks(context, evening_id, player)


def open_door(context: Context, evening_id: str) -> Evening:
    evening = fundraiser(context, evening_id)
    check_allows(context, evening_id, "run")
    return evening


def check_can_pay(evening: Evening, paid: bool) -> None:
    if paid and not evening.rules.buy_in_cents:
        raise Conflict("Tickets have no price, so there is nothing to pay. Set one under Prizes.", "paid")


def new_guest_id(evening_id: str, request_id: str) -> str:
    """The same for a request that is sent again."""
    return "p" + hashlib.sha256(f"{evening_id} {request_id}".encode()).hexdigest()[:8]


def _enrol(context: Context, person: str, name: str, another: bool) -> None:
    known = namesakes(context.roster, context.merges)[name_key(name)]
    if person in context.roster.players and person not in known:
        raise Conflict("That request was for another name. Send this one afresh.", "name")
    if known and not another and person not in known:
        question = f"There is a {name} already. Is this the same person, or another?"
        raise Conflict(question, "name", namesakes=known, code="name_taken")
    context.save_roster(with_guests(context.roster, {person: name}, "name"))


def _seated(context: Context, evening: Evening, person: str, arrival: Arrival) -> Evening:
    """One document holds every seat, so phones at once cannot give one twice."""
    if len(evening.players) >= 4 * MAX_TABLES:
        raise Impossible(f"A night can have at most {4 * MAX_TABLES} players.", "name")
    tables, saved = evening.first_seating, dict(evening.saved_seats)
    if arrival.beside:
        table = _table_beside(context, evening, arrival.beside)
        if saver := next(filter(saved.get, tables[table - 1]), None):
            saved[saver] -= 1
    else:
        table = table_with_room(tables, 1 + arrival.save_seats, saved)
    saved[person] = arrival.save_seats
    evening = evening.but(first_seating=sitting_at(tables, person, table), saved_seats=saved)
    return evening.with_player(person, True, FIRST)


def _table_beside(context: Context, evening: Evening, friend: str) -> int:
    tables = [list[str](map(context.merges.person, seats)) for seats in evening.first_seating]
    chair = chair_of(tables, context.merges.person(friend))
    if chair is None or friend == GHOST:
        raise Conflict(f"{context.shown.name(friend)} has no table yet. Check her in first.", "beside")
    if GHOST not in tables[chair.table - 1]:
        raise Conflict(f"Table {chair.table} is full by now. Choose another place for her.", "beside")
    return chair.table


def _join_play(context: Context, evening_id: str, person: str) -> None:
    """In a ghost's seat if one is left, or else from the next round."""
    try:
        move_player(context, evening_id, person, Move(here=True, when="now"))
    except NoSeatLeft:
        move_player(context, evening_id, person, Move(here=True))
