"""The SQLite file: its upgrade, its log, and a folder that cannot be written to."""

import errno
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from chalicelib.cli.main import bunco
from chalicelib.core.errors import Unavailable
from chalicelib.store import sqlite
from chalicelib.store.protocol import Item, Key
from chalicelib.store.sqlite import SqliteStore
from chalicelib.store.sqlite_turns import Turns
from tests.support.service import ok

RELEASED = Path(__file__).parent / "format-1/bunco.sqlite3"
NOTE = Item(Key("f#other", "note"), "revision", 1, b"body")
NOBODY = 65534


@pytest.fixture
def older(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "FORMAT", 7)
    return Path(shutil.copy(RELEASED, tmp_path))


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setattr("chalicelib.logs.to_stderr", lambda _: None)

    def invoke(*arguments):
        outcome = CliRunner().invoke(bunco, list(map(str, arguments)), catch_exceptions=False)
        assert outcome.exit_code == 0, outcome.output
        return outcome.output

    return invoke


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def folders(path):
    return sorted(each.name for each in path.parent.iterdir() if each.is_dir())


def test_an_older_file_is_copied_whole_before_its_first_write(older):
    with closing(sqlite3.connect(older, isolation_level=None)) as earlier_version:
        earlier_version.execute("PRAGMA journal_mode = WAL")
        earlier_version.execute("INSERT INTO feed (pk, sk) VALUES ('f#maple', 'only in the log')")
        before, told = contents(older), []
        stores = [SqliteStore(older, told.append), SqliteStore(older, told.append)]
        for store in stores:
            store.put(NOTE, None)
    assert folders(older) == ["before-format-7"]
    assert contents(older.parent / "before-format-7/bunco.sqlite3") == before
    assert (before[0], contents(older)[0]) == (1, 7)
    assert len(told) == 1


def test_an_earlier_safety_copy_is_kept_and_the_user_is_told_of_the_new_one(older, run):
    earlier = older.parent / "before-format-7/bunco.sqlite3"
    earlier.parent.mkdir()
    earlier.write_bytes(b"earlier")
    assert str(older.parent.resolve() / "before-format-7-copy-2") in run(
        "organiser-link", "--data", older.parent
    )
    assert earlier.read_bytes() == b"earlier"


def test_without_a_safety_copy_nothing_changes(older, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before, store = contents(older), SqliteStore(older)
    with monkeypatch.context() as patched:
        patched.setattr(Path, "rename", full)
        with pytest.raises(Unavailable, match="Nothing was changed"):
            store.put(NOTE, None)
    assert (contents(older), folders(older)) == (before, [])
    store.put(NOTE, None)
    assert folders(older) == ["before-format-7"]


def test_listing_and_backing_up_need_no_upgrade(older, run):
    before = contents(older)
    assert "maple" in run("clubs", "--data", older.parent)
    run("backup", older.parent / "maple.bunco", "--data", older.parent)
    assert (contents(older), folders(older)) == (before, [])
    run("restore", older.parent / "maple.bunco", "--data", older.parent / "new")
    exports = [
        run("export", "2026", "results.csv", "-o", "-", "--data", data)
        for data in (older.parent / "new", older.parent)
    ]
    assert exports[1].endswith(exports[0])


@contextmanager
def read_only(folder):
    root = os.geteuid() == 0  # whom no permission stops
    for file in folder.iterdir():
        file.chmod(0o444)
    folder.chmod(0o555)
    if root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)
        folder.chmod(0o700)


@pytest.mark.parametrize("files", [[""], ["", "-wal"], ["", "-wal", "-shm"]], ids="+".join)
def test_a_read_only_folder_is_backed_up_whole(laptop, run, tmp_path, files):
    laptop.new_club().evening()
    store = laptop.backend.store
    run("backup", tmp_path / "first.bunco", "--data", store.path.parent)
    if "-wal" not in files:
        store.close()
    with tempfile.TemporaryDirectory() as name:
        shared, data = Path(name), Path(name) / "data"
        shared.chmod(0o777)
        data.mkdir()
        for suffix in files:
            shutil.copy(f"{store.path}{suffix}", data)
        with read_only(data):
            run("backup", shared / "maple.bunco", "--data", data)
            with pytest.raises(Unavailable, match="written to"):
                SqliteStore(data / "bunco.sqlite3").put(NOTE, None)
        assert "1 evening" in run("restore", shared / "maple.bunco", "--data", tmp_path / "restored")


def facts(store):
    with closing(sqlite3.connect(store.path)) as db:
        return {
            body for (body,) in db.execute("SELECT body FROM items WHERE pk LIKE 'f#%' AND length(body) > 30")
        }


def on_disk(store, bodies):
    files = b"".join(file.read_bytes() for file in store.path.parent.iterdir())
    return {body for body in bodies if body in files}


def test_an_erased_name_is_in_no_file_while_the_store_is_open(laptop):
    club, store = laptop.new_club(), laptop.backend.store
    before = facts(store)
    assert on_disk(store, before) == before
    ok(club.post(f"/players/{club.ids['Ann']}/erase"))
    replaced = before - facts(store)
    assert replaced
    assert not on_disk(store, replaced)


def test_a_deleted_club_is_in_no_file_while_the_store_is_open(laptop):
    club, store = laptop.new_club(), laptop.backend.store
    club.evening(title="At Ann Lee's")
    club.record()
    before = facts(store)
    assert club.call("DELETE", "?confirm=maple").status_code < 300
    assert not on_disk(store, before)


def test_no_other_process_writes_while_one_checkpoints(tmp_path):
    def can_take_a_turn():
        with suppress(sqlite3.OperationalError), other.taken():
            return True
        return False

    store, seen = SqliteStore(tmp_path / "bunco.sqlite3"), {}
    other = Turns(store.path, wait_seconds=0)
    store._db.set_trace_callback(lambda sql: seen.update({sql: can_take_a_turn()}))
    store.put(Item(Key("f#maple", "roster"), "1", 2, b""), None)
    store.close()
    assert (seen["COMMIT"], seen["PRAGMA wal_checkpoint(TRUNCATE)"]) == (False, False)
    assert can_take_a_turn()
    other.close()
