"""What a final has decided: an evening's prize, or a period's champion."""

from chalicelib.club.finals import Championships, Final
from chalicelib.service.context import Context
from chalicelib.store import kinds


def stored_final(context: Context, evening_id: str) -> Final | None:
    """Even one that is undone. An evening that never had one costs no read."""
    if not context.evening(evening_id).has_final:
        return None
    return context.read(kinds.FINAL.of(context.life, evening_id))


def seated_final(context: Context, evening_id: str) -> Final | None:
    final = stored_final(context, evening_id)
    if final is None or final.undone:
        return None
    return final


def places_of(context: Context, final: Final) -> list[str]:
    """After merges. Empty until it is decided."""
    return list(dict.fromkeys(map(context.club.person, final.places() or [])))


def final_places(context: Context, evening_id: str) -> list[str] | None:
    """The finalists in order, once the night's own final is decided. A championship moves no prize."""
    final = seated_final(context, evening_id)
    if final is None or final.period:
        return None
    return places_of(context, final) or None


def championship_evening(context: Context, period_id: str) -> str | None:
    listed = context.read(kinds.CHAMPIONSHIPS.all(context.life).at(period_id)) or Championships()
    for evening_id in reversed(listed.evenings):
        evening = context.read(kinds.evening(context.life, evening_id))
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
