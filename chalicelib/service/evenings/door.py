"""A guest comes through a fundraiser's door, and is told her table."""

import hashlib
import secrets

from pydantic import Field

from chalicelib.club.evening import Evening
from chalicelib.club.guests import name_key, namesakes, with_guests
from chalicelib.club.places import FIRST
from chalicelib.club.roster import Roster
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Flag, Id, Model
from chalicelib.core.names import Name
from chalicelib.game.door_seating import sitting_at, table_with_room
from chalicelib.game.limits import GHOST, MAX_TABLES
from chalicelib.game.seating import chair_of
from chalicelib.service.context import Context
from chalicelib.service.evenings.attendance import Move, move_player
from chalicelib.service.evenings.door_list import AtTheDoor, at_the_door, fundraiser
from chalicelib.service.evenings.rounds import keep_seats
from chalicelib.service.money.paid import forget_voided_marks, mark_paid
from chalicelib.service.roster.deleting import delete_players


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


def check_in(context: Context, evening_id: str, arrival: Arrival) -> AtTheDoor:
    evening = open_door(context, evening_id)
    if bool(arrival.player) == bool(arrival.name):
        raise Impossible("Choose someone who was found, or give a new name, but not both.", "name")
    check_can_pay(evening, bool(arrival.paid))
    before_play = not keep_seats(context, evening_id).has_begun
    if arrival.player:
        context.roster.player(arrival.player)
    person = context.club.person(arrival.player or new_guest_id(evening_id, arrival.request_id))
    if before_play:
        _seated(context, evening, person, arrival)  # a refusal must leave no name on the roster
    if arrival.name:
        _enrol(context, person, arrival.name, arrival.another)
    if before_play:
        context.change_evening(evening_id, lambda now: _seated(context, now, person, arrival))
    elif not _is_here(context, evening, person):
        _join_play(context, evening_id, person)
    if arrival.paid is not None:
        mark_paid(context, evening_id, person, arrival.paid)
    return at_the_door(context, evening_id, context.night(evening_id), person)


def undo_check_in(context: Context, evening_id: str, player: str) -> AtTheDoor:
    """Her seat is free again, and nobody else moves. Her ticket and her paid mark stay."""
    open_door(context, evening_id)
    left = move_player(context, evening_id, player, Move(here=False, when="now"))
    return at_the_door(context, evening_id, context.night(evening_id), left.player)


def forget_guest(context: Context, evening_id: str, player: str) -> None:
    """She stays on the roster if she is here, has played, has a ticket or a mark, or is named elsewhere."""

    def unlisted(evening: Evening) -> Evening:
        if player in evening.came:
            return evening
        return evening.but(
            left=[other for other in evening.left if other != player],
            stays={other: stay for other, stay in evening.stays.items() if other != player},
            saved_seats={other: seats for other, seats in evening.saved_seats.items() if other != player},
        )

    if context.roster.is_guest(player):
        if player not in context.change_evening(evening_id, unlisted).came:
            forget_voided_marks(context, evening_id, player)
        delete_players(context, [player])


def open_door(context: Context, evening_id: str) -> Evening:
    evening = fundraiser(context, evening_id)
    if evening.closed:
        raise Conflict(
            "The evening is closed, so nothing was done. Reopen it under Prizes.", code="evening_closed"
        )
    if evening.cancelled:
        raise Conflict(
            "This night is cancelled. Put it back on before you seat anyone.", code="evening_cancelled"
        )
    return evening


def check_can_pay(evening: Evening, paid: bool) -> None:
    if paid and not evening.rules.buy_in_cents:
        raise Conflict("Tickets have no price, so there is nothing to pay. Set one under Prizes.", "paid")


def new_guest_id(evening_id: str, request_id: str | None = None) -> str:
    """The same for a request that is sent again."""
    seed = f"{evening_id} {request_id or secrets.token_hex()}"
    return "p" + hashlib.sha256(seed.encode()).hexdigest()[:8]


def _enrol(context: Context, person: str, name: str, another: bool) -> None:
    def add(roster: Roster) -> Roster:
        known = namesakes(roster, context.club.aliases())[name_key(name)]
        if person in roster.players and person not in known:
            raise Conflict("That request was for another name. Send this one afresh.", "name")
        if known and not another and person not in known:
            question = f"There is a {name} already. Is this the same person, or another?"
            raise Conflict(question, "name", namesakes=known, code="name_taken")
        return with_guests(roster, {person: name}, "name")

    context.change_roster(add)


def _is_here(context: Context, evening: Evening, person: str) -> bool:
    return not context.club.spellings(person).isdisjoint(evening.players)


def _seated(context: Context, evening: Evening, person: str, arrival: Arrival) -> Evening:
    """One document holds every seat, so phones at once cannot give one twice."""
    if _is_here(context, evening, person):
        return evening
    if len(evening.players) >= 4 * MAX_TABLES:
        raise Impossible(f"An evening can have at most {4 * MAX_TABLES} players.", "name")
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
    tables = [list(map(context.club.person, seats)) for seats in evening.first_seating]
    chair = chair_of(tables, context.club.person(friend))
    if chair is None or friend == GHOST:
        raise Conflict(f"{context.shown.name(friend)} has no table yet. Check her in first.", "beside")
    if GHOST not in tables[chair.table - 1]:
        raise Conflict(f"Table {chair.table} is full by now. Choose another place for her.", "beside")
    return chair.table


def _join_play(context: Context, evening_id: str, person: str) -> None:
    """In a ghost's seat if one is left, or else from the next round."""
    try:
        move_player(context, evening_id, person, Move(here=True, when="now"))
    except Conflict:
        if person in context.evening(evening_id).players:  # another phone took the last such seat
            move_player(context, evening_id, person, Move(here=False, when="now"))
        move_player(context, evening_id, person, Move(here=True))
