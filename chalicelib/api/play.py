"""An evening under way: results and cards, following it, and the host's say in its rounds and seats."""

from chalicelib.api.paths import E, R
from chalicelib.club.cards import SentCard
from chalicelib.club.rounds import Place
from chalicelib.game.results import Report
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import EveningView
from chalicelib.service.play import attendance, cards, live, progress, results, rounds, traveller
from chalicelib.service.play.cards import CardView
from chalicelib.service.play.progress import RoundState
from chalicelib.service.play.results import ResultView, RoundReport, RoundView
from chalicelib.service.responses import Paging, Stored, Voided
from chalicelib.service.roster import players

route = Routes("Results and cards")
TABLE = R + "/tables/{table}"
CARD = E + "/cards/{player}"


@route("PUT", TABLE, Need.SCORE)
def put_result(
    context: Context,
    evening: str,
    place: Place,
    table: int,
    body: Report,
    query: results.SeenSeats,
    if_match: str | None,
) -> Stored[ResultView]:
    """Record one table's result, or correct it."""
    return results.record_result(context, evening, place, table, body, if_match, query.seen)


@route("GET", TABLE, Need.FOLLOW)
def read_result(context: Context, evening: str, place: Place, table: int) -> Stored[ResultView]:
    """Read a result."""
    return results.read_result(context, evening, place, table)


@route("DELETE", TABLE, Need.SCORE)
def void_result(
    context: Context, evening: str, place: Place, table: int, if_match: str | None
) -> Stored[Voided]:
    """Void a result. Needs If-Match."""
    return results.void_result(context, evening, place, table, if_match)


@route("GET", TABLE + "/history", Need.SCORE)
def read_result_history(context: Context, evening: str, place: Place, table: int) -> results.ResultHistory:
    """Read a result's latest ten versions: what, when, and by which key."""
    return results.result_history(context, evening, place, table)


@route("PUT", R, Need.SCORE)
def put_round(
    context: Context, evening: str, place: Place, body: RoundReport, if_match: str | None
) -> Stored[RoundView]:
    """Record a whole round, all or nothing. With If-Match, stored tables beyond the list are voided."""
    return results.record_round(context, evening, place, body.tables, if_match)


@route("GET", R, Need.FOLLOW)
def read_round(context: Context, evening: str, place: Place) -> Stored[RoundView]:
    """Read a round."""
    return results.read_round(context, evening, place)


@route("GET", E + "/rounds", Need.FOLLOW)
def list_rounds(context: Context, evening: str, query: Paging) -> results.RoundList:
    """List an evening's rounds with their results, without the dice. At most 2,000 results a page."""
    return results.list_rounds(context, evening, query)


@route("PUT", CARD, Need.HAND_IN)
def put_card(
    context: Context, evening: str, player: str, body: SentCard, if_match: str | None
) -> Stored[CardView]:
    """Record a player's scorecard. It replaces all her totals from the evening's rounds."""
    return cards.record_card(context, evening, player, body, if_match)


@route("GET", CARD, Need.FOLLOW)
def read_card(context: Context, evening: str, player: str) -> Stored[CardView]:
    """Read a card."""
    return cards.read_card(context, evening, player)


@route("DELETE", CARD, Need.SCORE)
def void_card(context: Context, evening: str, player: str, if_match: str | None) -> Stored[Voided]:
    """Void a card. Needs If-Match."""
    return cards.void_card(context, evening, player, if_match)


@route("GET", CARD + "/history", Need.SCORE)
def read_card_history(context: Context, evening: str, player: str) -> cards.CardHistory:
    """Read a card's latest ten versions."""
    return cards.card_history(context, evening, player)


@route("GET", E + "/cards", Need.FOLLOW)
def list_cards(context: Context, evening: str, query: Paging) -> cards.CardList:
    """List an evening's cards. Warnings say where they do not balance, or differ from the rounds."""
    return cards.list_cards(context, evening, query)


GIVEN_UP = R + "/tables/{table}/given-up"


@route(
    "GET",
    E + "/live",
    Need.FOLLOW,
    group="Evenings",
    tag=lambda context, evening: live.live_tag(context, evening),
)
def read_live(context: Context, evening: str) -> live.Live:
    """Read the current round, its seating, who is still out and the totals. Poll with If-None-Match."""
    return live.read_live(context, evening)


