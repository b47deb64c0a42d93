"""Hand the traveller over, and keep her in line with the results."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AwareDatetime, Field

from chalicelib.club.night import Night
from chalicelib.club.rounds import Place
from chalicelib.club.traveller import (
    HandOver,
    borne_out,
    in_order,
    takes_typed_buncos,
    with_typed,
    without_unplaced,
)
from chalicelib.core.model import Id, Model
from chalicelib.game.limits import MAX_GAMES, MAX_ROUNDS, MAX_TABLES
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import EveningView, read_evening
from chalicelib.service.evenings.states import check_may_score
from chalicelib.service.facts import RoundWritten
from chalicelib.service.play.writing import lead_up
from chalicelib.service.responses import Stored

LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


class TableInRound(Model):
    game: Annotated[int, Field(strict=True, ge=1, le=MAX_GAMES)]
    round: Annotated[int, Field(strict=True, ge=1, le=MAX_ROUNDS)]
    table: Annotated[int, Field(strict=True, ge=1, le=MAX_TABLES)]


class Traveller(Model):
    player: Id | None
    at: AwareDatetime | None = Field(
        None, description="When she rolled it. The latest bunco holds the traveller."
    )
    id: Id | None = Field(
        None, description="Send an id again to correct that report; with no player, to undo it."
    )
    rolled_in: TableInRound | None = Field(
        None, description="The report then holds only while that table's result gives her a bunco."
    )


@act
def hand_over_traveller(context: Context, evening_id: str, report: Traveller) -> Stored[EveningView]:
    check_may_score(context, evening_id)
    if report.player:
        context.real_person(report.player, "traveller")
    report_id = report.id or context.unit.act_id[:8]
    new = _hand_over(context, evening_id, report_id, report)
    context.save_evening(evening_id, context.evening(evening_id).handing_over(report_id, new))
    return read_evening(context, evening_id)


def move_traveller(context: Context, fact: RoundWritten) -> None:
    evening, results = context.evening(fact.evening), context.round(fact.evening, fact.place).results()
    hand_overs = evening.hand_overs
    has_buncos = any(table in results and results[table].buncos for table in fact.tables)
    was_tapped = any(each.place == fact.place for each in hand_overs)
    if not (fact.amends or has_buncos or was_tapped):
        return
    night = context.night(fact.evening) if fact.amends else lead_up(context, fact.evening, fact.place)
    for table in fact.tables:
        hand_overs = _following(hand_overs, night, fact.place, table)
    if hand_overs != evening.hand_overs:
        context.save_evening(fact.evening, evening.with_hand_overs(hand_overs))


def _hand_over(context: Context, evening_id: str, report_id: str, report: Traveller) -> HandOver | None:
    if report.id and not report.player:
        return None
    # A phone whose clock runs fast must not hold the traveller against later buncos.
    at = min(report.at or context.clock(), context.clock())
    new = HandOver(id=report_id, at=at, player=report.player, tapped=report.id is not None)
    if report.rolled_in is None:
        return new
    place, table = Place(report.rolled_in.game, report.rolled_in.round), report.rolled_in.table
    history = context.round(evening_id, place).history(table)
    if history.current and report.player not in history.current.buncos:
        return None  # it comes late, and the result says otherwise
    return new.but(place=place, table=table)


def _following(hand_overs: list[HandOver], night: Night, place: Place, table: int) -> list[HandOver]:
    played = night.round(place)
    history = played.history(table)
    rollers = list(history.current.buncos) if history.current else []
    takes_typed = takes_typed_buncos(hand_overs, night.evening.closed)
    hand_overs = borne_out(hand_overs, place, table, rollers)
    began = _ended(night, night.before(place))
    for player in _lost_their_bunco(night, place, table, rollers):
        hand_overs = without_unplaced(hand_overs, player, began)
    if not takes_typed:
        return hand_overs
    return in_order(with_typed(hand_overs, place, table, rollers, began))


def _lost_their_bunco(night: Night, place: Place, table: int, rollers: list[str]) -> set[str]:
    """Here, and have none in a later round that a report could be about."""
    versions = night.round(place).history(table).versions
    if len(versions) < 2 or versions[-2].value is None:
        return set()
    later = [
        result for other in night.rounds if other > place for result in night.round(other).results().values()
    ]
    return set(versions[-2].value.buncos).difference(rollers, *(result.buncos for result in later))


def _ended(night: Night, place: Place | None) -> datetime:
    """When its last table first reported."""
    firsts = [history.versions[0].at for history in night.round(place).tables.values()]
    return max(firsts, default=LONG_AGO)
