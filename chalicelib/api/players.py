"""The roster."""

from chalicelib.api.paths import C
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.responses import Paging
from chalicelib.service.roster import merges, players
from chalicelib.service.roster.players import PlayerView
from chalicelib.service.standings.player_record import PlayerRecord, read_record

route = Routes("Players")
P = C + "/players/{player}"


@route("POST", C + "/players", Need.ORGANISE)
def add_players(context: Context, body: players.NewPlayers) -> players.Players:
    """Add players. The answer is in the same order; a known name gives its id."""
    return players.Players(players=players.add_players(context, body.players))


@route("GET", C + "/players", Need.VIEW)
def list_players(context: Context, query: Paging) -> players.PlayerList:
    """List the roster."""
    return players.list_players(context, query)


@route("GET", P, Need.VIEW)
def read_player(context: Context, player: str) -> PlayerView:
    """Read a player."""
    return players.read_player(context, player)


@route("PATCH", P, Need.ORGANISE)
def edit_player(context: Context, player: str, body: players.PlayerEdit) -> PlayerView:
    """Rename a player, or make her a member, a sub or retired."""
    return players.edit_player(context, player, body)


@route("POST", P + "/merge", Need.ORGANISE)
def merge_player(context: Context, player: str, body: merges.Merge) -> PlayerView:
    """Count this player's results for another. Refused if both played at once."""
    return merges.merge_players(context, player, body.into)


@route("DELETE", P + "/merge", Need.ORGANISE)
def undo_merge(context: Context, player: str) -> PlayerView:
    """Undo a merge."""
    return merges.unmerge_player(context, player)


@route("POST", P + "/erase", Need.ORGANISE)
def erase_player(context: Context, player: str) -> PlayerView:
    """Erase a person's name for good. Her results stay, under a stand-in name."""
    return players.erase_player(context, player)


@route("GET", P + "/record", Need.VIEW)
def read_player_record(context: Context, player: str) -> PlayerRecord:
    """Read a player's evenings, totals, best night and best partner."""
    return read_record(context, player)
