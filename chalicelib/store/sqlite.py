"""The embedded store: one SQLite file, with a change feed in place of DynamoDB's stream."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from chalicelib.core.errors import Unavailable
from chalicelib.store.formats import FORMAT, NewerFormat
from chalicelib.store.layout import FACT
from chalicelib.store.protocol import Item, Key, Outdated

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS items (
    pk TEXT NOT NULL, sk TEXT NOT NULL, rev TEXT NOT NULL, fmt INTEGER NOT NULL, body BLOB NOT NULL,
    PRIMARY KEY (pk, sk)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS feed (seq INTEGER PRIMARY KEY AUTOINCREMENT, pk TEXT NOT NULL, sk TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_SELECT = "SELECT pk, sk, rev, fmt, body FROM items WHERE pk = ? AND "


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        with _plain_errors():
            self._db = sqlite3.connect(path, timeout=8, isolation_level=None, check_same_thread=False)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                self._db.close()
                raise NewerFormat(path.name, version)
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
            self._db.execute("PRAGMA secure_delete = ON")  # an erased name leaves no copy in free pages
            if version == 0:
                self._db.executescript(_SCHEMA)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def get(self, key: Key) -> Item | None:
        return self.get_many([key]).get(key)

    def get_many(self, keys: Sequence[Key]) -> dict[Key, Item]:
        with self._lock, _plain_errors():
            rows = [self._db.execute(_SELECT + "sk = ?", key).fetchone() for key in keys]
        return {item.key: item for item in map(_item, filter(None, rows))}

    def query(
        self, pk: str, first: str, last: str, limit: int | None = None, backwards: bool = False
    ) -> list[Item]:
        order = "DESC" if backwards else "ASC"
        sql = _SELECT + f"sk BETWEEN ? AND ? ORDER BY sk {order} LIMIT ?"
        with self._lock, _plain_errors():
            return [_item(row) for row in self._db.execute(sql, (pk, first, last, limit or -1)).fetchall()]

    def put(self, item: Item, replaces: str | None) -> None:
        with self._writing(item.key):
            if self._revision(item.key) not in (replaces, item.revision):
                raise Outdated
            self._db.execute("REPLACE INTO items VALUES (?, ?, ?, ?, ?)", (*item.key, *item[1:]))

    def delete(self, key: Key, revision: str | None = None) -> None:
        with self._writing(key):
            if revision is not None and self._revision(key) not in (None, revision):
                raise Outdated
            self._db.execute("DELETE FROM items WHERE pk = ? AND sk = ?", key)

    def feed(self, after: int, limit: int) -> list[tuple[int, Key]]:
        sql = "SELECT seq, pk, sk FROM feed WHERE seq > ? ORDER BY seq LIMIT ?"
        with self._lock, _plain_errors():
            return [(seq, Key(pk, sk)) for seq, pk, sk in self._db.execute(sql, (after, limit)).fetchall()]

    def acknowledge(self, sequence_numbers: Sequence[int]) -> None:
        with self._writing(None):
            self._db.executemany("DELETE FROM feed WHERE seq = ?", [(seq,) for seq in sequence_numbers])

    def _revision(self, key: Key) -> str | None:
        row = self._db.execute("SELECT rev FROM items WHERE pk = ? AND sk = ?", key).fetchone()
        return row[0] if row else None

    @contextmanager
    def _writing(self, key: Key | None) -> Iterator[None]:
        fact = key if key and key.pk.startswith(FACT) else None
        with self._lock, _plain_errors():
            # Only a fact waits for the disk. The log keeps its order, so a power cut that loses a derived
            # document also loses the later removal of its feed row, and the pump does the work again.
            self._db.execute(f"PRAGMA synchronous = {'FULL' if fact else 'NORMAL'}")
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
                if fact:
                    self._db.execute("INSERT INTO feed (pk, sk) VALUES (?, ?)", fact)
                self._db.execute("COMMIT")
            finally:
                if self._db.in_transaction:
                    self._db.execute("ROLLBACK")


def _item(row: Any) -> Item:
    return Item(Key(row[0], row[1]), row[2], row[3], row[4])


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise Unavailable(
            f"The data file cannot be used ({error}). Check that its disk has room and can be written to, "
            "then try again."
        ) from error
