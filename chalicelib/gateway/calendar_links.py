"""Where a calendar app finds the club's nights."""

from chalicelib.gateway.call import Call
from chalicelib.service.access.sharing import feed_key
from chalicelib.service.context import Context


def calendar_url(call: Call, context: Context) -> str | None:
    """Members and organisers have one."""
    key = feed_key(context)
    if key is None:
        return None
    return f"{call.origin}{call.prefix}/v1/clubs/{context.club_id}/calendar.ics?key={key}"
