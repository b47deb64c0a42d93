"""Whole copies of a SQLite file: one to keep before an upgrade, one to read where nothing can be written."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from itertools import count
from pathlib import Path


def keep_safety_copy(path: Path, label: str) -> Path:
    """A new data folder beside the file, whole or not there. The caller holds the file's write lock."""
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=path.parent) as scratch:
        unfinished = Path(scratch) / label
        unfinished.mkdir(mode=0o700)
        with (
            closing(sqlite3.connect(path)) as source,
            closing(sqlite3.connect(unfinished / path.name)) as copy,
        ):
            copy.execute("PRAGMA fullfsync = ON")
            source.backup(copy)
        _sync_folder(unfinished)
        kept = unfinished.rename(_free_name(path.parent, label))
    _sync_folder(path.parent)
    return kept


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


def _free_name(folder: Path, label: str) -> Path:
    numbers, candidate = count(2), folder / label
    while candidate.exists():
        candidate = folder / f"{label}-copy-{next(numbers)}"
    return candidate


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and some network drives cannot sync one
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
