"""What the names, times, versions and keys in a backup must satisfy. A fault is a ValueError."""

import re
from collections.abc import Collection
from datetime import datetime
from typing import Any

from chalicelib.club.keys import (
    MAX_STORED_KEYS,
    KeyRecord,
    evening_in,
    evening_prefix,
    prefix_for,
    tag_for,
)
from chalicelib.club.periods import (
    FIRST_YEAR,
    LAST_YEAR,
)
from chalicelib.core.model import is_id
from chalicelib.core.names import MAX_BYTES, MAX_CHARACTERS
from chalicelib.core.versions import KEPT_VERSIONS, History


def require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


def at_most(things: Collection[object], limit: int, what: str) -> None:
    require(len(things) <= limit, f"It has more than {limit:,} {what}")


def once(things: list[str], what: str) -> None:
    require(len(set(things)) == len(things), f"{what} is there twice")


def check_text(text: str, limit: int = MAX_CHARACTERS) -> None:
    """The loosest rule for names that any release has had."""
    require(0 < len(text) <= limit and len(text.encode()) <= 2 * MAX_BYTES, "A name is empty or too long")
    clean = text == " ".join(text.split()) and not re.search("[\x00-\x1f\x7f-\x9f\ufffe\uffff]", text)
    require(clean, "A name has control characters or stray spaces")


def check_moment(moment: datetime) -> None:
    require(moment.tzinfo is not None and FIRST_YEAR <= moment.year <= LAST_YEAR, "A time is not valid")


def checked_versions(history: History[Any]) -> list[Any]:
    numbers = [version.number for version in history.versions]
    require(
        0 < len(numbers) <= KEPT_VERSIONS and numbers == sorted(set(numbers)), "Its versions are out of order"
    )
    for version in history.versions:
        check_moment(version.at)
        check_text(version.by or "nobody", 2 * MAX_CHARACTERS)
    return [version.value for version in history.versions if version.value]


def check_keys(records: list[KeyRecord], allowed: set[str], tag: str | None = None) -> None:
    at_most(records, MAX_STORED_KEYS, "keys")
    once([record.id for record in records], "A key")
    for record in records:
        hashes = [re.fullmatch("[0-9a-f]{64}", each) for each in record.hashes]
        require(is_id(record.id) and record.kind in allowed, "A key is not valid")
        require(0 < len(hashes) <= 2 and all(hashes), "A key is not valid")
        require(tag == (tag_for(record.player) if record.player else None), "A key is another player's")
        if record.kind == "organiser":
            require(record.key is None, "An organiser's key is never kept")
        else:
            key = record.key or ""
            secret = key.removeprefix(evening_prefix(evening_in(key)) + prefix_for(record.player))
            require(is_id(secret), "A link has no key that can be copied")
        check_text(record.label)
        if record.made_by:
            check_text(record.made_by.label)
        check_moment(record.created_at)
