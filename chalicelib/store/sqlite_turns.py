"""One process at a time writes to a SQLite file or checkpoints it.

SQLite's own lock lets a checkpoint run beside a write. Before 3.51.3, that can lose a committed one.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from chalicelib.core.errors import Unavailable


class Turns:
    """The lock is that of an empty database: it works wherever SQLite does, and ends with its process."""

    def __init__(self, data_file: Path, wait_seconds: float) -> None:
        self._path, self._wait_seconds = f"{data_file}-lock", wait_seconds
        self._lock: sqlite3.Connection | None = None

    @contextmanager
    def taken(self) -> Iterator[None]:
        self._lock = self._lock or self._connect()
        self._lock.execute("BEGIN IMMEDIATE")
        try:
            yield
        finally:
            self._lock.execute("ROLLBACK")

    def close(self) -> None:
        if self._lock:
            self._lock.close()

    def _connect(self) -> sqlite3.Connection:
        lock = sqlite3.connect(
            self._path, timeout=self._wait_seconds, isolation_level=None, check_same_thread=False
        )
        try:
            lock.execute("PRAGMA journal_mode = MEMORY")
        except sqlite3.DatabaseError as error:
            lock.close()
            if error.sqlite_errorname != "SQLITE_NOTADB":
                raise
            raise Unavailable(
                f"The file {self._path} is damaged. It holds no data: delete it, then try again."
            ) from error
        return lock
