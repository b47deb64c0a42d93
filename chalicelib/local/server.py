"""The laptop server: waitress in front, the pump behind."""

import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from chalicelib import logs
from chalicelib.application import build
from chalicelib.local.backends import Backend
from chalicelib.local.backups import DailyBackups
from chalicelib.local.heavy import HeavyWorker
from chalicelib.local.listener import Listener
from chalicelib.local.pump import Pump
from chalicelib.local.strangers import Strangers
from chalicelib.local.wsgi import WsgiGateway
from chalicelib.runtime import Runtime
from chalicelib.service.context import NOBODY
from chalicelib.workers.redrive import finish_jobs

EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}

JOBS_EVERY_SECONDS = 3.0
BACKUPS_EVERY_SECONDS = 60.0


class Address(NamedTuple):
    host: str
    port: int
    public_url: str | None = None
    proxy: str | None = None


class Server:
    def __init__(self, backend: Backend, at: Address, operator_hash: Callable[[], str | None]) -> None:
        host, port = at.host, at.port
        self._heavy = HeavyWorker(backend.reopen, at.public_url)
        self._backups = DailyBackups(backend.folder) if backend.folder else None
        self.runtime = Runtime(
            lambda: backend.store,
            operator_hash,
            public_url=at.public_url,
            charge_stranger=Strangers().charge,
            heavy_worker=self._heavy.answer,
            last_backup=self._backups.last if self._backups else None,
        )
        application = build(self.runtime)
        self._pump = Pump(backend.feed, application.stream)
        self.runtime.after_write = self._pump.wake
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue at the bell is normal
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
        self._waitress = Listener(
            WsgiGateway(application.app), listener, at.proxy, urlsplit(at.public_url or "").path
        )
        port, own = listener.getsockname()[1], EVERYWHERE.get(host, host)
        self.origin = f"http://[{own}]:{port}" if ":" in own else f"http://{own}:{port}"
        if host in EVERYWHERE and not at.public_url and (address := _network_address()):
            self.runtime.network_origin = f"http://{address}:{port}"

    def run(self) -> None:
        stopped = threading.Event()
        self._pump.start()
        # Beside the pump, so that a long job or backup holds up no standings.
        _repeat(
            "jobs",
            lambda: finish_jobs(self.runtime, lambda: not stopped.is_set()),
            JOBS_EVERY_SECONDS,
            stopped,
        )
        _repeat("backups", lambda: self._back_up(stopped), BACKUPS_EVERY_SECONDS, stopped)
        try:
            self._waitress.run()
        finally:
            stopped.set()
            self._pump.stop()
            self._heavy.stop()

    def _back_up(self, stopped: threading.Event) -> None:
        if self._backups:
            self._backups.write_due(self.runtime.context("", NOBODY), lambda: not stopped.is_set())


def _repeat(name: str, work: Callable[[], None], seconds: float, stopped: threading.Event) -> None:
    def repeating() -> None:
        while not stopped.is_set():
            try:
                work()
            except Exception as error:
                logs.failure(name, error)
            stopped.wait(seconds)

    threading.Thread(target=repeating, name=name, daemon=True).start()


def _network_address() -> str | None:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(
            ("192.0.2.1", 9)
        )  # an address kept for documentation; this picks a route and sends nothing
        return str(probe.getsockname()[0])
    return None
