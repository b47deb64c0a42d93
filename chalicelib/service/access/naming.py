"""How a refusal names a player."""

from chalicelib.club.initials import with_initial
from chalicelib.game.judging import NameOf
from chalicelib.service.context import Context


def name_in_refusals(context: Context) -> NameOf:
    """A scorer may send any id, and must not get the full name of someone who did not come."""

    def name(player: str) -> str:
        is_stranger = context.caller.role == "scorer" and player not in context.known_to_scorer()
        if is_stranger and player in context.roster.players:
            return with_initial(context.roster.name(player))
        return context.shown.name(player)

    return name
