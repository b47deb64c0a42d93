"""Someone arrives or leaves during an evening."""

from typing import Literal

from pydantic import Field

from chalicelib.club import seats
from chalicelib.club.evening import Evening
from chalicelib.club.night import Night
from chalicelib.club.places import Place
from chalicelib.club.rounds import Round
from chalicelib.club.stays import Stay
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Flag, Model
from chalicelib.game.limits import GHOST, MAX_GAMES, MAX_TABLES
from chalicelib.game.results import SEATS
from chalicelib.game.seating import Chair, chair_of, seated_at, without
from chalicelib.service.context import Context
from chalicelib.service.evenings.rounds import change_round, keep_seats
from chalicelib.service.money.ledger_payouts import note_closing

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


def move_player(context: Context, evening_id: str, player: str, move: Move) -> Whereabouts:
    if player == GHOST:
        raise Impossible("This must be a real player, not a ghost.", "player")
    context.roster.check_known([player], "player")
    night = keep_seats(context, evening_id)
    place, person = night.current(), context.club.person(player)
    at_once = move.when == "now" and _can_change(night, place, person)
    if at_once and move.here:
        _chair_for(context, night, place, person)
    from_round = place if at_once else night.next_to_begin()
    spellings = context.club.spellings(player)
    note_closing(context, evening_id)
    context.change_evening(
        evening_id, lambda evening: _moved(evening, person, spellings, move.here, from_round)
    )
    if at_once:
        change_round(
            context, evening_id, place, lambda now: _seats_after(context, now, place, person, move.here)
        )
    return whereabouts(context.night(evening_id), person)


def whereabouts(night: Night, player: str) -> Whereabouts:
    evening, place = night.evening, night.current()
    chair = chair_of(seats.seating(night, place) or [], player)
    if chair is None:
        ticked = [each for each in evening.players if night.aliases.get(each, each) == player]
        first = min((evening.stays.get(each, Stay()).first for each in ticked), default=place)
        if first.game <= MAX_GAMES:
            place = max(place, first)
    return Whereabouts(
        player=player,
        here=player in night.people(evening.players),
        game=place.game,
        round=place.round,
        table=chair.table if chair else None,
        seat=SEATS[chair.seat] if chair else None,
    )


def _moved(evening: Evening, person: str, spellings: set[str], here: bool, from_round: Place) -> Evening:
    ticked = [player for player in evening.players if player in spellings]
    if here and not ticked and len(evening.players) >= 4 * MAX_TABLES:
        raise Impossible(f"An evening can have at most {4 * MAX_TABLES} players.", "player")
    for player in ticked or [person]:
        evening = evening.with_player(player, here, from_round)
    return evening


def _can_change(night: Night, place: Place, person: str) -> bool:
    """A round that has not begun follows by itself, and a result stays with who played it."""
    has_played = any(person in result.players for result in night.results(place).values())
    return night.round(place).seating is not None and not has_played


def _seats_after(context: Context, night: Night, place: Place, person: str, here: bool) -> Round:
    played, tables = night.round(place), night.stored_seating(place) or []
    if not _can_change(night, place, person):
        return played
    if not here:
        return played.but(seating=without(tables, person))
    chair = _chair_for(context, night, place, person)
    return played.but(seating=seated_at(tables, person, chair))


def _chair_for(context: Context, night: Night, place: Place, person: str) -> Chair:
    """Her own, or a ghost's at the emptiest table that is still playing."""
    tables = night.stored_seating(place) or []
    if own := chair_of(tables, person):
        return own
    playing = [table for table in night.still_out(place) if GHOST in tables[table - 1]]
    if not playing:
        raise Conflict(
            f"No table that is still playing has a ghost’s seat for {context.shown.name(person)}. "
            "She can start in the next round.",
            "when",
        )
    table = max(playing, key=lambda table: tables[table - 1].count(GHOST))
    return Chair(table, tables[table - 1].index(GHOST))
