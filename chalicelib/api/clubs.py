"""Clubs and their seasons."""

from chalicelib.api.paths import C
from chalicelib.club.periods import Season
from chalicelib.core.model import Model
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.clubs import clubs, lifecycle, seasons
from chalicelib.service.clubs.seasons import SeasonView
from chalicelib.service.context import Context
from chalicelib.service.responses import Named, Paging, Stored

route = Routes("Clubs and keys")


class Confirmation(Model):
    confirm: str = ""


@route("POST", "/v1/clubs", Need.START, status=201)
def create_club(context: Context, body: clubs.NewClub) -> clubs.CreatedClub:
    """Create a club. Its organiser key is shown this once."""
    return lifecycle.create_club(context, body.id, body)


@route("GET", "/v1/clubs", Need.OPERATE)
def list_clubs(context: Context, query: Paging) -> clubs.ClubList:
    """List the clubs."""
    return clubs.list_clubs(context.docs, query)


@route("GET", C, Need.VIEW)
def read_club(context: Context) -> Stored[clubs.ClubView]:
    """Read a club's settings and house rules."""
    return clubs.read_club(context)


@route("PATCH", C, Need.ORGANISE)
def edit_club(context: Context, body: clubs.ClubEdit, if_match: str | None) -> Stored[clubs.ClubView]:
    """Change settings or house rules. What is left out stays. New rules apply to new evenings."""
    return clubs.edit_club(context, body, if_match)


@route("DELETE", C, Need.ORGANISE, unfinished_club=True)
def delete_club(context: Context, query: Confirmation) -> Named:
    """Delete a club for good. `confirm` must repeat its id."""
    return lifecycle.delete_club(context, query.confirm)


SEASON = C + "/seasons/{season}"


@route("PUT", SEASON, Need.ORGANISE, group="Seasons and standings")
def put_season(context: Context, season: str, body: Season, if_match: str | None) -> Stored[SeasonView]:
    """Name a season, or correct it. Both days are included."""
    return seasons.put_season(context, season, body, if_match)


@route("GET", SEASON, Need.VIEW, group="Seasons and standings")
def read_season(context: Context, season: str) -> Stored[SeasonView]:
    """Read a season."""
    return seasons.read_season(context, season)


@route("DELETE", SEASON, Need.ORGANISE, group="Seasons and standings")
def delete_season(context: Context, season: str, if_match: str | None) -> SeasonView:
    """Remove a named season. Its evenings stay."""
    return seasons.delete_season(context, season, if_match)


@route("GET", C + "/seasons", Need.VIEW, group="Seasons and standings")
def list_seasons(context: Context, query: Paging) -> seasons.SeasonList:
    """List the named seasons."""
    return seasons.list_seasons(context, query)
