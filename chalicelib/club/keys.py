"""Access keys. Only their hashes are kept."""

import hashlib
import hmac
from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from chalicelib.core.model import Model

MAX_KEYS = 50
KeyKind = Literal["organiser", "scorer", "viewer"]


class KeyRecord(Model):
    id: str
    kind: KeyKind
    label: str
    hash: str
    created_at: datetime


def key_hash(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def derived_key(parent: str, purpose: str) -> str:
    """A key that the parent's holder can work out again, though nothing but its hash is stored."""
    return hmac.new(parent.encode(errors="replace"), purpose.encode(), "sha256").hexdigest()[:40]


def find_key(key: str, records: Iterable[KeyRecord]) -> KeyRecord | None:
    hashed = key_hash(key)
    return next((record for record in records if hmac.compare_digest(record.hash, hashed)), None)
