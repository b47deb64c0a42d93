"""When a period is over, for every page and picture that crowns someone."""

from chalicelib.club.periods import Period
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import evenings_within


def is_finished(context: Context, period: Period) -> bool:
    """Awards are often given on the last night itself, once all of its evenings are closed."""
    today = context.today()
    if period.end != today:
        return period.end < today
    tonight = evenings_within(context, today, today)
    counting = [evening for evening in tonight if evening.in_standings and not evening.cancelled]
    return bool(counting) and all(evening.closed for evening in counting)
