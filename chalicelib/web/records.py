"""The hall of fame."""

from chalicelib.club.ranking import ranks
from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.standings.hall_of_fame import SeasonChampions, read_hall_of_fame
from chalicelib.web.paths import C
from chalicelib.web.render import page

route = Routes()


@route("GET", C + "/records", Need.VIEW)
def hall_of_fame(call: Call, context: Context) -> Reply:
    hall = read_hall_of_fame(context)
    wins = {line.id: line.wins for line in hall.players}
    return page(call, context, "records.html", hall=hall, ranks=ranks(wins), crowns=_crowns)


def _crowns(season: SeasonChampions) -> list[tuple[str, str]]:
    """Each title with its figure, and everyone who holds it."""
    found = []
    for measure, crown in (
        ("wins", season.most_wins),
        ("buncos", season.most_buncos),
        ("losses", season.most_losses),
    ):
        if crown:
            *others, last = (holder.name for holder in crown.holders)
            names = f"{', '.join(others)} and {last}" if others else last
            found.append((f"Most {measure}: {crown.value}", names))
    return found
