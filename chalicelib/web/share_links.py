"""The address that Share hands out. It makes no key, since it is worked out for a GET."""

from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import quote

from chalicelib.gateway.call import Call
from chalicelib.gateway.links import base_url, on_this_computer
from chalicelib.service.access.sharing import find_reading_key
from chalicelib.service.context import Context


@dataclass(frozen=True)
class Sharing:
    club_address: str
    opens_for: Literal["anyone", "viewer", "member", "those let in"]
    key: str = field(default="", repr=False)

    def address(self, path: str) -> str:
        """`path` is the page's, within the club."""
        return self.club_address + path + (f"?key={quote(self.key)}" if self.key else "")

    @property
    def only_here(self) -> bool:
        return on_this_computer(self.club_address)


def sharing_by(call: Call, context: Context) -> Sharing:
    address = f"{base_url(call)}/clubs/{context.club_id}"
    if context.club.settings.public:
        return Sharing(address, "anyone")
    found = find_reading_key(context)
    if found is None:
        return Sharing(address, "those let in")
    kind, key = found
    return Sharing(address, "viewer" if kind == "viewer" else "member", key)
