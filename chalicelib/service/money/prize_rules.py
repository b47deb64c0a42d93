"""The one step from scaled prizes to exact ones."""

from chalicelib.club.evening import Evening
from chalicelib.game.rules import HouseRules
from chalicelib.service.clubs.clubs import ClubEdit, edit_club
from chalicelib.service.context import Context


def keep_prizes_fixed(context: Context, evening_id: str | None = None) -> None:
    """For this evening and, if an organiser asks, for the club and its planned nights. Never a closed one."""
    if context.caller.role == "organiser":
        edit_club(context, ClubEdit(rules=HouseRules(fixed_prizes="exact")))
    if evening_id:
        context.change_evening(evening_id, _exact)


def _exact(evening: Evening) -> Evening:
    if evening.closed:
        return evening
    return evening.but(rules=evening.rules.but(fixed_prizes="exact"))
