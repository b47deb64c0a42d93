"""The tap scorer's page. Its scripts are in screens/scorer."""

from chalicelib.club.rounds import FIRST
from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.play.progress import read_progress
from chalicelib.web.shell.paths import E
from chalicelib.web.shell.render import page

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
        progress=read_progress(context, evening, FIRST),
        now=round(1000 * context.clock().timestamp()),
        api=api,
        storage=storage,
    )
