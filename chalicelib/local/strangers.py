"""A limit on what one address may ask without a key that works. On AWS, the gateway's throttle does this."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network

from chalicelib.core.errors import TooMany

# A room of phones behind one router may all follow a public club.
BURST, A_SECOND = 600, 20
REMEMBERED = 50_000


class Strangers:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._paid_off_at: dict[str, float] = {}

    def charge(self, address: str, requests: int) -> None:
        who, now = _household(address), self._clock()
        with self._lock:
            paid_off_at = max(self._paid_off_at.pop(who, now), now)
            is_over = paid_off_at - now + requests / A_SECOND > BURST / A_SECOND
            self._paid_off_at[who] = paid_off_at if is_over else paid_off_at + requests / A_SECOND
            if len(self._paid_off_at) > REMEMBERED:
                del self._paid_off_at[next(iter(self._paid_off_at))]
        if is_over:
            raise TooMany(
                "There have been too many requests from here without a working link. Wait a moment."
            )


def _household(address: str) -> str:
    """With IPv6, one home has a whole network of addresses."""
    with suppress(ValueError):
        parsed = ip_address(address)
        if isinstance(parsed, IPv6Address):
            return str(parsed.ipv4_mapped or ip_network((parsed, 64), strict=False))
    return address
