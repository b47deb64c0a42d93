"""Links that are passed to other people, and their QR codes. Nothing here makes a key."""

from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Literal
from urllib.parse import quote, urlsplit

from chalicelib.core.model import is_id
from chalicelib.gateway.call import Call
from chalicelib.gateway.links import base_url, on_this_computer
from chalicelib.service.access.sharing import find_member_link_key, find_reading_key
from chalicelib.service.clubs.clubs import remembered_clubs
from chalicelib.service.context import NOBODY, Context
from chalicelib.service.responses import Named


def only_here(call: Call) -> bool:
    return on_this_computer(base_url(call))


def on_a_laptop(call: Call) -> bool:
    """Reached at an address that means nothing outside its own network."""
    host = urlsplit(base_url(call)).hostname or ""
    try:
        return ip_address(host).is_private
    except ValueError:
        return host.endswith(".local") or "." not in host


def qr_code(link: str) -> str:
    import segno

    return segno.make(link, error="m").svg_inline(
        omitsize=True, light="#fff", border=3, svgclass="qr", title="QR code of the link"
    )


@dataclass(frozen=True)
class Sharing:
    club_address: str
    opens_for: Literal["anyone", "viewer", "those let in"]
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
    key = find_reading_key(context)
    return Sharing(address, "viewer", key) if key else Sharing(address, "those let in")


def invitation(call: Call, context: Context) -> str | None:
    """None until the members' link has been made."""
    key = find_member_link_key(context)
    link = f"{base_url(call)}/clubs/{context.club_id}?key={key}"
    words = (
        f"🎲 {context.club.settings.name} has its own page now: our nights, who is coming, and the standings."
    )
    return f"{words} Tap this, pick your name, and say if you can come: {link}" if key else None


def clubs_on_this_device(call: Call) -> list[Named]:
    parts = [(name.split("."), key) for name, key in call.cookies.items()]
    keys = [(name[1], key) for name, key in parts if len(name) == 3 and name[0] == "bunco" and is_id(name[1])]
    return remembered_clubs(call.runtime.context("", NOBODY), keys[:20])
