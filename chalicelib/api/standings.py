"""Seasons and standings."""

from chalicelib.api.paths import C
from chalicelib.club.periods import Season
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.clubs import seasons
from chalicelib.service.clubs.seasons import SeasonView
from chalicelib.service.context import Desk
from chalicelib.service.responses import Paging, Stored
from chalicelib.service.standings import race, standings

route = Routes("Seasons and standings")
SEASON = C + "/seasons/{season}"


@route("GET", C + "/standings/{period}", Need.VIEW)
def read_standings(desk: Desk, period: str) -> standings.Standings:
    """Read the standings of a month (`2026-03`), year or named season. They follow a write in a moment."""
    return standings.read_standings(desk, period)


@route("GET", C + "/standings/{period}/race", Need.VIEW)
def read_race(desk: Desk, period: str) -> race.Race:
    """Read the season to date as of a month, with each player's movement and the leaders' running totals."""
    return race.read_race(desk, period)


@route("GET", C + "/standings", Need.VIEW)
def list_periods(desk: Desk, query: Paging) -> standings.PeriodList:
    """List the months and years that have evenings, and the named seasons."""
    return standings.list_periods(desk, query)


@route("PUT", SEASON, Need.ORGANISE)
def put_season(desk: Desk, season: str, body: Season, if_match: str | None) -> Stored[SeasonView]:
    """Name a season, or correct it. Both days are included."""
    return seasons.put_season(desk, season, body, if_match)


@route("GET", SEASON, Need.VIEW)
def read_season(desk: Desk, season: str) -> Stored[SeasonView]:
    """Read a season."""
    return seasons.read_season(desk, season)


@route("DELETE", SEASON, Need.ORGANISE)
def delete_season(desk: Desk, season: str, if_match: str | None) -> SeasonView:
    """Remove a named season. Its evenings stay."""
    return seasons.delete_season(desk, season, if_match)


@route("GET", C + "/seasons", Need.VIEW)
def list_seasons(desk: Desk, query: Paging) -> seasons.SeasonList:
    """List the named seasons."""
    return seasons.list_seasons(desk, query)
