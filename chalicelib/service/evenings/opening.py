"""Open an evening for those who came. A date gets a second evening only when she says so."""

import random
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date as Date

from chalicelib.club.evening import Evening
from chalicelib.club.evening_details import EveningDetails
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.wording import spoken
from chalicelib.game.limits import GHOST
from chalicelib.service.access import keys
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import edit_evening, free_id, put_evening, read_evening
from chalicelib.service.roster.players import NewPlayer, add_players


class DateTaken(Conflict):
    def __init__(self, day: Date, evenings: dict[str, Evening]) -> None:
        super().__init__(f"There is an evening on {spoken(day)} already.", "date")
        self.evenings = evenings


@dataclass(frozen=True)
class Arrivals:
    ticked: list[str]
    walk_ins: list[NewPlayer]


def open_evening(
    context: Context, day: Date, came: Arrivals, in_standings: bool, besides: Collection[str] = ()
) -> str:
    """Returns its id. `besides`: the evenings of that date that she knows of."""
    # One reading serves the question and the id, so two openings at once want one id, and one gets it.
    evenings = context.stored_evenings()
    for planned_id, evening in evenings.items():
        if evening.fundraiser:
            continue
        if evening.date == day and evening.is_planned and not (evening.cancelled or evening.deleted_at):
            open_planned(context, planned_id, came)
            edit_evening(context, planned_id, EveningDetails(in_standings=in_standings))
            return planned_id
    check_date_free(evenings, day, besides)
    evening_id = free_id(day, evenings)
    players = _enrolled(context, came)
    random.shuffle(players)
    put_evening(context, evening_id, EveningDetails(date=day, players=players, in_standings=in_standings))
    keys.issue_scorer_key(context, evening_id, keys.NewScorerKey())
    return evening_id


def open_fundraiser(context: Context, details: EveningDetails, besides: Collection[str] = ()) -> str:
    """One that lies ahead is planned, until its first guest comes."""
    day, evenings = details.date or context.today(), context.stored_evenings()
    check_date_free(evenings, day, besides)
    evening_id = free_id(day, evenings)
    details = details.but(fundraiser=True, in_standings=False)
    put_evening(context, evening_id, details, planned=day > context.today())
    keys.issue_scorer_key(context, evening_id, keys.NewScorerKey())
    return evening_id


def open_planned(context: Context, evening_id: str, came: Arrivals) -> None:
    stored = read_evening(context, evening_id)
    if stored.value.cancelled:
        raise Conflict(
            "This night is cancelled. Put it back on before you seat anyone.", code="evening_cancelled"
        )
    if not stored.value.planned:
        raise Conflict("Someone has opened this evening already. Check who is ticked below.")
    players = _enrolled(context, came)
    random.shuffle(players)
    edit_evening(context, evening_id, EveningDetails(players=players), stored.etag)
    keys.issue_scorer_key(context, evening_id, keys.NewScorerKey())


def join_evening(context: Context, evening_id: str, came: Arrivals) -> None:
    stored = read_evening(context, evening_id)
    if stored.value.closed:
        raise Conflict(
            "That evening is closed. Reopen it before you add players.", "date", code="evening_closed"
        )
    players = list(dict.fromkeys(stored.value.players + _enrolled(context, came)))
    edit_evening(context, evening_id, EveningDetails(players=players), stored.etag)


def check_date_free(evenings: dict[str, Evening], day: Date, besides: Collection[str]) -> None:
    same_day = {
        evening_id: evening
        for evening_id, evening in evenings.items()
        if evening.date == day and not evening.deleted_at
    }
    if same_day.keys() - set(besides):
        raise DateTaken(day, same_day)


def _enrolled(context: Context, came: Arrivals) -> list[str]:
    walk_ins = [player.id for player in add_players(context, came.walk_ins)]
    players = sorted({*came.ticked, *walk_ins} - {GHOST})
    if not players:
        raise Impossible("Tick who came, or type their names.", "players")
    return players
