"""Issue, list and revoke keys. A request that is sent twice makes one key."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import Field

from chalicelib.club.keys import (
    MAX_KEYS,
    MAX_PERSONAL_KEYS,
    MAX_STORED_KEYS,
    KeyKind,
    KeyRecord,
    Maker,
    derived_key,
    evening_prefix,
    key_hash,
    prefix_for,
    without_person,
)
from chalicelib.core.errors import Conflict, Forbidden, Impossible, NotFound
from chalicelib.core.model import Id, Model
from chalicelib.core.names import Name, check_visible
from chalicelib.service.access.links import (
    KeyFacts,
    KeyView,
    Link,
    ending_with,
    facts,
    live_links,
    made_by,
    personal_keys,
    personal_records,
    records_for,
    save_personal_keys,
    view,
)
from chalicelib.service.acts import act, announce_each
from chalicelib.service.context import Context
from chalicelib.service.facts import KeysRevoked, PlayersDeleted, PlayersLeft
from chalicelib.service.responses import Listing, Paging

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
            owner=self.kind == "organiser" and caller.key_id is None,
        )


class NewScorerKey(Model):
    kind: Literal["scorer", "host", "viewer"] = "scorer"
    label: Name = Field("Scorekeepers", description="A host key's is Hostess, unless one is given.")


class NewKey(Model):
    kind: Literal["organiser", "viewer", "member"]
    label: Name = "Shared link"
    player: Id | None = Field(None, description="Makes a member key act as her alone.")


class IssuedKey(KeyFacts):
    key: str = Field(repr=False, description="An organiser key is shown here only.")


class RevokedKey(KeyFacts):
    links: list[Link] = Field([], description="The keys that were made with it.")
    revoked_links: list[str] = Field([], description="The ids of those that were revoked with it.")


class KeyList(Listing):
    keys: list[KeyView]


def list_keys(records: list[KeyRecord], paging: Paging) -> KeyList:
    keys, following = paging.of({record.id: view(record) for record in records})
    return KeyList(keys=keys, next=following)


def mint_organiser_key(context: Context, label: str, request_id: str | None) -> tuple[KeyRecord, IssuedKey]:
    """For a club that is not stored yet. The same caller and `request_id` give the same key."""
    order = Order.of(context, "organiser", label, request_id)
    record = order.record(context, salt="00" * SALT_BYTES)
    return record, _issued(order, [record])


@act
def issue_key(context: Context, wanted: NewKey, request_id: str | None = None) -> IssuedKey:
    order = Order.of(context, wanted.kind, wanted.label, request_id)
    if wanted.player is not None:
        return _issue_personal_key(context, replace(order, player=wanted.player), wanted.player)
    return issue_club_key(context, order)


def issue_club_key(context: Context, order: Order) -> IssuedKey:
    records = _filling(context, order, context.club.keys)
    context.save_club(context.club.but(keys=records))
    return _issued(order, records)


def _issue_personal_key(context: Context, order: Order, player: str) -> IssuedKey:
    if order.kind != "member":
        raise Impossible("Only a member key can be one player's own.", "player")
    context.real_person(player)
    records = personal_keys(context, player)
    if len(records) >= MAX_PERSONAL_KEYS and not order.filled_in(records):
        name = context.roster.name(player)
        raise Impossible(f"{name} has {MAX_PERSONAL_KEYS} links already. Revoke one first.", "player")
    records = _filling(context, order, records)
    save_personal_keys(context, player, records)
    context.unit.require(context.roster_ref)  # or the key could outlive her erasure
    return _issued(order, records)


@act
def issue_scorer_key(
    context: Context, evening_id: str, wanted: NewScorerKey, request_id: str | None = None
) -> IssuedKey:
    if context.caller.role == "host" and wanted.kind == "host":
        raise Forbidden("Only an organiser can make a host key.", "kind")
    label = wanted.label
    if wanted.kind == "host" and "label" not in wanted.model_fields_set:
        label = "Hostess"
    order = replace(Order.of(context, wanted.kind, label, request_id), evening=evening_id)
    evening = context.evening(evening_id)
    if context.caller.is_personal and evening.is_planned:  # she could give the date up, and keep the link
        raise Conflict("Start the night first. Then you can make a link for its scorekeepers.")
    records = _filling(context, order, evening.live_keys(context.now()))
    context.save_evening(evening_id, evening.but(keys=records))
    return _issued(order, records)


@act
def replace_organiser_keys(context: Context, request_id: str | None = None) -> IssuedKey:
    order = Order.of(context, "organiser", "Organiser", request_id)
    club = context.club
    if not order.filled_in(club.keys):
        others = [record for record in club.keys if record.kind != "organiser"]
        context.save_club(club.but(keys=[*others, order.record(context)]))
    return _issued(order, context.club.keys)


@act
def revoke_key(context: Context, key_id: str, with_links: bool = True) -> RevokedKey:
    """Organiser keys that were made with it stay in any case: each is another person's."""
    record = _find(records_for(context, key_id), key_id)
    ending = ending_with(context, record)
    hers = made_by(live_links(context, with_deleted=True), ending) if record.kind == "organiser" else []
    going = [link for link in hers if with_links and link.kind != "organiser"]
    ids = sorted({key_id, *(link.id for link in going)})
    kept = _without(without_person(context.club.keys, ending), ids)
    if not any(each.kind == "organiser" for each in kept):
        raise Conflict("This is the club's last organiser key. Make another one first.")
    context.save_club(context.club.but(keys=kept))
    holders: defaultdict[tuple[str | None, str | None], list[str]] = defaultdict(list)
    for link in [Link(**dict(facts(record))), *going]:
        holders[link.evening, link.player].append(link.id)
    revoked = [
        KeysRevoked(evening=evening, player=player, ids=ids) for (evening, player), ids in holders.items()
    ]
    announce_each(context, revoked)
    return RevokedKey(**dict(facts(record)), links=hers, revoked_links=[link.id for link in going])


