"""Find evenings by date, reading only those that are asked for."""

from collections.abc import Iterator
from datetime import date
from itertools import islice

from chalicelib.club.index import NIGHT_LINGERS, Calendar, Listed, listed
from chalicelib.club.periods import MAX_EVENINGS
from chalicelib.service.context import Context
from chalicelib.store import kinds

LOOKED_AHEAD = 24


def read_calendar(context: Context) -> Calendar:
    return context.read(kinds.CALENDAR.of(context.generation)) or Calendar()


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
    """From today on, cancelled ones too."""
    today = context.today()
    return [each for each in _as_stored(context, evenings_from(context, today, limit)) if each.date >= today]


def waiting_to_start(context: Context) -> list[Listed]:
    """Tonight's planned evenings. Then last night's, unless it seems to have been put off until today."""
    today = context.today()
    yesterday = today - NIGHT_LINGERS
    found = _as_stored(context, evenings_within(context, yesterday, today))
    days = [today] if any(each.is_held and each.date == today for each in found) else [today, yesterday]
    return [
        each for day in days for each in found if each.date == day and each.is_planned and not each.cancelled
    ]


def _as_stored(context: Context, found: list[Listed]) -> list[Listed]:
    """The index lags, so it only says which evenings to read."""
    stored = context.evenings_called([each.id for each in found])
    kept = (each for each, evening in stored.items() if not evening.deleted_at)
    return sorted((listing_of(context, each) for each in kept), key=lambda each: (each.date, each.id))


def _between(context: Context, first: date, last: date, page: int, backwards: bool) -> Iterator[Listed]:
    span = kinds.INDEX.all(context.generation).between(first, last)
    return (
        _resolved(context, entry.evening)
        for entry in context.docs.walk(span, page, backwards)
        if entry.evening
    )


def listing_of(context: Context, evening_id: str) -> Listed:
    return _resolved(context, listed(evening_id, context.evening(evening_id)))


def gone_since(context: Context, first: date, limit: int) -> list[Listed]:
    """Those that have left a date from `first` on: as they are now, and cancelled if they are deleted."""
    entries = context.docs.each(kinds.INDEX.all(context.generation).between(first, date.max), limit=limit)
    ids = sorted({name.partition("#")[2] for name, entry in entries.items() if entry.evening is None})
    return [
        _resolved(context, listed(each, evening).but(cancelled=evening.cancelled or bool(evening.deleted_at)))
        for each, evening in context.evenings_called(ids).items()
    ]


def _resolved(context: Context, evening: Listed) -> Listed:
    host, title = context.merges.person_if_any(evening.host), context.shown_text(evening.title)
    return evening if (host, title) == (evening.host, evening.title) else evening.but(host=host, title=title)
