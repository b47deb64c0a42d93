"""Begin a round, time it, and stop waiting for a table."""

from collections.abc import Callable
from datetime import timedelta

from pydantic import Field

from chalicelib.club import seats
from chalicelib.club.night import Night
from chalicelib.club.places import Place
from chalicelib.club.rounds import Round, Timer
from chalicelib.core.errors import Conflict
from chalicelib.core.model import Flag, Model
from chalicelib.service.access.admission import check_may_score
from chalicelib.service.context import Context
from chalicelib.service.evenings.progress import RoundState, round_state

MAX_TIMER_SECONDS = 3_600


class NewTimer(Model):
    seconds: int = Field(strict=True, ge=1, le=MAX_TIMER_SECONDS)
    restart: Flag = Field(False, description="Without it, a running timer of this length runs on.")


def change_round(
    context: Context, evening_id: str, place: Place, change: Callable[[Night], Round]
) -> RoundState:
    """`change` sees the night with this round as it is stored at the moment of the put."""
    night = context.night(evening_id)
    night.evening.rules.target(place.round)
    check_may_score(context, evening_id)
    played = context.change_round(evening_id, place, lambda stored: change(night.with_round(place, stored)))
    return round_state(night.with_round(place, played), place)


def start_round(context: Context, evening_id: str, place: Place) -> RoundState:
    played = context.round(evening_id, place)
    if not played.started or played.seating is None:
        return change_round(context, evening_id, place, lambda night: _started(night, place))
    # Every table's phone says so, and only the first needs the whole night to seat it.
    night = Night(context.evening(evening_id), {place: played}, context.club.aliases())
    check_may_score(context, evening_id)
    return round_state(night, place)


def start_timer(context: Context, evening_id: str, place: Place, wanted: NewTimer) -> RoundState:
    def start(night: Night) -> Round:
        played, now = _started(night, place), context.clock()
        timer = played.timer
        if timer and timer.seconds == wanted.seconds and timer.ends_at > now and not wanted.restart:
            return played
        return played.but(
            timer=Timer(seconds=wanted.seconds, ends_at=now + timedelta(seconds=wanted.seconds))
        )

    return change_round(context, evening_id, place, start)


def stop_timer(context: Context, evening_id: str, place: Place) -> RoundState:
    return change_round(context, evening_id, place, lambda night: night.round(place).but(timer=None))


def give_up_on_table(context: Context, evening_id: str, place: Place, table: int) -> RoundState:
    """Its players move on as after a tie, and nothing is counted. Its result can still be entered."""

    def give_up(night: Night) -> Round:
        if table in night.round(place).given_up:
            return night.round(place)
        played = seats.with_seats_stored(night, place)
        if played.seating is None or table not in night.still_out(place):
            raise Conflict(f"Nobody is waiting for table {table} in {place.spoken}.", "table")
        return played.but(given_up=sorted([*played.given_up, table]))

    return change_round(context, evening_id, place, give_up)


def wait_for_table(context: Context, evening_id: str, place: Place, table: int) -> RoundState:
    def wait(night: Night) -> Round:
        played = night.round(place)
        return played.but(given_up=[other for other in played.given_up if other != table])

    keep_seats(context, evening_id)
    return change_round(context, evening_id, place, wait)


def keep_seats(context: Context, evening_id: str) -> Night:
    """Store the seats of the round under way. It comes before every act that could move them.

    A first result begins a round without storing them, since that would take a third call.
    """
    night = context.night(evening_id)
    place = night.current()
    if not night.round(place).has_begun or night.round(place).seating is not None or night.is_over(place):
        return night
    played = context.change_round(
        evening_id, place, lambda stored: seats.with_seats_stored(night.with_round(place, stored), place)
    )
    return night.with_round(place, played)


def _started(night: Night, place: Place) -> Round:
    if night.can_be_seated(place) and not seats.seating(night, place):
        return night.round(place)  # nobody is there to play it, and whoever comes must get a seat
    return seats.with_seats_stored(night, place).but(started=True)
