"""When a period is over, for every page and picture that crowns someone."""

from collections.abc import Sequence

from chalicelib.club.index import Listed
from chalicelib.club.periods import Period
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import evenings_within


def is_finished(context: Context, period: Period, tonight: Sequence[Listed] | None = None) -> bool:
    """Awards are often given on the last night itself, once all of its evenings are closed.

    `tonight` saves a query for a caller who has read today's evenings.
    """
    today = context.today()
    if period.end != today:
        return period.end < today
    if tonight is None:
        tonight = evenings_within(context, today, today)
    counting = [evening for evening in tonight if evening.in_standings and not evening.cancelled]
    return bool(counting) and all(evening.closed for evening in counting)
