"""The hall of fame."""

from chalicelib.api.paths import C
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.honours import hall_of_fame

route = Routes("Seasons and standings")


@route("GET", C + "/records", Need.VIEW)
def read_records(context: Context) -> hall_of_fame.HallOfFame:
    """Read the hall of fame: champions by season, club records and all-time totals."""
    return hall_of_fame.read_hall_of_fame(context)
