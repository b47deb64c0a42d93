"""Find evenings by date, reading only those that are asked for."""

from collections.abc import Iterator
from datetime import date
from itertools import islice

from chalicelib.club.index import Calendar, Listed, listed
from chalicelib.service.context import Context
from chalicelib.store import kinds


def built_calendar(context: Context) -> Calendar | None:
    calendar = context.read(kinds.CALENDAR.of(context.life))
    return calendar if calendar and calendar.counted is not None else None


def evenings_from(context: Context, first: date, limit: int) -> list[Listed]:
    return list(islice(_between(context, first, date.max, limit, backwards=False), limit))


def evenings_back_from(context: Context, last: date, limit: int) -> list[Listed]:
    return list(islice(_between(context, date.min, last, limit, backwards=True), limit))


def _between(context: Context, first: date, last: date, page: int, backwards: bool) -> Iterator[Listed]:
    if built_calendar(context):
        entries = context.docs.walk(kinds.INDEX.all(context.life).between(first, last), page, backwards)
        return (entry.evening for entry in entries if entry.evening)
    # A club of format 1 has no index until an evening or a setting first changes.
    found = [listed(i, evening) for i, evening in context.evenings().items() if first <= evening.date <= last]
    return reversed(found) if backwards else iter(found)
