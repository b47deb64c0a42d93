"""The laptop server: waitress in front, the pump behind."""

import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from chalicelib import logs
from chalicelib.application import build
from chalicelib.local.backends import Backend
from chalicelib.local.listener import Listener
from chalicelib.local.pump import Pump
from chalicelib.local.wsgi import WsgiGateway
from chalicelib.runtime import Runtime
from chalicelib.workers.redrive import finish_jobs

EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}

JOBS_EVERY_SECONDS = 3.0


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
        stopped = threading.Event()
        self._pump.start()
        threading.Thread(target=self._finish_jobs, args=[stopped], name="jobs", daemon=True).start()
        try:
            self._waitress.run()
        finally:
            stopped.set()
            self._pump.stop()

    def _finish_jobs(self, stopped: threading.Event) -> None:
        """Beside the pump, so that a long job holds up no standings."""
        while not stopped.wait(JOBS_EVERY_SECONDS):
            try:
                finish_jobs(self.runtime, lambda: not stopped.is_set())
            except Exception as error:
                logs.failure("jobs", error)


def _network_address() -> str | None:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(
            ("192.0.2.1", 9)
        )  # an address kept for documentation; this picks a route and sends nothing
        return str(probe.getsockname()[0])
    return None
