"""An evening's final, and a period's championship."""

from chalicelib.api.paths import C, E
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.finals import finals, views
from chalicelib.service.finals.finals import FinalPlaces, FinalTableReport, NewFinal
from chalicelib.service.finals.views import FinalView
from chalicelib.service.responses import Stored

route = Routes("Finals")


@route("GET", E + "/final", Need.FOLLOW)
def read_final(context: Context, evening: str) -> Stored[FinalView]:
    """Read who plays in the final and why, its results and its winner."""
    return views.read_final(context, evening)


@route("PUT", E + "/final", Need.HOST)
def seat_final(context: Context, evening: str, body: NewFinal) -> Stored[FinalView]:
    """Seat the top 4 or 8 of the night, or of a period's standings. A repeat changes nothing."""
    return finals.seat_final(context, evening, body)


@route("DELETE", E + "/final", Need.HOST)
def undo_final(context: Context, evening: str, if_match: str | None) -> Stored[FinalView]:
    """Undo the final. Needs If-Match. It can be brought back until another is seated."""
    return finals.undo_final(context, evening, if_match)


@route("POST", E + "/final/restore", Need.HOST)
def bring_final_back(context: Context, evening: str) -> Stored[FinalView]:
    """Bring back a final that was undone, with its results."""
    return finals.bring_final_back(context, evening)


@route("PUT", E + "/final/tables/{table}", Need.HOST)
def put_final_table(
    context: Context, evening: str, table: int, body: FinalTableReport, if_match: str | None
) -> Stored[FinalView]:
    """Record a table's rounds so far. To correct one, send the final's ETag as If-Match."""
    return finals.record_final_table(context, evening, table, body, if_match)


@route("PUT", E + "/final/places", Need.HOST)
def put_final_places(
    context: Context, evening: str, body: FinalPlaces, if_match: str | None
) -> Stored[FinalView]:
    """Name the winner of a final that was scored on paper. To change her, send If-Match."""
    return finals.name_final_places(context, evening, body, if_match)


@route("GET", C + "/standings/{period}/championship", Need.VIEW)
def read_championship(context: Context, period: str) -> Stored[FinalView]:
    """Read the final that was seeded from this period's standings."""
    return views.read_championship(context, period)
