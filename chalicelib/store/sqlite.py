"""The embedded store: one SQLite file, with a change feed in place of DynamoDB's stream."""

import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from chalicelib.core.errors import Unavailable
from chalicelib.store.addresses import FACT
from chalicelib.store.formats import FORMAT, NewerFormat
from chalicelib.store.protocol import MAX_WRITES, Item, Key, Outdated, Write
from chalicelib.store.safety_copies import (
    BEFORE_UPGRADE,
    add_ended_keys,
    daily_folder,
    ended_keys_in,
    keep_safety_copy,
    rewrite_copies,
)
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
_NAMING = ("club", "roster", "contacts", "job")
_SELECT = "SELECT pk, sk, rev, fmt, body FROM items WHERE pk = ? AND "

_DELETE = "DELETE FROM items WHERE pk = ? AND sk = ?"


class SqliteStore:
    def __init__(self, path: Path, tell: Callable[[str], None] = lambda _: None) -> None:
        """`tell` gets what the file's owner should know. Reading needs no upgrade and no writable folder."""
        self.path, self._tell = path, tell
        self._lock = threading.Lock()
        self._turns = Turns(path, _WAIT_SECONDS)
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
        self.transact([Write("put", item.key, replaces, item)])

    def delete(self, key: Key, revision: str | None = None) -> None:
        self.transact([Write("delete", key, revision)])

    def transact(self, writes: Sequence[Write]) -> None:
        if len(writes) > MAX_WRITES:
            raise ValueError("This is more than DynamoDB would take.")
        with self._writing([write.key for write in writes if write.action != "check"]):
            for write in writes:
                if not write.may_follow(self._revision(write.key)):
                    raise Outdated
                if item := write.item:
                    self._db.execute("REPLACE INTO items VALUES (?, ?, ?, ?, ?)", (*item.key, *item[1:]))
                elif write.action == "delete":
                    self._db.execute(_DELETE, write.key)

    def delete_many(self, keys: Sequence[Key]) -> None:
        with self._writing(keys):
            self._db.executemany(_DELETE, keys)

    def scrub(self, club_id: str, change: Callable[[Any], Any]) -> None:
        with self._turn():
            rewrite_copies(self.path, club_id, change)

    def note_ended_keys(self, club_id: str, ids: Collection[str]) -> None:
        with _plain_errors():
            add_ended_keys(daily_folder(self.path.parent, club_id), ids)

    def ended_keys(self, club_id: str) -> set[str]:
        with _plain_errors():
            return ended_keys_in(daily_folder(self.path.parent, club_id))

    def feed(self, after: int, limit: int) -> list[tuple[int, Key]]:
        sql = "SELECT seq, pk, sk FROM feed WHERE seq > ? ORDER BY seq LIMIT ?"
        with self._lock, _plain_errors():
            return [(seq, Key(pk, sk)) for seq, pk, sk in self._db.execute(sql, (after, limit)).fetchall()]

    def acknowledge(self, sequence_numbers: Sequence[int]) -> None:
        with self._writing([]):
            numbers = [(seq,) for seq in sequence_numbers]
            sql = "SELECT sk FROM feed WHERE seq = ?"
            done = [sk for number in numbers for (sk,) in self._db.execute(sql, number).fetchall()]
            self._db.executemany("DELETE FROM feed WHERE seq = ?", numbers)
            # Derived documents, which lag, may have held the same names.
            self._log_holds_names |= any(sk.startswith(_NAMING) for sk in done)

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
    def _writing(self, keys: Sequence[Key]) -> Iterator[None]:
        facts = [key for key in keys if key.pk.startswith(FACT)]
        with self._turn():
            self._prepare_to_write()
            # A derived document does not wait for the disk: the log keeps its order, so a power cut that
            # loses one also loses the later removal of its feed row, and the pump does the work again.
            # That removal does wait, or the next result would have a whole recount to sync with it.
            with self._transaction(durable=bool(facts) or not keys):
                yield
                self._db.executemany("INSERT INTO feed (pk, sk) VALUES (?, ?)", facts)
            if self._log_holds_names or any(fact.sk.startswith(_NAMING) for fact in facts):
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
            kept = keep_safety_copy(self.path, f"{BEFORE_UPGRADE}{FORMAT}")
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
    except (sqlite3.DatabaseError, OSError) as error:
        raise Unavailable(
            f"The data file cannot be used ({error}). Check that its disk has room and can be written to, "
            "then try again."
        ) from error


def copy_in_memory(path: Path) -> sqlite3.Connection:
    """SQLite needs to write beside a file even to read it, and the latest results may be in its log."""
    memory = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    with tempfile.TemporaryDirectory(prefix="bunco-") as scratch:
        copy = Path(scratch) / path.name
        shutil.copyfile(path, copy)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}-wal", f"{copy}-wal")
        with closing(sqlite3.connect(copy)) as source:
            source.backup(memory)
    return memory
