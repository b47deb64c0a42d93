"""The copies that are kept beside a data file: daily, before an upgrade, and of a club that is replaced."""

import gzip
import os
import re
import sqlite3
import tempfile
import zlib
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

BEFORE_UPGRADE = "before-format-"
DAILY = "backups"
ENDED_KEYS = "ended-links.txt"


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


def replaced_folder(data_folder: Path, club_id: str) -> Path:
    return data_folder / "replaced" / club_id


def daily_folder(data_folder: Path, club_id: str) -> Path:
    return data_folder / DAILY / club_id


def add_ended_keys(folder: Path, ids: Collection[str]) -> None:
    """A list beside the backups, since rewriting them all would hold up every other write."""
    if folder.is_dir():
        with (folder / ENDED_KEYS).open("a") as listed:
            listed.writelines(f"{key_id}\n" for key_id in ids)
            listed.flush()
            os.fsync(listed.fileno())


def ended_keys_in(folder: Path) -> set[str]:
    listed = folder / ENDED_KEYS
    return set(listed.read_text().split()) if listed.is_file() else set()


def rewrite_copies(path: Path, club_id: str, change: Callable[[Any], Any]) -> None:
    for copy in path.parent.glob(f"{BEFORE_UPGRADE}*/{path.name}"):
        _rewrite_data_file(copy, club_id, change)
    for folder in (replaced_folder(path.parent, club_id), daily_folder(path.parent, club_id)):
        for backup in folder.glob("*.bunco"):
            if content := content_in(backup):
                write_whole(backup, gzip.compress(to_json(change(content)), mtime=0))
            else:  # it restores nothing, and may still hold the name
                backup.unlink()


def _rewrite_data_file(copy: Path, club_id: str, change: Callable[[Any], Any]) -> None:
    its_own = re.compile(f"[^#]*#{club_id}([.#]|$)")
    with closing(sqlite3.connect(copy)) as db:
        with db:
            for pk, sk, body in db.execute("SELECT pk, sk, body FROM items").fetchall():
                if its_own.match(pk):
                    changed = zlib.compress(to_json(change(from_json(zlib.decompress(body)))))
                    db.execute("UPDATE items SET body = ? WHERE pk = ? AND sk = ?", (changed, pk, sk))
        db.execute("VACUUM")  # free pages still hold what was there


def content_in(backup: Path) -> Any:
    """None if it is damaged."""
    try:
        return from_json(gzip.decompress(backup.read_bytes()))
    except (gzip.BadGzipFile, EOFError, ValueError, zlib.error):
        return None


def write_whole(path: Path, content: bytes) -> None:
    unfinished = path.with_suffix(".unfinished")
    with unfinished.open("wb") as target:
        target.write(content)
        target.flush()
        os.fsync(target.fileno())
    unfinished.replace(path)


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