def evening_records(context: Context, evening_id: str) -> list[KeyRecord]:
    """Those that the caller may see and revoke: for a hostess, all but a hostess's."""
    records = context.evening(evening_id).live_keys(context.now())
    if context.caller.role == "organiser":
        return records
    return [record for record in records if record.kind != "host"]


@act
def revoke_scorer_key(context: Context, evening_id: str, key_id: str) -> KeyView:
    record = _find(evening_records(context, evening_id), key_id)
    context.announce(KeysRevoked(evening=evening_id, ids=[key_id]))
    return view(record)


@act
def revoke_all_of_kind(context: Context, evening_id: str, kind: KeyKind) -> None:
    ids = [record.id for record in evening_records(context, evening_id) if record.kind == kind]
    context.announce(KeysRevoked(evening=evening_id, ids=ids))


def remove_revoked_keys(context: Context, fact: KeysRevoked) -> None:
    """Also on a deleted evening, whose links would otherwise come back with it."""
    if fact.evening:
        evening = context.stored_evening(fact.evening)
        context.save_evening(fact.evening, evening.but(keys=_without(evening.keys, fact.ids)))
    if fact.player:
        save_personal_keys(context, fact.player, _without(personal_keys(context, fact.player), fact.ids))


def end_personal_keys(context: Context, fact: PlayersLeft | PlayersDeleted) -> None:
    theirs = [record for record in personal_records(context) if record.player in fact.players]
    announce_each(context, [KeysRevoked(player=record.player, ids=[record.id]) for record in theirs])


def _without(records: list[KeyRecord], ids: Collection[str]) -> list[KeyRecord]:
    return [record for record in records if record.id not in ids]


def _find(records: list[KeyRecord], key_id: str) -> KeyRecord:
    for record in records:
        if record.id == key_id:
            return record
    raise NotFound("There is no such key. It may have been revoked already.", "key")


def _filling(context: Context, order: Order, records: list[KeyRecord]) -> list[KeyRecord]:
    if order.filled_in(records):
        return records
    context.unit.require(context.club_ref)  # or a key could be made by someone who has just been revoked
    limit = MAX_STORED_KEYS if context.caller.role == "operator" else MAX_KEYS
    if len(records) >= limit:
        raise Impossible(f"There can be at most {MAX_KEYS} keys. Revoke one first.")
    return [*records, order.record(context)]


def _issued(order: Order, records: list[KeyRecord]) -> IssuedKey:
    record = order.filled_in(records)
    assert record is not None
    return IssuedKey(**dict(facts(record)), key=order.key(record.id))
