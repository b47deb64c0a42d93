"""An evening under way: following it, and the host's say in its rounds and seats."""

from chalicelib.api.paths import E, R
from chalicelib.club.rounds import Place
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.play import attendance, live, progress, rounds
from chalicelib.service.play.progress import RoundState
from chalicelib.service.roster import players

route = Routes("Evenings")
GIVEN_UP = R + "/tables/{table}/given-up"


@route("GET", E + "/live", Need.FOLLOW, tag=lambda context, evening: live.live_tag(context, evening))
def read_live(context: Context, evening: str) -> live.Live:
    """Read the current round, its seating, who is still out and the totals. Poll with If-None-Match."""
    return live.read_live(context, evening)


@route(
    "GET",
    R + "/progress",
    Need.FOLLOW,
    tag=lambda context, evening, place: progress.progress_tag(context, evening, place),
)
def read_progress(context: Context, evening: str, place: Place) -> progress.Progress:
    """Read the current round without the totals. The cheapest poll: name the round that you last saw."""
    return progress.read_progress(context, evening, place)


@route("GET", R + "/seating", Need.FOLLOW)
def read_seating(context: Context, evening: str, place: Place) -> progress.Seating:
    """Read who sits where. 409 with `waiting_for` until the round before is complete."""
    return progress.read_seating(context, evening, place)


@route("POST", R + "/start", Need.SCORE)
def start_round(context: Context, evening: str, place: Place) -> RoundState:
    """Say that a round has begun. Its seats are then kept, and a change of players holds from the next."""
    return rounds.start_round(context, evening, place)


@route("PUT", R + "/timer", Need.HOST)
def start_timer(context: Context, evening: str, place: Place, body: rounds.NewTimer) -> RoundState:
    """Start a round's timer. That begins the round."""
    return rounds.start_timer(context, evening, place, body)


@route("DELETE", R + "/timer", Need.HOST)
def stop_timer(context: Context, evening: str, place: Place) -> RoundState:
    """Take a round's timer away."""
    return rounds.stop_timer(context, evening, place)


@route("PUT", E + "/attendance/{player}", Need.HOST)
def move_player(context: Context, evening: str, player: str, body: attendance.Move) -> attendance.Whereabouts:
    """Say that someone arrives or leaves. The answer says where she sits."""
    return attendance.move_player(context, evening, player, body)


@route("GET", E + "/players", Need.HOST)
def list_players_to_tick(context: Context, evening: str, query: players.PlayerSearch) -> players.PlayerList:
    """List the roster, for saying who came."""
    context.evening(evening)
    return players.list_players(context, query)


@route("POST", E + "/walk-ins", Need.HOST)
def add_walk_in(context: Context, evening: str, body: attendance.WalkIn) -> attendance.Whereabouts:
    """Someone arrives, by name. A new name joins the roster as a sub. 409 if that name is here already."""
    return attendance.add_walk_in(context, evening, body)


@route("PUT", R + "/seats/{player}", Need.HOST)
def place_player(context: Context, evening: str, place: Place, player: str, body: rounds.Seat) -> RoundState:
    """Move a player to a seat. Whoever sits there gets her old one."""
    return rounds.place_player(context, evening, place, player, body.chair)


@route("POST", R + "/reseat", Need.HOST)
def reseat_round(context: Context, evening: str, place: Place) -> RoundState:
    """Seat the current round again, with everyone who is here. Tables that have reported stay."""
    return rounds.reseat_round(context, evening, place)


@route("PUT", GIVEN_UP, Need.HOST)
def give_up_on_table(context: Context, evening: str, place: Place, table: int) -> RoundState:
    """Stop waiting for a table. Its players move on as after a tie, and its result can still be sent."""
    return rounds.give_up_on_table(context, evening, place, table)


@route("DELETE", GIVEN_UP, Need.HOST)
def wait_for_table(context: Context, evening: str, place: Place, table: int) -> RoundState:
    """Wait for that table after all."""
    return rounds.wait_for_table(context, evening, place, table)
