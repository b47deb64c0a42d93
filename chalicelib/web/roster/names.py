"""The names that a form offers."""

from collections.abc import Collection

from chalicelib.service.context import Context
from chalicelib.service.roster.players import PlayerView, all_players


def choosable(context: Context, also: Collection[str] = ()) -> list[PlayerView]:
    playing = {*context.roster.members(context.merges), *context.roster.subs(context.merges), *also}
    return [player for player in all_players(context) if player.id in playing]
