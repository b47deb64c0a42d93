"""What a final has decided: an evening's prize, or a period's champion."""

from chalicelib.club.finals import Championships, Final
from chalicelib.service.context import Context
from chalicelib.service.evenings.live import stored_final
from chalicelib.store import kinds


def seated_final(context: Context, evening_id: str) -> Final | None:
    final = stored_final(context, evening_id)
    if final is None or final.undone:
        return None
    return final


def places_of(context: Context, final: Final) -> list[str]:
    """After merges. Empty until it is decided."""
    return list(context.merges.people(final.places() or []))


def championship_evening(context: Context, period_id: str) -> str | None:
    listed = context.read(kinds.CHAMPIONSHIPS.all(context.generation).at(period_id)) or Championships()
    for evening_id in reversed(listed.evenings):
        evening = context.find_evening(evening_id)
        if evening is None or evening.deleted_at:
            continue
        final = seated_final(context, evening_id)
        if final and final.period == period_id:
            return evening_id
    return None


def champion(context: Context, period_id: str) -> str | None:
    """Who won this period's championship, if it had one."""
    evening_id = championship_evening(context, period_id)
    if evening_id and (final := seated_final(context, evening_id)):
        return next(iter(places_of(context, final)), None)
    return None
