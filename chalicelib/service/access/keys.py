"""Issue, list and revoke keys."""

from collections.abc import Collection
from typing import Literal

from pydantic import Field

from chalicelib.club.club import Club
from chalicelib.club.keys import MAX_KEYS, MAX_STORED_KEYS, KeyKind, KeyRecord
from chalicelib.core.errors import Conflict, Impossible, NotFound
from chalicelib.core.model import Model
from chalicelib.core.names import Name
from chalicelib.service.access.links import KeyFacts, KeyView, Link, facts, live_links, made_by, view
from chalicelib.service.access.links import shown_again as shown_again
from chalicelib.service.access.minting import SALT_BYTES, Order
from chalicelib.service.access.minting import new_key as new_key
from chalicelib.service.context import Context
from chalicelib.service.responses import Listing, Paging


class NewScorerKey(Model):
    label: Name = "Scorekeepers"


class NewKey(Model):
    kind: Literal["organiser", "viewer"]
    label: Name = "Shared link"


class IssuedKey(KeyFacts):
    key: str = Field(repr=False, description="An organiser key is shown here only.")


class RevokedKey(KeyFacts):
    links: list[Link] = Field([], description="The keys that were made with it.")
    revoked_links: list[str] = Field([], description="The ids of those that were revoked with it.")


class KeyList(Listing):
    keys: list[KeyView]


def list_keys(context: Context, records: list[KeyRecord], paging: Paging) -> KeyList:
    keys, following = paging.of({record.id: view(context, record) for record in records})
    return KeyList(keys=keys, next=following)


def mint(
    context: Context, kind: KeyKind, label: str, request_id: str | None = None
) -> tuple[KeyRecord, IssuedKey]:
    """A key that is not stored yet. The same caller and `request_id` give the same key."""
    order = Order.of(context, kind, label, request_id)
    record = order.record(context, salt="00" * SALT_BYTES)
    return record, _issued(context, order, [record])


def issue_key(context: Context, wanted: NewKey, request_id: str | None = None) -> IssuedKey:
    order = Order.of(context, wanted.kind, wanted.label, request_id)
    club = context.change_club(lambda club: club.but(keys=_filling(context, order, club.keys)))
    return _issued(context, order, club.keys)


def was_issued(context: Context, wanted: NewKey, request_id: str) -> bool:
    order = Order.of(context, wanted.kind, wanted.label, request_id)
    return order.filled_in(context.club.keys) is not None


def issue_scorer_key(
    context: Context, evening_id: str, wanted: NewScorerKey, request_id: str | None = None
) -> IssuedKey:
    order = Order.of(context, "scorer", wanted.label, request_id)
    evening = context.change_evening(evening_id, lambda old: old.but(keys=_filling(context, order, old.keys)))
    return _issued(context, order, evening.keys)


def replace_organiser_keys(context: Context, request_id: str | None = None) -> IssuedKey:
    def replace(club: Club) -> Club:
        if order.filled_in(club.keys):
            return club
        others = [record for record in club.keys if record.kind != "organiser"]
        return club.but(keys=[*others, order.record(context)])

    order = Order.of(context, "organiser", "Organiser", request_id)
    return _issued(context, order, context.change_club(replace).keys)


def revoke_key(context: Context, key_id: str, with_links: bool = False) -> RevokedKey:
    """Organiser keys that she made stay in any case: each is another person's."""
    record = _find(context.club.keys, key_id)
    hers = made_by(live_links(context), key_id) if record.kind == "organiser" else []
    going = [link for link in hers if with_links and link.kind != "organiser"]
    ids = {key_id, *(link.id for link in going)}
    _club_without(context.club, ids)
    # Her own key goes last, so that a request that was cut short can be sent again.
    for evening_id in {link.evening for link in going if link.evening}:
        revoke_scorer_keys(context, evening_id, ids)
    context.change_club(lambda club: _club_without(club, ids))
    return RevokedKey(**dict(facts(context, record)), links=hers, revoked_links=[link.id for link in going])


def revoke_scorer_key(context: Context, evening_id: str, key_id: str) -> KeyView:
    record = _find(context.evening(evening_id).keys, key_id)
    revoke_scorer_keys(context, evening_id, [key_id])
    return view(context, record)


def revoke_scorer_keys(context: Context, evening_id: str, ids: Collection[str]) -> None:
    context.change_evening(evening_id, lambda old: old.but(keys=[k for k in old.keys if k.id not in ids]))


def _club_without(club: Club, ids: Collection[str]) -> Club:
    kept = [record for record in club.keys if record.id not in ids]
    if not any(record.kind == "organiser" for record in kept):
        raise Conflict("This is the club's last organiser key. Make another one first.")
    return club.but(keys=kept)


def _find(records: list[KeyRecord], key_id: str) -> KeyRecord:
    for record in records:
        if record.id == key_id:
            return record
    raise NotFound("There is no such key. It may have been revoked already.", "key")


def _filling(context: Context, order: Order, records: list[KeyRecord]) -> list[KeyRecord]:
    if order.filled_in(records):
        return records
    limit = MAX_STORED_KEYS if context.caller.role == "operator" else MAX_KEYS
    if len(records) >= limit:
        raise Impossible(f"There can be at most {MAX_KEYS} keys. Revoke one first.")
    return [*records, order.record(context)]


def _issued(context: Context, order: Order, records: list[KeyRecord]) -> IssuedKey:
    record = order.filled_in(records)
    assert record is not None
    return IssuedKey(**dict(facts(context, record)), key=order.key(record.id))
