"""The hall of fame."""

from chalicelib.club.ranking import board
from chalicelib.core.wording import joined
from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.honours.hall_of_fame import SeasonChampions, read_hall_of_fame, seasons_played
from chalicelib.web.paths import C
from chalicelib.web.render import page
from chalicelib.web.shortlist import shortlist

route = Routes()
SEASONS_SHOWN = 5


@route("GET", C + "/records", Need.VIEW)
def hall_of_fame(call: Call, context: Context) -> Reply:
    latest = None if call.asked("seasons") == "all" else SEASONS_SHOWN
    hall = read_hall_of_fame(context, latest)
    has_more = latest is not None and len(seasons_played(context)) > latest
    return page(
        call,
        context,
        "records.html",
        hall=hall,
        places=board(hall.players, "wins"),
        short_list=shortlist(call, context, hall.players),
        crowns=_crowns,
        joined=joined,
        has_more=has_more,
    )


def _crowns(season: SeasonChampions) -> list[tuple[str, list[str]]]:
    """Each title with its figure, and everyone who holds it."""
    found = []
    for measure, crown in (
        ("wins", season.most_wins),
        ("buncos", season.most_buncos),
        ("losses", season.most_losses),
    ):
        if crown:
            names = [holder.name for holder in crown.holders]
            found.append((f"Most {measure}: {crown.value}", names))
    return found
