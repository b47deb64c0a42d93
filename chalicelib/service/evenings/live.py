"""The running evening, read straight from the facts so that it never lags."""

from datetime import date as Date

from pydantic import Field

from chalicelib.club.night import Night
from chalicelib.club.ranking import Boards, PlayerLine, boards, player_lines
from chalicelib.club.rounds import Place
from chalicelib.club.tallies import ByPlayer, count_cards, count_results, evening_totals
from chalicelib.core.errors import Conflict
from chalicelib.core.model import Model
from chalicelib.core.names import alphabetical
from chalicelib.game.limits import GHOST
from chalicelib.game.rules import HouseRules
from chalicelib.service.context import Context
from chalicelib.service.responses import Named
from chalicelib.service.roster.merges import merge_warnings


class TableSeats(Model):
    table: int
    a: list[str]
    b: list[str]


class Seating(Model):
    tables: list[TableSeats]


class Live(Model):
    date: Date
    closed: bool
    rules: HouseRules
    game: int
    round: int
    target: int
    seating: list[TableSeats]
    still_out: list[int] = Field(description="The tables that have not reported in this round.")
    missing: list[str] = Field(description="Results that earlier rounds still lack, in words.")
    people: list[Named] = Field(description="Everyone who is named in this evening, and the ghost.")
    warnings: list[str] = Field([], description="What else the organiser should look at, in words.")
    traveller: str | None
    players: list[PlayerLine]
    boards: Boards


def seats(night: Night, place: Place) -> list[TableSeats]:
    return [TableSeats(table=t, a=s[:2], b=s[2:]) for t, s in enumerate(night.seating(place) or [], 1)]


def read_seating(context: Context, evening_id: str, place: Place) -> Seating:
    night = context.night(evening_id)
    night.evening.rules.target(place.round)
    before = place.before(night.evening.rules)
    if before and night.seating(place) is None:
        out = night.still_out(before)
        tables = _tables(out) if out else "its results"
        raise Conflict(f"Game {before.game}, round {before.round} still waits for {tables}.", waiting_for=out)
    return Seating(tables=seats(night, place))


def missing_results(night: Night, before: Place | None = None) -> list[str]:
    gaps = [(place, out) for place, out in night.gaps().items() if before is None or place < before]
    return [
        f"Game {place.game}, round {place.round} has no result for {_tables(out)}." for place, out in gaps
    ]


def _tables(numbers: list[int]) -> str:
    word = "table" if len(numbers) == 1 else "tables"
    return f"{word} {', '.join(map(str, numbers))}"


def tonight(context: Context, evening_id: str, night: Night) -> ByPlayer:
    cards = count_cards(context.cards(evening_id).current())
    return evening_totals(count_results(night.as_recorded()), cards, night.aliases)


def read_live(context: Context, evening_id: str) -> Live:
    night = context.night(evening_id)
    evening, place, totals = night.evening, night.current(), tonight(context, evening_id, night)
    traveller = context.club.person(evening.traveller) if evening.traveller else None
    everyone = {*night.present(place), *totals, traveller or GHOST} - {GHOST}
    people = sorted(
        (Named(id=p, name=context.shown.name(p)) for p in everyone), key=lambda p: alphabetical(p.name)
    )
    lines = player_lines(totals, context.shown)
    return Live(
        date=evening.date,
        closed=evening.closed,
        rules=evening.rules,
        game=place.game,
        round=place.round,
        target=evening.rules.target(place.round),
        seating=seats(night, place),
        still_out=night.still_out(place),
        missing=missing_results(night, before=place),
        people=[*people, Named(id=GHOST, name=context.shown.name(GHOST))],
        warnings=merge_warnings(context, evening_id, night),
        traveller=traveller,
        players=lines,
        boards=boards(lines),
    )
