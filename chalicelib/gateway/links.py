"""Where a link that is passed to someone else begins."""

from urllib.parse import urlsplit

from chalicelib.gateway.call import Call
from chalicelib.service.access.sharing import feed_key
from chalicelib.service.context import Context


def on_this_computer(origin: str) -> bool:
    return urlsplit(origin).hostname in ("localhost", "127.0.0.1", "::1")


def base_url(call: Call) -> str:
    """As a phone must spell it: `localhost` on the laptop is no address for anyone else."""
    origin = call.runtime.network_origin if on_this_computer(call.origin) else None
    return (origin or call.origin) + call.prefix


def calendar_url(call: Call, context: Context) -> str | None:
    """Members and organisers have one."""
    key = feed_key(context)
    if key is None:
        return None
    return f"{call.origin}{call.prefix}/v1/clubs/{context.club_id}/calendar.ics?key={key}"
