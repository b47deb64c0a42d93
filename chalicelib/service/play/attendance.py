"""Someone arrives or leaves during an evening."""

from typing import Literal

from pydantic import Field

from chalicelib.club.evening import Evening, Stay
from chalicelib.club.night import Night
from chalicelib.club.rounds import Place, Round
from chalicelib.club.seats import seating, with_seats_kept
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Flag, Model
from chalicelib.core.names import Name
from chalicelib.game.limits import GHOST, MAX_GAMES, MAX_TABLES
from chalicelib.game.results import SEATS
from chalicelib.game.seating import Chair, chair_of, seated_at, without
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.states import check_allows
from chalicelib.service.play.writing import write_seats
from chalicelib.service.roster.players import add_walk_ins

When = Literal["next_round", "now"]


class Move(Model):
    here: Flag = Field(description="True when she arrives, false when she leaves.")
    when: When = Field(
        "next_round", description="`now` takes or leaves a ghost's seat in the round that has begun."
    )


class Whereabouts(Model):
    player: str
    here: bool
    game: int = Field(description="With `round`: the round that is on, or her first if that is later.")
    round: int
    table: int | None = Field(description="Null if she has no seat in that round, or it is not known yet.")
    seat: str | None


class NoSeatLeft(Conflict):
    """Raised before anything is saved."""


class WalkIn(Model):
    name: Name
    when: When = "next_round"


@act
def move_player(context: Context, evening_id: str, player: str, move: Move) -> Whereabouts:
    person = context.real_person(player)
    if move.here:
        check_allows(context, evening_id, "add_player")
    night = with_seats_kept(context.night(evening_id))
    place = night.current()
    at_once = move.when == "now" and _can_change(night, place, person)
    if at_once and move.here:
        _chair_for(context, night, place, person)
    from_round = place if at_once else night.next_to_begin()
    spellings = context.merges.spellings(player)
    context.save_evening(evening_id, _moved(night.evening, person, spellings, move.here, from_round))
    if at_once:
        night = with_seats_kept(context.night(evening_id))
        write_seats(context, evening_id, place, _seats_after(context, night, place, person, move.here))
    return whereabouts(context.night(evening_id), person)


@act
def add_walk_in(context: Context, evening_id: str, walk_in: WalkIn) -> Whereabouts:
    evening = context.evening(evening_id)
    if evening.fundraiser:
        raise Conflict("At a fundraiser, check her in at the door, so that she is a guest.", "name")
    (player,) = add_walk_ins(context, [walk_in.name], evening.players, "name")
    return move_player(context, evening_id, player, Move(here=True, when=walk_in.when))


def whereabouts(night: Night, player: str) -> Whereabouts:
    evening, place = night.evening, night.current()
    chair = chair_of(seating(night, place) or [], player)
    if chair is None:
        ticked = [each for each in evening.players if night.merges.person(each) == player]
        first = min((evening.stays.get(each, Stay()).first for each in ticked), default=place)
        if first.game <= MAX_GAMES:
            place = max(place, first)
    return Whereabouts(
        player=player,
        here=player in night.here,
        game=place.game,
        round=place.round,
        table=chair.table if chair else None,
        seat=SEATS[chair.seat] if chair else None,
    )


def _moved(evening: Evening, person: str, spellings: set[str], here: bool, from_round: Place) -> Evening:
    ticked = [player for player in evening.players if player in spellings]
    if here and not ticked and len(evening.players) >= 4 * MAX_TABLES:
        raise Impossible(f"A night can have at most {4 * MAX_TABLES} players.", "player")
    for player in ticked or [person]:
        evening = evening.with_player(player, here, from_round)
    return evening


def _can_change(night: Night, place: Place, person: str) -> bool:
    """A round that has not begun follows by itself, and a result stays with who played it."""
    has_played = any(person in result.players for result in night.results(place).values())
    return night.round(place).seating is not None and not has_played


def _seats_after(context: Context, night: Night, place: Place, person: str, here: bool) -> Round:
    played, tables = night.round(place), night.stored_seating(place) or []
    if here:
        return played.but(seating=seated_at(tables, person, _chair_for(context, night, place, person)))
    if chair := chair_of(tables, person):
        played = played.but(vacated=played.vacated | {person: chair})
    return played.but(seating=without(tables, person))


def _chair_for(context: Context, night: Night, place: Place, person: str) -> Chair:
    """Her own, the one that she left, or a ghost's at the emptiest table that is still playing."""
    tables = night.stored_seating(place) or []
    if own := chair_of(tables, person):
        return own
    playing = [table for table in night.still_out(place) if GHOST in tables[table - 1]]
    if not playing:
        raise NoSeatLeft(
            f"No table that is still playing has a ghost’s seat for {context.shown.name(person)}. "
            "She can start in the next round.",
            "when",
        )
    left = night.round(place).vacated.get(person)
    if left and left.table in playing and tables[left.table - 1][left.seat] == GHOST:
        return left
    table = max(playing, key=lambda table: tables[table - 1].count(GHOST))
    return Chair(table, tables[table - 1].index(GHOST))
