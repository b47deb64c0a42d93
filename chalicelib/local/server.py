"""The laptop server: waitress in front, the pump behind."""

import gc
import logging
import socket
from collections.abc import Callable
from contextlib import suppress

from chalicelib.application import build
from chalicelib.local.backends import Backend
from chalicelib.local.listener import Listener
from chalicelib.local.pump import Pump
from chalicelib.local.wsgi import WsgiGateway
from chalicelib.runtime import Runtime

EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Server:
    def __init__(
        self, backend: Backend, host: str, port: int, operator_hash: Callable[[], str | None]
    ) -> None:
        self.runtime = Runtime(lambda: backend.store, operator_hash)
        application = build(self.runtime)
        self._pump = Pump(backend.feed, application.stream)
        self.runtime.after_write = self._pump.wake
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue at the bell is normal
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
        self._waitress = Listener(WsgiGateway(application.app), listener)
        port, own = listener.getsockname()[1], EVERYWHERE.get(host, host)
        self.origin = f"http://[{own}]:{port}" if ":" in own else f"http://{own}:{port}"
        if host in EVERYWHERE and (address := _network_address()):
            self.runtime.network_origin = f"http://{address}:{port}"

    def run(self) -> None:
        # With the default, a long import is scanned for garbage again and again while all of it is in use.
        gc.set_threshold(50_000)
        self._pump.start()
        try:
            self._waitress.run()
        finally:
            self._pump.stop()


def _network_address() -> str | None:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(
            ("192.0.2.1", 9)
        )  # an address kept for documentation; this picks a route and sends nothing
        return str(probe.getsockname()[0])
    return None
