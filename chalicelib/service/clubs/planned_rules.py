"""A night that is only planned follows the club's rules, except where it was given its own."""

from chalicelib.club.evening import Evening
from chalicelib.game.rules import HouseRules
from chalicelib.service.context import Context


def pass_rules_on(context: Context, old: HouseRules, new: HouseRules) -> None:
    def follow(evening: Evening) -> Evening:
        if not evening.is_planned or evening.fundraiser:
            return evening
        inherited = {name: value for name, value in new if getattr(evening.rules, name) == getattr(old, name)}
        return evening.but(rules=evening.rules.but(**inherited))

    if old == new:
        return
    for evening_id, evening in context.evenings().items():
        if follow(evening) != evening:
            context.change_evening(evening_id, follow)
