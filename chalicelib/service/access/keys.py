"""Issue, list and revoke keys."""

import secrets
from datetime import datetime
from typing import Literal

from pydantic import Field

from chalicelib.club.club import Club
from chalicelib.club.keys import MAX_KEYS, KeyKind, KeyRecord, derived_key, key_hash
from chalicelib.core.errors import Conflict, Impossible, NotFound
from chalicelib.core.model import Model
from chalicelib.core.names import Name
from chalicelib.service.context import Context
from chalicelib.service.responses import Listing, Paging


class NewScorerKey(Model):
    label: Name = "Scorekeepers"


class NewKey(Model):
    kind: Literal["organiser", "viewer"]
    label: Name = "Shared link"


class KeyView(Model):
    id: str
    kind: KeyKind
    label: str
    created_at: datetime


class IssuedKey(KeyView):
    key: str = Field(repr=False, description="Shown here only.")


class KeyList(Listing):
    keys: list[KeyView]


def list_keys(records: list[KeyRecord], paging: Paging) -> KeyList:
    keys, following = paging.of({record.id: view(record) for record in records})
    return KeyList(keys=keys, next=following)


def new_key() -> str:
    return secrets.token_hex(20)


def mint(context: Context, kind: KeyKind, label: str) -> tuple[KeyRecord, IssuedKey]:
    key_id = secrets.token_hex(16)
    # Derived keys let the host's page show tonight's QR code again without the key being stored.
    key = derived_key(context.caller.key, key_id) if context.caller.key and kind != "organiser" else new_key()
    record = KeyRecord(id=key_id, kind=kind, label=label, hash=key_hash(key), created_at=context.stamp().at)
    return record, IssuedKey(**dict(view(record)), key=key)


def view(record: KeyRecord) -> KeyView:
    return KeyView(id=record.id, kind=record.kind, label=record.label, created_at=record.created_at)


def shown_again(context: Context, record: KeyRecord) -> str | None:
    """The key itself, if this caller is the one who issued it."""
    key = derived_key(context.caller.key, record.id)
    return key if key_hash(key) == record.hash else None


def issue_key(context: Context, wanted: NewKey) -> IssuedKey:
    record, issued = mint(context, wanted.kind, wanted.label)
    context.change_club(lambda club: club.but(keys=_adding(club.keys, record)))
    return issued


def issue_scorer_key(context: Context, evening_id: str, wanted: NewScorerKey) -> IssuedKey:
    record, issued = mint(context, "scorer", wanted.label)
    context.change_evening(evening_id, lambda evening: evening.but(keys=_adding(evening.keys, record)))
    return issued


def replace_organiser_keys(context: Context) -> IssuedKey:
    record, issued = mint(context, "organiser", "Organiser")
    context.change_club(
        lambda club: club.but(keys=[*(k for k in club.keys if k.kind != "organiser"), record])
    )
    return issued


def revoke_key(context: Context, key_id: str) -> KeyView:
    def revoke(club: Club) -> Club:
        kept = [record for record in club.keys if record.id != key_id]
        if not any(record.kind == "organiser" for record in kept):
            raise Conflict("This is the club's last organiser key. Make another one first.")
        return club.but(keys=kept)

    revoked = _find(context.club.keys, key_id)
    context.change_club(revoke)
    return revoked


def revoke_scorer_key(context: Context, evening_id: str, key_id: str) -> KeyView:
    revoked = _find(context.evening(evening_id).keys, key_id)
    context.change_evening(evening_id, lambda old: old.but(keys=[k for k in old.keys if k.id != key_id]))
    return revoked


def _find(records: list[KeyRecord], key_id: str) -> KeyView:
    for record in records:
        if record.id == key_id:
            return view(record)
    raise NotFound("There is no such key. It may have been revoked already.", "key")


def _adding(records: list[KeyRecord], record: KeyRecord) -> list[KeyRecord]:
    if record in records:
        return records
    if len(records) >= MAX_KEYS:
        raise Impossible(f"There can be at most {MAX_KEYS} keys. Revoke one first.")
    return [*records, record]
