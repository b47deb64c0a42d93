"""Awards night."""

from chalicelib.api.paths import C
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.honours import awards

route = Routes("Seasons and standings")


@route("GET", C + "/awards/{period}", Need.VIEW)
def read_awards(context: Context, period: str) -> awards.Awards:
    """Read the awards of a month, year or named season. Ties share, and everyone who played has one."""
    return awards.read_awards(context, period)


@route("GET", C + "/awards/{period}/players/{player}", Need.VIEW)
def read_your_year(context: Context, period: str, player: str) -> awards.YourYear:
    """Read one player's figures and awards for a period. What is empty is left out."""
    return awards.read_your_year(context, period, player)
