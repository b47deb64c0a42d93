"""What a host key may change of its evening. A field that is not listed is the organiser's."""

from chalicelib.club.evening import EveningDetails
from chalicelib.core.errors import Forbidden
from chalicelib.service.context import Context

HERS = {"players", "closed", "pot_cents", "traveller", "door_prize", "roll_offs"}


def permitted_edit(context: Context, evening_id: str, details: EveningDetails) -> EveningDetails:
    """She may send back what she read. That part is dropped, so that it cannot undo an organiser's edit."""
    if context.caller.role == "organiser":
        return details
    stored, sent = context.evening(evening_id), details.given()
    for field in sorted(sent.keys() - HERS):
        value = sent[field]
        if field == "rules":
            value = stored.rules.but(**value.given()) if value else stored.rules
        if value != getattr(stored, field):
            raise Forbidden(f"Only an organiser can change an evening's `{field}`.", field)
    return EveningDetails(**{field: sent[field] for field in sent.keys() & HERS})
