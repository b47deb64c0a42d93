"""Hand the traveller over, and keep her in line with the results."""

import secrets
from datetime import UTC, datetime
from typing import Annotated

from pydantic import AwareDatetime, Field

from chalicelib.club import traveller
from chalicelib.club.evening import Evening
from chalicelib.club.night import Night
from chalicelib.club.places import Place
from chalicelib.club.traveller import HandOver
from chalicelib.core.errors import Impossible
from chalicelib.core.model import Id, Model
from chalicelib.game.limits import GHOST, MAX_GAMES, MAX_ROUNDS, MAX_TABLES
from chalicelib.service.access.admission import check_may_score
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import EveningView, read_evening
from chalicelib.service.money.ledger_payouts import note_closing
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


def hand_over_traveller(context: Context, evening_id: str, report: Traveller) -> Stored[EveningView]:
    check_may_score(context, evening_id)
    if report.player == GHOST:
        raise Impossible("This must be a real player, not a ghost.", "traveller")
    context.roster.check_known([report.player] if report.player else [], "traveller")
    report_id = report.id or secrets.token_hex(4)
    new = _hand_over(context, evening_id, report_id, report)
    note_closing(context, evening_id)
    context.change_evening(evening_id, lambda evening: evening.handing_over(report_id, new))
    return read_evening(context, evening_id)


def follow_results(context: Context, evening_id: str, night: Night, place: Place, tables: list[int]) -> None:
    """After results are stored, and after their retries too, since the first try may have ended in between.

    `night` has this round as it is now; after a correction or a void, the later ones as well.
    """

    def follow(evening: Evening) -> Evening:
        hand_overs = evening.hand_overs
        for table in tables:
            hand_overs = _following(hand_overs, night, place, table)
        if hand_overs == evening.hand_overs:
            return evening
        return evening.with_hand_overs(hand_overs)

    if follow(context.evening(evening_id)) != context.evening(evening_id):
        context.change_evening(evening_id, follow)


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
    takes_typed = traveller.takes_typed_buncos(hand_overs, played.started)
    hand_overs = traveller.still_standing(hand_overs, place, table, rollers)
    began = _ended(night, night.before(place))
    for player in _lost_their_bunco(night, place, table, rollers):
        hand_overs = traveller.without_unplaced(hand_overs, player, began)
    if not takes_typed:
        return hand_overs
    return traveller.in_order(traveller.with_typed(hand_overs, place, table, rollers, began))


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
