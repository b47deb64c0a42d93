"""The roster."""

from chalicelib.api.paths import C
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.responses import Paging
from chalicelib.service.roster import deleting, merges, players, spellings, unmerging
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
def undo_merge(context: Context, player: str, query: unmerging.Owners) -> PlayerView:
    """Undo a merge. Later scores stay under the id that they came with, unless you say whose they are."""
    return unmerging.undo_merge(context, player, query)


@route("GET", P + "/since-merge", Need.ORGANISE)
def list_scores_since_merge(context: Context, player: str) -> unmerging.SinceMerge:
    """List the evenings to ask about before a merge is undone."""
    return unmerging.since_merge(context, player)


@route("GET", P + "/spellings", Need.ORGANISE)
def read_spellings(context: Context, player: str) -> spellings.Spellings:
    """Read the other names by which an import knows a player."""
    return spellings.read_spellings(context, player)


@route("PATCH", P + "/spellings", Need.ORGANISE)
def edit_spellings(context: Context, player: str, body: spellings.SpellingsEdit) -> spellings.Spellings:
    """Remember or forget such names."""
    return spellings.edit_spellings(context, player, body)


@route("DELETE", P, Need.ORGANISE)
def delete_player(context: Context, player: str) -> PlayerView:
    """Delete a player whom nothing names, and answer with who she was. Otherwise 409 says what names her."""
    deleted = players.read_player(context, player)
    deleting.delete_player(context, player)
    return deleted


@route("POST", P + "/erase", Need.ORGANISE)
def erase_player(context: Context, player: str) -> PlayerView:
    """Erase a person's names for good, or one merged spelling. Results stay, under a stand-in name."""
    return players.erase_player(context, player)


@route("GET", P + "/record", Need.VIEW)
def read_player_record(context: Context, player: str) -> PlayerRecord:
    """Read a player's evenings, totals, best night and best partner."""
    return read_record(context, player)
