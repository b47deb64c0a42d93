"""Find evenings by date, reading only those that are asked for."""

from collections.abc import Iterator
from datetime import date
from itertools import islice

from chalicelib.club.index import Calendar, Listed, listed
from chalicelib.club.periods import MAX_EVENINGS
from chalicelib.service.context import Context
from chalicelib.store import kinds

LOOKED_AHEAD = 24


def built_calendar(context: Context) -> Calendar | None:
    calendar = context.read(kinds.CALENDAR.of(context.life))
    return calendar if calendar and calendar.counted is not None else None


def evenings_from(context: Context, first: date, limit: int) -> list[Listed]:
    return list(islice(_between(context, first, date.max, limit, backwards=False), limit))


def evenings_within(context: Context, first: date, last: date) -> list[Listed]:
    return list(_between(context, first, last, MAX_EVENINGS, backwards=False))


def evenings_onward(context: Context, first: date, page: int) -> Iterator[Listed]:
    """Read a page at a time, as far as the caller goes."""
    return _between(context, first, date.max, page, backwards=False)


def evenings_back_from(context: Context, last: date, limit: int) -> list[Listed]:
    """Only those that were held."""
    found = _between(context, date.min, last, limit, backwards=True)
    return list(islice((evening for evening in found if evening.is_held), limit))


def coming_evenings(context: Context, limit: int) -> list[Listed]:
    """From today on, cancelled ones too. The index lags, so it only says which evenings to read."""
    today = context.today()
    refs = {each.id: kinds.evening(context.life, each.id) for each in evenings_from(context, today, limit)}
    context.docs.fetch(*refs.values())
    coming = []
    for evening_id, ref in refs.items():
        evening = context.read(ref)
        if evening and not evening.deleted_at and evening.date >= today:
            coming.append(listed(evening_id, evening))
    return sorted(coming, key=lambda each: (each.date, each.id))


def planned_tonight(context: Context) -> Listed | None:
    tonight = [each for each in coming_evenings(context, LOOKED_AHEAD) if each.date == context.today()]
    return next((each for each in tonight if each.is_planned and not each.cancelled), None)


def _between(context: Context, first: date, last: date, page: int, backwards: bool) -> Iterator[Listed]:
    if built_calendar(context):
        entries = context.docs.walk(kinds.INDEX.all(context.life).between(first, last), page, backwards)
        return (entry.evening for entry in entries if entry.evening)
    # A club of format 1 has no index until an evening or a setting first changes.
    found = [listed(i, evening) for i, evening in context.evenings().items() if first <= evening.date <= last]
    return reversed(found) if backwards else iter(found)
