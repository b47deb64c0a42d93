"""Pages for results: the grid."""

from chalicelib.club.rounds import Round
from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.web.paths import E
from chalicelib.web.render import page

route = Routes()


@route("GET", E + "/grid", Need.FOLLOW)
def grid(call: Call, context: Context, evening: str) -> Reply:
    night = context.night(evening)
    now = night.current()
    places = sorted({*night.rounds} if night.evening.closed else {*night.rounds, now})
    games = {str(place.game): place.game for place in places}
    game = games.get(call.asked("game")) or max((place.game for place in night.rounds), default=1)
    rounds = [
        (place, night.rounds.get(place) or Round(), night.still_out(place))
        for place in places
        if place.game == game
    ]
    return page(
        call, context, "grid.html", evening=night.evening, rounds=rounds, game=game, games=games.values()
    )
