"""Where a link that is passed to someone else begins."""

from urllib.parse import urlsplit

from chalicelib.gateway.call import Call


def on_this_computer(origin: str) -> bool:
    return urlsplit(origin).hostname in ("localhost", "127.0.0.1", "::1")


def base_url(call: Call) -> str:
    """As a phone must spell it: `localhost` on the laptop is no address for anyone else."""
    origin = call.runtime.network_origin if on_this_computer(call.origin) else None
    return (origin or call.origin) + call.prefix
