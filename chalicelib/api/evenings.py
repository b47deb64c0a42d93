"""Evenings, and the view of a running one."""

from chalicelib.api.paths import C, E, R
from chalicelib.club.evening import EveningDetails
from chalicelib.club.rounds import Place
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings import evenings, live
from chalicelib.service.evenings.evenings import EveningView
from chalicelib.service.money import prizes
from chalicelib.service.responses import Stored

route = Routes("Evenings")


@route("GET", C + "/evenings", Need.VIEW)
def list_evenings(context: Context, query: evenings.EveningFilter) -> evenings.EveningList:
    """List evenings, oldest first."""
    return evenings.list_evenings(context, query)


@route("PUT", E, Need.ORGANISE)
def put_evening(
    context: Context, evening: str, body: EveningDetails, if_match: str | None
) -> Stored[EveningView]:
    """Open an evening, or correct it."""
    return evenings.put_evening(context, evening, body, if_match)


@route("GET", E, Need.FOLLOW)
def read_evening(context: Context, evening: str) -> Stored[EveningView]:
    """Read an evening."""
    return evenings.read_evening(context, evening)


@route("PATCH", E, Need.ORGANISE)
def edit_evening(
    context: Context, evening: str, body: EveningDetails, if_match: str | None
) -> Stored[EveningView]:
    """Change some fields of an evening. If-Match is optional."""
    return evenings.edit_evening(context, evening, body, if_match)


@route("POST", E + "/close", Need.ORGANISE)
def close_evening(context: Context, evening: str) -> Stored[EveningView]:
    """Close an evening. Its scorer keys can then only read."""
    return evenings.edit_evening(context, evening, EveningDetails(closed=True))


@route("POST", E + "/reopen", Need.ORGANISE)
def reopen_evening(context: Context, evening: str) -> Stored[EveningView]:
    """Reopen an evening."""
    return evenings.edit_evening(context, evening, EveningDetails(closed=False))


@route("POST", E + "/traveller", Need.SCORE)
def hand_over_traveller(context: Context, evening: str, body: evenings.Traveller) -> Stored[EveningView]:
    """Record who rolled the latest bunco."""
    return evenings.hand_over_traveller(context, evening, body)


@route("GET", E + "/live", Need.FOLLOW)
def read_live(context: Context, evening: str) -> live.Live:
    """Read the current round, its seating, who is still out and the totals. Poll with If-None-Match."""
    return live.read_live(context, evening)


@route("GET", R + "/seating", Need.FOLLOW)
def read_seating(context: Context, evening: str, place: Place) -> live.Seating:
    """Read who sits where. 409 with `waiting_for` until the round before is complete."""
    return live.read_seating(context, evening, place)


@route("GET", E + "/prizes", Need.FOLLOW)
def read_prizes(context: Context, evening: str) -> prizes.PrizeSheet:
    """Read the prize sheet, with a text summary."""
    return prizes.read_prizes(context, evening)
