"""The hall of fame."""

from chalicelib.club.ranking import ranks
from chalicelib.core.wording import joined
from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.standings.hall_of_fame import SeasonChampions, read_hall_of_fame, seasons_played
from chalicelib.web.paths import C
from chalicelib.web.render import page

route = Routes()
SEASONS_SHOWN = 5


@route("GET", C + "/records", Need.VIEW)
def hall_of_fame(call: Call, context: Context) -> Reply:
    latest = None if call.asked("seasons") == "all" else SEASONS_SHOWN
    hall = read_hall_of_fame(context, latest)
    has_more = latest is not None and len(seasons_played(context)) > latest
    wins = {line.id: line.wins for line in hall.players}
    return page(
        call, context, "records.html", hall=hall, ranks=ranks(wins), crowns=_crowns, has_more=has_more
    )


def _crowns(season: SeasonChampions) -> list[tuple[str, str]]:
    """Each title with its figure, and everyone who holds it."""
    found = []
    for measure, crown in (
        ("wins", season.most_wins),
        ("buncos", season.most_buncos),
        ("losses", season.most_losses),
    ):
        if crown:
            names = joined(holder.name for holder in crown.holders)
            found.append((f"Most {measure}: {crown.value}", names))
    return found
