"""Begin a round, time it, and stop waiting for a table."""

from datetime import timedelta

from pydantic import Field

from chalicelib.club.night import Night
from chalicelib.club.places import Place
from chalicelib.club.rounds import Round, Timer
from chalicelib.club.seats import seating, with_seats_stored
from chalicelib.core.errors import Conflict
from chalicelib.core.model import Flag, Model
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.progress import RoundState, round_state
from chalicelib.service.evenings.states import check_may_score
from chalicelib.service.scoring.writing import write_round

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
    if night.can_be_seated(place) and not seating(night, place):
        return night.round(place)  # nobody is there to play it, and whoever comes must get a seat
    return with_seats_stored(night, place).but(started=True)
