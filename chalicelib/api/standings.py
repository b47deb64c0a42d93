"""Seasons and standings."""

from chalicelib.api.paths import C
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.responses import Paging
from chalicelib.service.standings import changes, counting, race, standings
from chalicelib.service.standings.changes import ChangeList, Since

route = Routes("Seasons and standings")


@route("GET", C + "/standings/{period}", Need.VIEW)
def read_standings(context: Context, period: str) -> standings.Standings:
    """Read standings of a month (`2026-03`), year or season, or of `current` or `all-time`.

    They lag a moment.
    """
    return standings.read_standings(context, period)


@route("GET", C + "/standings/{period}/race", Need.VIEW)
def read_race(context: Context, period: str) -> race.Race:
    """Read the season to date as of a month, with each player's movement and the leaders' running totals."""
    return race.read_race(context, period)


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


@route("GET", C + "/changes", Need.VIEW)
def read_changes(context: Context, query: Since) -> ChangeList:
    """Poll for what has changed. Scores are listed once the standings have them. A cursor lasts 45 days."""
    return changes.read_changes(context, query)
