"""The embedded store: one SQLite file, with a change feed in place of DynamoDB's stream."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from chalicelib.core.errors import Unavailable
from chalicelib.store.addresses import FACT
from chalicelib.store.formats import FORMAT, NewerFormat
from chalicelib.store.protocol import Item, Key, Outdated
from chalicelib.store.sqlite_files import copy_in_memory, keep_safety_copy
from chalicelib.store.sqlite_turns import Turns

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
_WAIT_SECONDS = 8
_KEYS_A_STATEMENT = 16
_CANNOT_WRITE = ("SQLITE_READONLY", "SQLITE_CANTOPEN")
# The sort keys that erasing a name and deleting a club end on. What they replace must not stay in the log.
_NAMING = ("club", "roster")
_SELECT = "SELECT pk, sk, rev, fmt, body FROM items WHERE pk = ? AND "


class SqliteStore:
    def __init__(self, path: Path, tell: Callable[[str], None] = lambda _: None) -> None:
        """`tell` gets what the file's owner should know. Reading needs no upgrade and no writable folder."""
        self.path, self._tell = path, tell
        self._lock, self._turns = threading.Lock(), Turns(path, _WAIT_SECONDS)
        self._read_only = self._ready_to_write = self._log_holds_names = False
        with _plain_errors():
            try:
                self._db = _connect(path)
            except sqlite3.OperationalError as error:
                if not (path.exists() and error.sqlite_errorname.startswith(_CANNOT_WRITE)):
                    raise
                self._db, self._read_only = copy_in_memory(path), True
                _known_version(self._db, path)

    def prepare_to_write(self) -> None:
        """Upgrades an older file. The first write does this by itself."""
        with self._turn():
            self._prepare_to_write()

    def close(self) -> None:
        with suppress(Unavailable), self._turn():
            self._empty_log()
        with self._lock:
            self._db.close()
            self._turns.close()

    def get(self, key: Key) -> Item | None:
        return self.get_many([key]).get(key)

    def get_many(self, keys: Sequence[Key]) -> dict[Key, Item]:
        rows = []
        with self._lock, _plain_errors():
            # Each statement takes and drops the file's locks, so it asks for many keys.
            for start in range(0, len(keys), _KEYS_A_STATEMENT):
                some = keys[start : start + _KEYS_A_STATEMENT]
                sql = " UNION ALL ".join([_SELECT + "sk = ?"] * len(some))
                rows += self._db.execute(sql, [part for key in some for part in key]).fetchall()
        return {item.key: item for item in map(_item, rows)}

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
    def _turn(self) -> Iterator[None]:
        if self._read_only:
            raise Unavailable(f"The folder {self.path.parent} cannot be written to. Nothing was changed.")
        with self._lock, _plain_errors(), self._turns.taken():
            yield

    @contextmanager
    def _writing(self, key: Key | None) -> Iterator[None]:
        fact = key if key and key.pk.startswith(FACT) else None
        with self._turn():
            self._prepare_to_write()
            # A derived document does not wait for the disk: the log keeps its order, so a power cut that
            # loses one also loses the later removal of its feed row, and the pump does the work again.
            # That removal does wait, or the next result would have a whole recount to sync with it.
            with self._transaction(durable=bool(fact) or key is None):
                yield
                if fact:
                    self._db.execute("INSERT INTO feed (pk, sk) VALUES (?, ?)", fact)
            if self._log_holds_names or (fact and fact.sk.startswith(_NAMING)):
                self._log_holds_names = not self._empty_log()

    @contextmanager
    def _transaction(self, durable: bool) -> Iterator[None]:
        self._db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        self._db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self._db.execute("COMMIT")
        finally:
            if self._db.in_transaction:
                self._db.execute("ROLLBACK")

    def _empty_log(self) -> bool:
        """Moves the -wal file into the data file. A failure loses nothing, so it fails no write."""
        with suppress(sqlite3.DatabaseError):
            self._db.execute("PRAGMA busy_timeout = 100")  # another process's long read must not hold us up
            try:
                busy, _, _ = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                return not busy
            finally:
                self._db.execute(f"PRAGMA busy_timeout = {1000 * _WAIT_SECONDS}")
        return False

    def _prepare_to_write(self) -> None:
        if self._ready_to_write:
            return
        # Under the write lock, so that no other process writes between the copy and the upgrade.
        with self._transaction(durable=True):
            if _known_version(self._db, self.path) < FORMAT:
                self._keep_safety_copy()
                self._db.execute(f"PRAGMA user_version = {FORMAT}")
        self._ready_to_write = True

    def _keep_safety_copy(self) -> None:
        try:
            kept = keep_safety_copy(self.path, f"before-format-{FORMAT}")
        except (OSError, sqlite3.DatabaseError) as error:
            raise Unavailable(
                f"The data needs an upgrade, and its safety copy could not be made ({error}). Nothing was "
                f"changed. Check that the disk of {self.path.parent} has room, then try again."
            ) from error
        self._tell(
            f"Upgrading your data for this version. A safety copy is in the folder {kept.resolve()}; "
            "the earlier version opens it with --data."
        )


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        version = _known_version(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
        db.execute("PRAGMA secure_delete = ON")  # an erased name leaves no copy in free pages
        if version == 0:
            db.executescript(_SCHEMA)
    except BaseException:
        db.close()
        raise
    return db


def _known_version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise NewerFormat(path.name, version)
    return version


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
