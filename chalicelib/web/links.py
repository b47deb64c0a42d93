"""Links that are passed to other people, and their QR codes."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from chalicelib.gateway.call import Call
from chalicelib.gateway.links import base_url as base_url
from chalicelib.gateway.links import on_this_computer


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
