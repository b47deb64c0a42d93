"""What a host key may change of its evening. A field that is not listed is the organiser's."""

from typing import Any

from chalicelib.club.evening import Evening
from chalicelib.club.evening_details import EveningDetails
from chalicelib.core.errors import Forbidden
from chalicelib.game.rules import PRIZE_RULES, HouseRules
from chalicelib.service.context import Context

HERS = {"players", "closed", "pot_cents", "traveller", "door_prize", "roll_offs", "recorded_winners"}


def permitted_edit(context: Context, evening_id: str, details: EveningDetails) -> EveningDetails:
    """She may send back what she read. That part is dropped, so that it cannot undo an organiser's edit."""
    if context.caller.role != "host":
        return details
    stored, sent = context.evening(evening_id), details.given()
    for field in sorted(sent.keys() - HERS - {"rules"}):
        if sent[field] != getattr(stored, field):
            raise Forbidden(f"Only an organiser can change an evening's `{field}`.", field)
    hers = {field: sent[field] for field in sent.keys() & HERS}
    if details.rules and (changes := _prize_changes(stored, details.rules)):
        hers["rules"] = HouseRules(**changes)
    return EveningDetails(**hers)


def _prize_changes(stored: Evening, sent: HouseRules) -> dict[str, Any]:
    changes = {name: value for name, value in sent.given().items() if value != getattr(stored.rules, name)}
    if not PRIZE_RULES.issuperset(changes):
        raise Forbidden("Only an organiser can change an evening's `rules`, other than its prizes.", "rules")
    if changes and stored.closed:
        raise Forbidden(
            "The evening is closed. Reopen it to change its prizes.", "rules", code="evening_closed"
        )
    return changes