@route(
    "GET",
    R + "/progress",
    Need.FOLLOW,
    group="Evenings",
    tag=lambda context, evening, place: progress.progress_tag(context, evening, place),
)
def read_progress(context: Context, evening: str, place: Place) -> progress.Progress:
    """Read the current round without the totals. The cheapest poll: name the round that you last saw."""
    return progress.read_progress(context, evening, place)


@route("GET", R + "/seating", Need.FOLLOW, group="Evenings")
def read_seating(context: Context, evening: str, place: Place) -> progress.Seating:
    """Read who sits where. 409 with `waiting_for` until the round before is complete."""
    return progress.read_seating(context, evening, place)


@route("POST", R + "/start", Need.SCORE, group="Evenings")
def start_round(context: Context, evening: str, place: Place) -> RoundState:
    """Say that a round has begun. Its seats are then kept, and a change of players holds from the next."""
    return rounds.start_round(context, evening, place)


@route("PUT", R + "/timer", Need.HOST, group="Evenings")
def start_timer(context: Context, evening: str, place: Place, body: rounds.NewTimer) -> RoundState:
    """Start a round's timer. That begins the round."""
    return rounds.start_timer(context, evening, place, body)


@route("DELETE", R + "/timer", Need.HOST, group="Evenings")
def stop_timer(context: Context, evening: str, place: Place) -> RoundState:
    """Take a round's timer away."""
    return rounds.stop_timer(context, evening, place)


@route("PUT", R + "/on-paper", Need.HOST, group="Evenings")
def end_on_paper(context: Context, evening: str, place: Place) -> RoundState:
    """End a round that has no results, since the players keep cards. The next one can then be timed."""
    return rounds.end_on_paper(context, evening, place)


@route("DELETE", R + "/on-paper", Need.HOST, group="Evenings")
def go_back_to_round(context: Context, evening: str, place: Place) -> RoundState:
    """Go back to that round."""
    return rounds.go_back_to_round(context, evening, place)


@route("PUT", E + "/attendance/{player}", Need.HOST, group="Evenings")
def move_player(context: Context, evening: str, player: str, body: attendance.Move) -> attendance.Whereabouts:
    """Say that someone arrives or leaves. The answer says where she sits."""
    return attendance.move_player(context, evening, player, body)


@route("GET", E + "/players", Need.HOST, group="Evenings")
def list_players_to_tick(context: Context, evening: str, query: players.PlayerSearch) -> players.PlayerList:
    """List the roster, for saying who came."""
    context.evening(evening)
    return players.list_players(context, query)


@route("POST", E + "/walk-ins", Need.HOST, group="Evenings")
def add_walk_in(context: Context, evening: str, body: attendance.WalkIn) -> attendance.Whereabouts:
    """Someone arrives, by name. A new name joins the roster as a sub. 409 if that name is here already."""
    return attendance.add_walk_in(context, evening, body)


@route("PUT", R + "/seats/{player}", Need.HOST, group="Evenings")
def place_player(context: Context, evening: str, place: Place, player: str, body: rounds.Seat) -> RoundState:
    """Move a player to a seat. Whoever sits there gets her old one."""
    return rounds.place_player(context, evening, place, player, body.chair)


@route("POST", R + "/reseat", Need.HOST, group="Evenings")
def reseat_round(context: Context, evening: str, place: Place) -> RoundState:
    """Seat the current round again, with everyone who is here. Tables that have reported stay."""
    return rounds.reseat_round(context, evening, place)


@route("PUT", GIVEN_UP, Need.HOST, group="Evenings")
def give_up_on_table(context: Context, evening: str, place: Place, table: int) -> RoundState:
    """Stop waiting for a table. Its players move on as after a tie, and its result can still be sent."""
    return rounds.give_up_on_table(context, evening, place, table)


@route("DELETE", GIVEN_UP, Need.HOST, group="Evenings")
def wait_for_table(context: Context, evening: str, place: Place, table: int) -> RoundState:
    """Wait for that table after all."""
    return rounds.wait_for_table(context, evening, place, table)


@route("POST", E + "/traveller", Need.SCORE, group="Evenings")
def hand_over_traveller(context: Context, evening: str, body: traveller.Traveller) -> Stored[EveningView]:
    """Record who rolled the latest bunco."""
    return traveller.hand_over_traveller(context, evening, body)
