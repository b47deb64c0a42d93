"""Where an evening has got to: all that a table's phone needs, without anybody's totals."""

from datetime import date as Date

from pydantic import Field

from chalicelib.club.night import Night
from chalicelib.club.rounds import FIRST, Place, Timer
from chalicelib.club.seat_changes import earlier_seats
from chalicelib.club.seats import seating
from chalicelib.core.errors import Conflict
from chalicelib.core.model import Model
from chalicelib.core.versions import etag_of
from chalicelib.game.limits import GHOST
from chalicelib.game.rules import HouseRules
from chalicelib.service.context import Context
from chalicelib.service.responses import Named
from chalicelib.store import kinds


class TableSeats(Model):
    table: int
    a: list[str]
    b: list[str]


class Seating(Model):
    tables: list[TableSeats]


class RoundState(Model):
    game: int
    round: int
    target: int
    begun: bool = Field(description="From then on, only the host or a result changes its seats.")
    seating: list[TableSeats]
    earlier_seats: dict[int, list[list[str]]] = Field(
        description="By table: its four ids before each change of seats in this round, oldest first."
    )
    still_out: list[int] = Field(description="The tables that have not reported in this round.")
    given_up: list[int] = Field(description="The tables that are no longer waited for.")
    timer: Timer | None = Field(description="Compare `ends_at` with the header X-Server-Time.")


class Progress(RoundState):
    date: Date
    closed: bool
    played_out: bool = Field(description="The last of the evening's `games` is over.")
    on_paper: bool = Field(description="The round before was ended on paper, so there is no seating.")
    rules: HouseRules
    joining: list[str] = Field(description="Who has come, and plays from the next round.")
    leaving: list[str] = Field(description="Who leaves after this round.")
    people: list[Named] = Field(description="Everyone who is named in this evening, and the ghost.")


def round_state(night: Night, place: Place) -> RoundState:
    played = night.round(place)
    out = [] if night.is_on_paper(place) else night.still_out(place)
    tables = [
        TableSeats(table=table, a=seats[:2], b=seats[2:])
        for table, seats in enumerate(seating(night, place) or [], 1)
        if table in out or seats.count(GHOST) < 4
    ]
    return RoundState(
        game=place.game,
        round=place.round,
        target=night.evening.rules.target(place.round),
        begun=played.has_begun,
        seating=tables,
        earlier_seats={table: were for table, were in earlier_seats(night, place).items() if table in out},
        still_out=out,
        given_up=[table for table in played.given_up if table not in night.results(place)],
        timer=played.timer,
    )


def progress(context: Context, night: Night, also_named: set[str]) -> Progress:
    evening, place = night.evening, night.current()
    state = round_state(night, place)
    seated = dict.fromkeys(player for table in state.seating for player in table.a + table.b)
    joining = [player for player in evening.players if not evening.is_there(player, place)]
    sat = {player for earlier in state.earlier_seats.values() for seats in earlier for player in seats}
    people = context.by_name({*seated, *sat, *night.came, *also_named} - {GHOST})
    return Progress(
        **dict(state),
        date=evening.date,
        closed=evening.closed,
        played_out=night.is_played_out,
        on_paper=night.is_on_paper(place),
        rules=evening.rules,
        joining=[player for player in night.people(joining) if player not in seated],
        leaving=[player for player in seated if player in night.gone],
        people=[*people, context.named(GHOST)],
    )


def read_progress(context: Context, evening_id: str, seen: Place) -> Progress:
    """`seen` is the round that the reader last heard of."""
    first = _first_needed(context, evening_id, seen)
    night = context.night(evening_id, first)
    place = night.current()
    # Only seats that are not stored yet depend on the whole evening.
    if first != FIRST and (place < seen or night.round(place).seating is None):
        night = context.night(evening_id)
    last_round = night.results(night.before(night.current())).values()
    return progress(context, night, {player for result in last_round for player in result.players})


def progress_tag(context: Context, evening_id: str, seen: Place) -> str:
    first = _first_needed(context, evening_id, seen)
    tag = facts_tag(context, evening_id, first)
    if first != FIRST and context.night(evening_id, first).current() < seen:
        return facts_tag(context, evening_id, FIRST)  # the reader is ahead of the evening
    return tag


def facts_tag(context: Context, evening_id: str, first: Place, *more: object) -> str:
    """Changes whenever something that an evening's view is made of does, and decodes no round."""
    context.evening(evening_id)
    refs = [
        kinds.club(context.club_id),
        kinds.ROSTER.of(context.generation),
        kinds.evening(context.generation, evening_id),
    ]
    revisions = [context.docs.revision(ref) for ref in refs]
    revisions += context.docs.revisions(kinds.rounds_from(context.generation, evening_id, first))
    return etag_of((revisions, context.caller.role, more))


def read_seating(context: Context, evening_id: str, place: Place) -> Seating:
    night = context.night(evening_id)
    night.evening.rules.target(place.round)
    check_seated(night, place)
    return Seating(tables=round_state(night, place).seating)


def check_seated(night: Night, place: Place) -> None:
    before = night.before(place)
    if night.is_on_paper(place):
        raise Conflict("This round is kept on paper, so its seats are not known.", code="round_not_ready")
    if before and seating(night, place) is None:
        out = night.still_out(before)
        tables = tables_in_words(out) if out else "its results"
        raise Conflict(
            f"{before.spoken.capitalize()} still waits for {tables}.", waiting_for=out, code="round_not_ready"
        )


def tables_in_words(numbers: list[int]) -> str:
    word = "table" if len(numbers) == 1 else "tables"
    return f"{word} {', '.join(map(str, numbers))}"


def _first_needed(context: Context, evening_id: str, seen: Place) -> Place:
    return seen.before(context.evening(evening_id).rules) or FIRST
