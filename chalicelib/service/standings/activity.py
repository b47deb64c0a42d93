"""When a club last changed, for the page of whoever hosts it."""

from datetime import timedelta

from chalicelib.club.site import Activity
from chalicelib.service.context import Context
from chalicelib.service.standings.putting import Recipe, put
from chalicelib.store import kinds

EXACT_TO = timedelta(hours=1)


def note_activity(context: Context) -> None:
    ref, now = kinds.ACTIVITY.of(context.generation), context.now()
    last = context.read(ref)
    if last is None or now - last.at > EXACT_TO:
        put(context, Recipe(ref, lambda _: Activity(at=now)))
