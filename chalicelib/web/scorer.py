"""The tap scorer's page. Its scripts are in static/scorer."""

from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.live import read_live
from chalicelib.web.paths import E
from chalicelib.web.render import page

route = Routes()


@route("GET", E + "/score", Need.SCORE)
def score(call: Call, context: Context, evening: str) -> Reply:
    api = f"{call.prefix}/v1/clubs/{context.club_id}/evenings/{evening}"
    # A deleted club's id may come back; its taps must not.
    storage = f"bunco/{context.club_id}/{context.club.created_at:%Y%m%d%H%M%S}/{evening}"
    return page(
        call,
        context,
        "score.html",
        evening=context.evening(evening),
        live=read_live(context, evening),
        api=api,
        storage=storage,
    )
