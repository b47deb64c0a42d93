"""The host's say in a round: beginning it, its timer, its seats, and a table that is not waited for."""

from datetime import timedelta
from typing import Literal

from pydantic import Field

from chalicelib.club.night import Night
from chalicelib.club.rounds import Place, Round, Timer
from chalicelib.club.seats import reseated, seating, with_seats_stored
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Flag, Model
from chalicelib.game.limits import GHOST, MAX_TABLES
from chalicelib.game.results import SEATS
from chalicelib.game.seating import Chair, chair_of, seated_at
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.states import check_may_score
from chalicelib.service.play.progress import RoundState, check_seated, round_state
from chalicelib.service.play.writing import write_round, write_seats

MAX_TIMER_SECONDS = 3_600


class NewTimer(Model):
    seconds: int = Field(strict=True, ge=1, le=MAX_TIMER_SECONDS)
    restart: Flag = Field(False, description="Without it, a running timer of this length runs on.")


def night_to_change(context: Context, evening_id: str, place: Place) -> Night:
    night = context.night(evening_id)
    night.evening.rules.target(place.round)
    check_may_score(context, evening_id)
    return night


def changed_round(context: Context, evening_id: str, place: Place, played: Round) -> RoundState:
    write_round(context, evening_id, place, played)
    return round_state(context.night(evening_id), place)


@act
def start_round(context: Context, evening_id: str, place: Place) -> RoundState:
    played = context.round(evening_id, place)
    if not played.started or played.seating is None:
        return changed_round(
            context, evening_id, place, _started(night_to_change(context, evening_id, place), place)
        )
    # Every table's phone says so, and only the first needs the whole night to seat it.
    check_may_score(context, evening_id)
    return round_state(Night(context.evening(evening_id), {place: played}, context.merges), place)


@act
def start_timer(context: Context, evening_id: str, place: Place, wanted: NewTimer) -> RoundState:
    played, now = _started(night_to_change(context, evening_id, place), place), context.clock()
    is_running = played.timer and played.timer.seconds == wanted.seconds and played.timer.ends_at > now
    if wanted.restart or not is_running:
        played = played.but(
            timer=Timer(seconds=wanted.seconds, ends_at=now + timedelta(seconds=wanted.seconds))
        )
    return changed_round(context, evening_id, place, played)


@act
def stop_timer(context: Context, evening_id: str, place: Place) -> RoundState:
    played = night_to_change(context, evening_id, place).round(place)
    return changed_round(context, evening_id, place, played.but(timer=None))


@act
def end_on_paper(context: Context, evening_id: str, place: Place) -> RoundState:
    night = night_to_change(context, evening_id, place)
    played = night.round(place)
    if played.has_results:
        raise Conflict("This round has a result, so it ends when the other tables are in.", "round")
    if not played.on_paper and place != night.current():
        raise Conflict(f"Only the round that is on can be ended, which is {night.current().spoken}.", "round")
    return changed_round(context, evening_id, place, played.but(on_paper=True))


@act
def go_back_to_round(context: Context, evening_id: str, place: Place) -> RoundState:
    night = night_to_change(context, evening_id, place)
    if night.round(place).on_paper and any(
        other > place and (played.on_paper or played.has_results) for other, played in night.rounds.items()
    ):
        raise Conflict("A later round has been played. Go back one round at a time.", "round")
    return changed_round(context, evening_id, place, night.round(place).but(on_paper=False))


@act
def give_up_on_table(context: Context, evening_id: str, place: Place, table: int) -> RoundState:
    """Its players move on as after a tie, and nothing is counted. Its result can still be entered."""
    night = night_to_change(context, evening_id, place)
    if table in night.round(place).given_up:
        return round_state(night, place)
    played = with_seats_stored(night, place)
    if played.seating is None or table not in night.still_out(place):
        raise Conflict(f"Nobody is waiting for table {table} in {place.spoken}.", "table")
    return changed_round(context, evening_id, place, played.but(given_up=sorted([*played.given_up, table])))


@act
def wait_for_table(context: Context, evening_id: str, place: Place, table: int) -> RoundState:
    played = night_to_change(context, evening_id, place).round(place)
    others = [other for other in played.given_up if other != table]
    return changed_round(context, evening_id, place, played.but(given_up=others))


def _started(night: Night, place: Place) -> Round:
    if night.can_be_seated(place) and seating(night, place) == []:
        return night.round(place)  # nobody is there to play it, and whoever comes must get a seat
    return with_seats_stored(night, place).but(started=True)


class Seat(Model):
    table: int = Field(strict=True, ge=1, le=MAX_TABLES)
    seat: Literal["a1", "a2", "b1", "b2"]

    @property
    def chair(self) -> Chair:
        return Chair(self.table, SEATS.index(self.seat))


@act
def place_player(context: Context, evening_id: str, place: Place, player: str, chair: Chair) -> RoundState:
    """Whoever sits there gets her old seat."""
    context.roster.check_known([player], "player")
    person, night = context.merges.person(player), night_to_change(context, evening_id, place)
    check_seated(night, place)
    tables = seating(night, place) or []
    old = chair_of(tables, person)
    if old is None or person == GHOST:
        raise Impossible(f"{context.shown.name(person)} has no seat in {place.spoken}.", "player")
    if old == chair:
        return round_state(night, place)
    if chair.table > len(tables):
        raise Impossible(f"There is no table {chair.table} in {place.spoken}.", "table")
    _check_not_reported(night, place, old.table, chair.table)
    played = night.round(place)
    if played.has_begun:
        played = with_seats_stored(night, place).but(seating=seated_at(tables, person, chair))
    elif at_the_door := night.door_seating(place):  # the door must know which seats are free
        context.save_evening(
            evening_id, night.evening.but(first_seating=seated_at(at_the_door, person, chair))
        )
        return round_state(context.night(evening_id), place)
    else:
        played = _with_move(played, person, chair)
    return _changed_seats(context, evening_id, place, played)


@act
def swap_players(context: Context, evening_id: str, place: Place, one: str, other: str) -> RoundState:
    if one == other:
        raise Impossible("Choose two different players.", "other")
    chair = chair_of(seating(context.night(evening_id), place) or [], context.merges.person(other))
    if chair is None:
        raise Impossible(f"{context.shown.name(other)} has no seat in {place.spoken}.", "other")
    return place_player(context, evening_id, place, one, chair)


@act
def reseat_round(context: Context, evening_id: str, place: Place) -> RoundState:
    """With everyone who is here now. It undoes swaps; tables that have reported stay as they sat."""
    current = context.night(evening_id).current()
    if place != current:
        raise Conflict(f"Only the round that is on can be reseated, which is {current.spoken}.", "round")
    evening = night_to_change(context, evening_id, place).evening
    for player in evening.players:
        if not evening.is_there(player, place):
            evening = evening.with_player(player, True, place)
    context.save_evening(evening_id, evening)
    night = context.night(evening_id)
    if night.round(place).has_begun:
        return _changed_seats(context, evening_id, place, reseated(night, place))
    return _changed_seats(context, evening_id, place, night.round(place).but(placed=[]))


def _changed_seats(context: Context, evening_id: str, place: Place, played: Round) -> RoundState:
    write_seats(context, evening_id, place, played)
    return round_state(context.night(evening_id), place)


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
