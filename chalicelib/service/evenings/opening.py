"""Open an evening for those who came. A date gets a second evening only when the organiser says so."""

import random
from dataclasses import dataclass
from datetime import date as Date

from chalicelib.club.evening_details import EveningDetails
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.game.limits import GHOST
from chalicelib.service.access.keys import NewScorerKey, issue_scorer_key
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import add_evening, check_date_free, edit_evening
from chalicelib.service.evenings.states import check_allows
from chalicelib.service.roster.players import add_walk_ins


@dataclass(frozen=True)
class Arrivals:
    ticked: list[str]
    walk_ins: list[str]  # by name


@act
def open_evening(context: Context, day: Date, came: Arrivals, in_standings: bool, besides: list[str]) -> str:
    """Returns its id. `besides`: the evenings of that date that may stay beside it."""
    for planned_id, evening in context.evenings(day, day).items():
        if evening.is_planned and not (evening.cancelled or evening.fundraiser):
            open_planned(context, planned_id, came)
            edit_evening(context, planned_id, EveningDetails(in_standings=in_standings))
            return planned_id
    check_date_free(context, day, besides)
    details = EveningDetails(date=day, players=_shuffled(context, came), in_standings=in_standings)
    evening_id = add_evening(context, details, besides)
    issue_scorer_key(context, evening_id, NewScorerKey())
    return evening_id


@act
def open_fundraiser(context: Context, details: EveningDetails, besides: list[str]) -> str:
    evening_id = add_evening(context, details.but(fundraiser=True), besides)
    issue_scorer_key(context, evening_id, NewScorerKey())
    return evening_id


@act
def open_planned(context: Context, evening_id: str, came: Arrivals) -> None:
    check_allows(context, evening_id, "add_player")
    if not context.evening(evening_id).is_planned:
        raise Conflict("Someone has opened this night already. Check who is chosen below.")
    edit_evening(context, evening_id, EveningDetails(players=_shuffled(context, came)))
    issue_scorer_key(context, evening_id, NewScorerKey())


@act
def join_evening(context: Context, evening_id: str, came: Arrivals) -> None:
    check_allows(context, evening_id, "run", "date")
    here = context.evening(evening_id).players
    players = list(dict.fromkeys(here + _enrolled(context, came, here)))
    edit_evening(context, evening_id, EveningDetails(players=players))


def _shuffled(context: Context, came: Arrivals) -> list[str]:
    players = _enrolled(context, came, [])
    random.shuffle(players)
    return players


def _enrolled(context: Context, came: Arrivals, here: list[str]) -> list[str]:
    walk_ins = add_walk_ins(context, came.walk_ins, came.ticked + here, "names")
    players = sorted({*came.ticked, *walk_ins} - {GHOST})
    if not players:
        raise Impossible("Choose who came, or type their names.", "players")
    return players
