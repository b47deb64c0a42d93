"""Seasons and standings."""

from chalicelib.api.paths import C
from chalicelib.club.periods import Season
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.clubs import seasons
from chalicelib.service.clubs.seasons import SeasonView
from chalicelib.service.context import Context
from chalicelib.service.honours import story
from chalicelib.service.responses import Paging, Stored
from chalicelib.service.standings import counting, race, standings

route = Routes("Seasons and standings")
SEASON = C + "/seasons/{season}"


@route("GET", C + "/standings/{period}", Need.VIEW)
def read_standings(context: Context, period: str) -> standings.Standings:
    """Read the standings of a month (`2026-03`), year or named season. They follow a write in a moment."""
    return standings.read_standings(context, period)


@route("GET", C + "/standings/{period}/race", Need.VIEW)
def read_race(context: Context, period: str) -> race.Race:
    """Read the season to date as of a month, with each player's movement and the leaders' running totals."""
    return race.read_race(context, period)


@route("GET", C + "/standings/{period}/story", Need.VIEW)
def read_story(context: Context, period: str) -> story.Story:
    """Read a period's story in sentences, its evenings with their winners, and the next night."""
    return story.read_story(context, period)


@route("GET", C + "/standings/{period}/totals", Need.VIEW)
def read_year_totals(context: Context, period: str) -> counting.YearTotalsView:
    """Read what was imported for a year that was kept only as totals."""
    return counting.read_year_totals(context, period)


@route("DELETE", C + "/standings/{period}/totals", Need.ORGANISE)
def remove_year_totals(context: Context, period: str) -> counting.YearTotalsView:
    """Remove a year's imported totals, and get them back in the answer. Its evenings stay."""
    return counting.remove_year_totals(context, period)


@route("GET", C + "/standings", Need.VIEW)
def list_periods(context: Context, query: Paging) -> standings.PeriodList:
    """List the months and years that have evenings, and the named seasons."""
    return standings.list_periods(context, query)


@route("PUT", SEASON, Need.ORGANISE)
def put_season(context: Context, season: str, body: Season, if_match: str | None) -> Stored[SeasonView]:
    """Name a season, or correct it. Both days are included."""
    return seasons.put_season(context, season, body, if_match)


@route("GET", SEASON, Need.VIEW)
def read_season(context: Context, season: str) -> Stored[SeasonView]:
    """Read a season."""
    return seasons.read_season(context, season)


@route("DELETE", SEASON, Need.ORGANISE)
def delete_season(context: Context, season: str, if_match: str | None) -> SeasonView:
    """Remove a named season. Its evenings stay."""
    return seasons.delete_season(context, season, if_match)


@route("GET", C + "/seasons", Need.VIEW)
def list_seasons(context: Context, query: Paging) -> seasons.SeasonList:
    """List the named seasons."""
    return seasons.list_seasons(context, query)
