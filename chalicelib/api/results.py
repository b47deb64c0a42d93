"""Results and paper cards."""

from chalicelib.api.paths import E, R
from chalicelib.club.cards import Card
from chalicelib.club.rounds import Place
from chalicelib.game.results import Report
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.play import cards, results
from chalicelib.service.play.cards import CardView
from chalicelib.service.play.results import ResultView, RoundReport, RoundView
from chalicelib.service.responses import Paging, Stored, Voided

route = Routes("Results and cards")
TABLE = R + "/tables/{table}"
CARD = E + "/cards/{player}"


@route("PUT", TABLE, Need.SCORE)
def put_result(
    context: Context, evening: str, place: Place, table: int, body: Report, if_match: str | None
) -> Stored[ResultView]:
    """Record one table's result, or correct it."""
    return results.record_result(context, evening, place, table, body, if_match)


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


@route("PUT", CARD, Need.SCORE)
def put_card(
    context: Context, evening: str, player: str, body: Card, if_match: str | None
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
