"""A real `bunco serve`, a keep-alive client, and the report's lines."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from chalicelib.local.backends import open_folder
from chalicelib.local.backups import DailyBackups
from chalicelib.service.consequences import outside_clubs
from chalicelib.service.context import NOBODY
from chalicelib.store.documents import Documents
from chalicelib.store.protocol import Store

MISSED: list[str] = []


def report(what: str, value: float, unit: str = "", goal: float | None = None) -> None:
    verdict = "" if goal is None else f"goal {goal:,g}: {'met' if value <= goal else 'MISSED'}"
    if goal is not None and value > goal:
        MISSED.append(what.strip())
    shown = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    print(f"  {what:<62} {shown:>10} {unit:<6} {verdict}", flush=True)


def timed(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    def megabytes(self, measure: str) -> float:
        lines = Path(f"/proc/{self.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) / 1024 for line in lines if line.startswith(measure))


class Client:
    def __init__(self, server: Server, key: str = "") -> None:
        self._connection = HTTPConnection("127.0.0.1", server.port, timeout=120)
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._etags: dict[str, str] = {}

    def send(self, method: str, path: str, body: object = None) -> bytes:
        content = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        self._connection.request(method, path, content, self._headers)
        answer = self._connection.getresponse()
        data = answer.read()
        if answer.status >= 300:
            raise RuntimeError(f"{method} {path}: {answer.status} {data[:300]!r}")
        return data

    def poll(self, path: str, expected: int | None = None) -> None:
        self._connection.request(
            "GET", path, headers=self._headers | {"If-None-Match": self._etags.get(path, "")}
        )
        answer = self._connection.getresponse()
        answer.read()
        if answer.status not in ([expected] if expected else [200, 304]):
            raise RuntimeError(f"GET {path}: {answer.status}")
        self._etags[path] = answer.headers["ETag"]

    def json(self, method: str, path: str, body: object = None) -> Any:
        return json.loads(self.send(method, path, body))


@contextmanager
def serving(prepare: Callable[[Store], str], *options: str) -> Iterator[tuple[Server, str]]:
    """`prepare` fills the store, leaves its standings right, and gives a key."""
    # Beside the checkout, since a temporary folder may be in memory, where fsync is free.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=Path(__file__).parents[1]) as folder:
        backend = open_folder(Path(folder), create=True)
        key = prepare(backend.store)
        while records := backend.feed.take():
            backend.feed.done([record["dynamodb"]["SequenceNumber"] for record in records])
        # Or the server would write the day's backups while it is being measured.
        DailyBackups(Path(folder)).write_due(outside_clubs(Documents(backend.store), NOBODY))
        command = [sys.executable, "-m", "chalicelib.cli", "serve", "--port", "0", "--data", folder, *options]
        environment = os.environ | {"BUNCO_OPERATOR_KEY": "for-the-benchmark"}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
            try:
                assert process.stdout
                (port,) = re.findall(r":(\d+)\.", process.stdout.readline())
                yield Server(int(port), process.pid), key
            finally:
                process.terminate()
