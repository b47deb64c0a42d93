"""Luck."""

from chalicelib.api.paths import C
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.honours import luck

route = Routes("Seasons and standings")


@route("GET", C + "/standings/{period}/luck", Need.VIEW)
def read_luck(context: Context, period: str) -> luck.Luck:
    """Read how rare a period and its nights were, and each player's chance of the season's titles."""
    return luck.read_luck(context, period)
