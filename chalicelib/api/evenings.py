"""Evenings."""

from chalicelib.api.paths import C, E
from chalicelib.club.evening_details import EveningDetails
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings import evenings
from chalicelib.service.evenings.evenings import EveningView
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
