"""Evenings."""

from chalicelib.api.paths import C, E
from chalicelib.club.evening_details import EveningDetails
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings import evenings
from chalicelib.service.evenings.evenings import EveningView
from chalicelib.service.money import prizes
from chalicelib.service.play import traveller
from chalicelib.service.responses import Stored

route = Routes("Evenings")


@route("GET", C + "/evenings", Need.VIEW)
def list_evenings(context: Context, query: evenings.EveningFilter) -> evenings.EveningList:
    """List evenings, oldest first."""
    return evenings.list_evenings(context, query)


@route("PUT", E, Need.HOST)
def put_evening(
    context: Context, evening: str, body: EveningDetails, if_match: str | None, query: evenings.Consent
) -> Stored[EveningView]:
    """Open an evening, or correct it."""
    return evenings.put_evening(context, evening, body, if_match, query)


@route("GET", E, Need.FOLLOW)
def read_evening(context: Context, evening: str) -> Stored[EveningView]:
    """Read an evening."""
    return evenings.read_evening(context, evening)


@route("PATCH", E, Need.HOST)
def edit_evening(
    context: Context, evening: str, body: EveningDetails, if_match: str | None, query: evenings.Consent
) -> Stored[EveningView]:
    """Change some fields of an evening. If-Match is optional."""
    return evenings.edit_evening(context, evening, body, if_match, query)


@route("POST", E + "/close", Need.HOST)
def close_evening(context: Context, evening: str, body: prizes.Closing) -> Stored[EveningView]:
    """Close an evening. Its scorer keys can then only read."""
    return prizes.close_evening(context, evening, body)


@route("POST", E + "/reopen", Need.HOST)
def reopen_evening(context: Context, evening: str) -> Stored[EveningView]:
    """Reopen an evening."""
    return evenings.edit_evening(context, evening, EveningDetails(closed=False))


@route("DELETE", E, Need.ORGANISE)
def delete_evening(context: Context, evening: str, if_match: str | None) -> EveningView:
    """Take an evening out of everything. Needs If-Match. It can be brought back."""
    return evenings.delete_evening(context, evening, if_match)


@route("POST", E + "/bring-back", Need.ORGANISE)
def bring_back_evening(context: Context, evening: str) -> Stored[EveningView]:
    """Bring back a deleted evening, with its results and links."""
    return evenings.bring_back_evening(context, evening)


@route("GET", C + "/deleted-evenings", Need.ORGANISE)
def list_deleted_evenings(context: Context) -> evenings.DeletedEvenings:
    """List the evenings that can be brought back."""
    return evenings.deleted_evenings(context)


@route("POST", E + "/traveller", Need.SCORE)
def hand_over_traveller(context: Context, evening: str, body: traveller.Traveller) -> Stored[EveningView]:
    """Record who rolled the latest bunco."""
    return traveller.hand_over_traveller(context, evening, body)


@route("GET", E + "/prizes", Need.FOLLOW)
def read_prizes(context: Context, evening: str) -> prizes.PrizeSheet:
    """Read the prize sheet, with a text summary."""
    return prizes.read_prizes(context, evening)


@route("POST", E + "/draws", Need.HOST)
def make_draw(context: Context, evening: str, body: prizes.WantedDraw) -> prizes.DrawView:
    """Draw a prize's winner at random. It is done once: a repeat answers with the same draw."""
    return prizes.make_draw(context, evening, body.prize)
