"""Pictures, workbooks and backups are made in a second process, since they hold the interpreter for long."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing.connection import wait
from typing import Any

from chalicelib import logs
from chalicelib.application import build
from chalicelib.core.errors import Unavailable
from chalicelib.gateway.app import Gateway
from chalicelib.local.backends import Backend
from chalicelib.runtime import Event, Runtime

PLACES = 10  # each holds one of the server's threads while it waits
BUSY = "Many pictures and downloads are being made just now. Please try again in a moment."
_apps: list[Gateway] = []  # the worker's own


class HeavyWorker:
    """It starts with the first request, and again after a crash."""

    def __init__(self, reopen: Callable[[], Backend], public_url: str | None) -> None:
        self._reopen, self._public_url = reopen, public_url
        self._places = threading.BoundedSemaphore(PLACES)
        self._starting = threading.Lock()
        self._pool: ProcessPoolExecutor | None = None

    def answer(self, event: Event) -> Event:
        if not self._places.acquire(blocking=False):
            raise Unavailable(BUSY)
        try:
            return self._running().submit(_answer, event).result()
        except BrokenExecutor:
            self.stop()
            raise Unavailable(BUSY) from None
        finally:
            self._places.release()

    def stop(self) -> None:
        with self._starting:
            pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(cancel_futures=True)

    def _running(self) -> ProcessPoolExecutor:
        with self._starting:
            if self._pool is None:
                fresh = multiprocessing.get_context("spawn")  # a fork would copy the threads' locks
                self._pool = ProcessPoolExecutor(1, fresh, _start, (self._reopen, self._public_url))
            return self._pool


def _start(reopen: Callable[[], Backend], public_url: str | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then stops this
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(10)
    logs.to_stderr(logging.WARNING)
    backend = reopen()
    _apps.append(build(Runtime(lambda: backend.store, lambda: None, public_url=public_url)).app)


def _end_with_the_server() -> None:
    """Even one that is killed."""
    server: Any = multiprocessing.parent_process()
    wait([server.sentinel])
    os._exit(1)


def _answer(event: Event) -> Event:
    answer: Event = _apps[0](event, None)
    return answer
