"""Links that are passed to other people, and their QR codes."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from chalicelib.gateway.call import Call


def _on_this_computer(origin: str) -> bool:
    return urlsplit(origin).hostname in ("localhost", "127.0.0.1", "::1")


def base_url(call: Call) -> str:
    """As a phone must spell it: `localhost` on the laptop is no address for anyone else."""
    origin = call.runtime.network_origin if _on_this_computer(call.origin) else None
    return (origin or call.origin) + call.prefix


def only_here(call: Call) -> bool:
    return _on_this_computer(base_url(call))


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
