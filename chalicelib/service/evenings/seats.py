"""The host's own changes to a round's seats. Nothing else moves a player in a round that has begun."""

from typing import Literal

from pydantic import Field

from chalicelib.club import seats
from chalicelib.club.evening import Evening
from chalicelib.club.night import Night
from chalicelib.club.places import Place
from chalicelib.club.rounds import Round
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Model
from chalicelib.game.limits import GHOST, MAX_TABLES
from chalicelib.game.results import SEATS
from chalicelib.game.seating import Chair, chair_of, seated_at
from chalicelib.service.context import Context
from chalicelib.service.evenings.progress import RoundState, check_seated, round_state
from chalicelib.service.evenings.rounds import change_round


class Seat(Model):
    table: int = Field(strict=True, ge=1, le=MAX_TABLES)
    seat: Literal["a1", "a2", "b1", "b2"]

    @property
    def chair(self) -> Chair:
        return Chair(self.table, SEATS.index(self.seat))


def place_player(context: Context, evening_id: str, place: Place, player: str, chair: Chair) -> RoundState:
    """Whoever sits there gets her old seat."""

    def move(night: Night) -> Round:
        check_seated(night, place)
        tables = seats.seating(night, place) or []
        old = chair_of(tables, person)
        if old is None or person == GHOST:
            raise Impossible(f"{context.shown.name(person)} has no seat in {place.spoken}.", "player")
        if old == chair:
            return night.round(place)
        if chair.table > len(tables):
            raise Impossible(f"There is no table {chair.table} in {place.spoken}.", "table")
        _check_not_reported(night, place, old.table, chair.table)
        if night.round(place).has_begun:
            return seats.with_seats_stored(night, place).but(seating=seated_at(tables, person, chair))
        return _with_move(night.round(place), person, chair)

    def move_at_the_door(evening: Evening) -> Evening:
        """The door must know which seats are free."""
        tables = Night(evening, {}, context.club.aliases()).door_seating(place) or []
        if not chair_of(tables, person) or chair.table > len(tables):
            raise Conflict("The seats have just changed. Look again before you move her.", "player")
        return evening.but(first_seating=seated_at(tables, person, chair))

    context.roster.check_known([player], "player")
    person = context.club.person(player)
    night = context.night(evening_id)
    if night.door_seating(place) and not night.has_begun:
        move(night)  # for its refusals
        context.change_evening(evening_id, move_at_the_door)
        return round_state(context.night(evening_id), place)
    return change_round(context, evening_id, place, move)


def swap_players(context: Context, evening_id: str, place: Place, one: str, other: str) -> RoundState:
    if one == other:
        raise Impossible("Choose two different players.", "other")
    chair = chair_of(seats.seating(context.night(evening_id), place) or [], context.club.person(other))
    if chair is None:
        raise Impossible(f"{context.shown.name(other)} has no seat in {place.spoken}.", "other")
    return place_player(context, evening_id, place, one, chair)


def reseat_round(context: Context, evening_id: str, place: Place) -> RoundState:
    """With everyone who is here now. It undoes swaps; tables that have reported stay as they sat."""

    def let_in(evening: Evening) -> Evening:
        for player in evening.players:
            if not evening.is_there(player, place):
                evening = evening.with_player(player, True, place)
        return evening

    def reseat(night: Night) -> Round:
        if not night.round(place).has_begun:
            return night.round(place).but(placed=[])
        return seats.reseated(night, place)

    current = context.night(evening_id).current()
    if place != current:
        raise Conflict(f"Only the round that is on can be reseated, which is {current.spoken}.", "round")
    context.change_evening(evening_id, let_in)
    return change_round(context, evening_id, place, reseat)


def _with_move(played: Round, player: str, chair: Chair) -> Round:
    """Not the seats themselves, which still follow corrections and arrivals."""
    if len(played.placed) >= 4 * MAX_TABLES:
        raise Impossible("That is too many moves. Begin the round, or reseat it.", "player")
    return played.but(placed=[*played.placed, (player, chair)])


def _check_not_reported(night: Night, place: Place, *tables: int) -> None:
    for table in tables:
        if table in night.results(place):
            raise Conflict(
                f"Table {table} has reported. To change who sat there, correct its result.", "table"
            )
