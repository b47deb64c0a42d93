"""Access keys. An organiser's is kept as a hash only; the others are kept whole, to be copied again."""

import hashlib
import hmac
import re
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Literal

from pydantic import Field

from chalicelib.core.model import Model

MAX_KEYS = 50
MAX_STORED_KEYS = 2 * MAX_KEYS  # the operator can let an organiser into a club that is at its limit
MAX_PERSONAL_KEYS = 5  # for one player
KeyKind = Literal["organiser", "scorer", "viewer", "member", "host"]


class Maker(Model):
    id: str | None = Field(None, description="Her key's id. Null for the operator and the bunco command.")
    label: str


class KeyRecord(Model):
    id: str
    kind: KeyKind
    label: str
    hashes: list[str]  # of each spelling that opens it
    created_at: datetime
    key: str | None = Field(None, repr=False)
    made_by: Maker | None = None
    player: str | None = None  # a member key that acts as her alone
    succeeds: str | None = None  # the id of the organiser key that ends when this one takes over
    owner: bool = False  # of whoever runs the club, who gets one more at a restore or after a loss

    @property
    def feed_key(self) -> str:
        """Worked out and never stored, so that it dies with this key."""
        return prefix_for(self.player) + derived_key(self.hashes[0], "calendar feed")


class PersonalKeys(Model):
    """One player's. The document is named by her tag, with which her keys and their ids begin."""

    keys: list[KeyRecord] = []


def key_ids(document: Model | None) -> set[str]:
    """Of a club, an evening or a player's own keys."""
    return {record.id for record in getattr(document, "keys", [])}


def of_same_person(records: Iterable[KeyRecord], one: KeyRecord) -> list[KeyRecord]:
    return [record for record in records if record.id == one.id or (record.owner and one.owner)]


def without_person(records: Iterable[KeyRecord], hers: Collection[KeyRecord]) -> list[KeyRecord]:
    """Whoever the club was handed to runs it from then on."""
    owners = {record.id for record in hers if record.owner}
    staying = [record for record in records if record not in hers]
    return [record.but(owner=True) if record.succeeds in owners else record for record in staying]


def tag_for(player: str) -> str:
    return key_hash(player)[:12]


def prefix_for(player: str | None) -> str:
    return f"{tag_for(player)}-" if player else ""


def tag_in(key_or_id: str) -> str | None:
    found = re.match("([0-9a-f]{12})-", key_or_id)
    return found[1] if found else None


def evening_prefix(evening_id: str | None) -> str:
    return f"{evening_id}_" if evening_id else ""


def evening_in(key: str) -> str | None:
    """A host or scorer key begins with its evening's id."""
    found = re.fullmatch("([a-z0-9-]{1,40})_[0-9a-f]{40}", key)
    return found[1] if found else None


def key_hash(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def derived_key(parent: str, purpose: str) -> str:
    """A secret that the parent's holder can work out again, and that does not give the parent away."""
    message = purpose.encode(errors="replace")
    return hmac.new(parent.encode(errors="replace"), message, "sha256").hexdigest()[:40]


def find_key(key: str, records: Iterable[KeyRecord]) -> KeyRecord | None:
    offered = key_hash(key).encode()
    for record in records:
        for known in record.hashes:
            if hmac.compare_digest(known.encode(errors="replace"), offered):
                return record
    return None


def find_feed_key(key: str, records: Iterable[KeyRecord]) -> KeyRecord | None:
    offered = key.encode(errors="replace")
    for record in records:
        if record.kind in ("organiser", "member") and hmac.compare_digest(record.feed_key.encode(), offered):
            return record
    return None
