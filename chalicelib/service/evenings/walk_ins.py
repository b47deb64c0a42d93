"""Someone comes who may not be on the roster."""

from chalicelib.core.errors import Conflict
from chalicelib.core.model import Model
from chalicelib.core.names import Name
from chalicelib.service.context import Context
from chalicelib.service.evenings.attendance import Move, When, Whereabouts, move_player
from chalicelib.service.roster.players import NewPlayer, add_players


class WalkIn(Model):
    name: Name
    when: When = "next_round"


def add_walk_in(context: Context, evening_id: str, walk_in: WalkIn) -> Whereabouts:
    if context.evening(evening_id).fundraiser:
        raise Conflict("At a fundraiser, check her in at the door, so that she is a guest.", "name")
    (player,) = add_players(context, [NewPlayer(name=walk_in.name, status="sub")])
    return move_player(context, evening_id, player.id, Move(here=True, when=walk_in.when))
