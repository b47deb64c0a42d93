"""The address that Share hands out. It makes no key, since it is worked out for a GET."""

from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote

from chalicelib.gateway.call import Call
from chalicelib.gateway.links import base_url, on_this_computer
from chalicelib.service.access.sharing import find_reading_key
from chalicelib.service.context import Context


@dataclass(frozen=True)
class ShareLink:
    address: str
    opens_for: Literal["anyone", "viewer", "member", "those let in"]
    only_here: bool


def share_link(call: Call, context: Context, path: str) -> ShareLink:
    """`path` is the page's, within the club."""
    address = f"{base_url(call)}/clubs/{context.club_id}{path}"
    only_here = on_this_computer(address)
    if context.club.settings.public:
        return ShareLink(address, "anyone", only_here)
    found = find_reading_key(context)
    if found is None:
        return ShareLink(address, "those let in", only_here)
    kind, key = found
    return ShareLink(f"{address}?key={quote(key)}", "viewer" if kind == "viewer" else "member", only_here)
