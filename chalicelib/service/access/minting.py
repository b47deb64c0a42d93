"""Make a key and its record, so that a request that is sent twice makes one key."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field

from chalicelib.club.keys import KeyKind, KeyRecord, Maker, derived_key, evening_prefix, key_hash, prefix_for
from chalicelib.core.names import check_visible
from chalicelib.service.context import Context

SALT_BYTES = 4


def new_key() -> str:
    return secrets.token_hex(20)


@dataclass(frozen=True)
class Order:
    """One request for a key. The key's id is the order's stem and a salt, and the key follows from the id."""

    kind: KeyKind
    label: str
    secret: str = field(repr=False)
    player: str | None = None
    succeeds: str | None = None
    evening: str | None = None

    @classmethod
    def of(cls, context: Context, kind: KeyKind, label: str, request_id: str | None) -> "Order":
        check_visible(label, None, "label")
        if not (request_id and context.caller.key):
            return cls(kind, label, derived_key(context.unit.act_id, f"order {kind} {label}"))
        purpose = f"order {context.club_id} {kind} {request_id} {label}"
        return cls(kind, label, derived_key(context.caller.key, purpose))

    @property
    def _stem(self) -> str:
        length = 16 if self.player else 24  # an id has at most 40 characters
        return prefix_for(self.player) + derived_key(self.secret, "mark")[:length]

    def filled_in(self, records: Iterable[KeyRecord]) -> KeyRecord | None:
        return next((record for record in records if record.id.startswith(self._stem)), None)

    def key(self, key_id: str) -> str:
        return evening_prefix(self.evening) + prefix_for(self.player) + derived_key(self.secret, key_id)

    def record(self, context: Context, salt: str | None = None) -> KeyRecord:
        # With a fresh salt, an old form that is sent again cannot bring a revoked key back.
        key_id = self._stem + (salt or secrets.token_hex(SALT_BYTES))
        key, caller = self.key(key_id), context.caller
        return KeyRecord(
            id=key_id,
            kind=self.kind,
            label=self.label,
            hashes=[key_hash(key)],
            created_at=context.now(),
            key=None if self.kind == "organiser" else key,
            made_by=Maker(id=caller.key_id, label=caller.key_label or caller.label),
            player=self.player,
            succeeds=self.succeeds,
        )
