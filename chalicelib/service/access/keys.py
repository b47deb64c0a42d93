"""Issue, list and revoke keys."""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from pydantic import Field

from chalicelib.club.club import Club
from chalicelib.club.evening import Evening
from chalicelib.club.keys import MAX_KEYS, MAX_PERSONAL_KEYS, MAX_STORED_KEYS, KeyKind, KeyRecord
from chalicelib.core.errors import Conflict, Forbidden, Impossible, NotFound
from chalicelib.core.model import Id, Model
from chalicelib.core.names import Name
from chalicelib.service.access.links import KeyFacts, KeyView, Link, facts, live_links, made_by, view
from chalicelib.service.access.links import shown_again as shown_again
from chalicelib.service.access.minting import SALT_BYTES, Order
from chalicelib.service.access.minting import new_key as new_key
from chalicelib.service.access.personal import change_personal_keys, records_for
from chalicelib.service.context import Context, existing_evening
from chalicelib.service.responses import Listing, Paging
from chalicelib.store import kinds


class NewScorerKey(Model):
    kind: Literal["scorer", "host"] = "scorer"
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
    if wanted.player is not None:
        return _issue_personal_key(context, order, wanted.player)
    return issue_club_key(context, order)


def issue_club_key(context: Context, order: Order) -> IssuedKey:
    club = context.change_club(lambda club: club.but(keys=_filling(context, order, club.keys)))
    return _issued(context, order, club.keys)


def _issue_personal_key(context: Context, order: Order, player: str) -> IssuedKey:
    if order.kind != "member":
        raise Impossible("Only a member key can be one player's own.", "player")
    context.roster.check_known([player], "player")
    name = context.roster.player(player).name
    hers = replace(order, player=player)

    def add(records: list[KeyRecord]) -> list[KeyRecord]:
        if len(records) >= MAX_PERSONAL_KEYS and not hers.filled_in(records):
            raise Impossible(f"{name} has {MAX_PERSONAL_KEYS} links already. Revoke one first.", "player")
        return _filling(context, hers, records)

    return _issued(context, hers, change_personal_keys(context, player, add))


def was_issued(context: Context, wanted: NewKey, request_id: str) -> bool:
    order = Order.of(context, wanted.kind, wanted.label, request_id)
    return order.filled_in(context.club.keys) is not None


def issue_scorer_key(
    context: Context, evening_id: str, wanted: NewScorerKey, request_id: str | None = None
) -> IssuedKey:
    if context.caller.role == "host" and wanted.kind == "host":
        raise Forbidden("Only an organiser can make a host key.", "kind")
    label = wanted.label
    if wanted.kind == "host" and "label" not in wanted.model_fields_set:
        label = "Hostess"
    order = replace(Order.of(context, wanted.kind, label, request_id), evening=evening_id)
    evening = context.change_evening(evening_id, lambda old: old.but(keys=_filling(context, order, old.keys)))
    return _issued(context, order, evening.keys)


def replace_organiser_keys(context: Context, request_id: str | None = None) -> IssuedKey:
    def with_hers_alone(club: Club) -> Club:
        if order.filled_in(club.keys):
            return club
        others = [record for record in club.keys if record.kind != "organiser"]
        return club.but(keys=[*others, order.record(context)])

    order = Order.of(context, "organiser", "Organiser", request_id)
    return _issued(context, order, context.change_club(with_hers_alone).keys)


def revoke_key(context: Context, key_id: str, with_links: bool = False) -> RevokedKey:
    """Organiser keys that she made stay in any case: each is another person's."""
    record = _find(records_for(context, key_id), key_id)
    hers = made_by(live_links(context, with_deleted=True), key_id) if record.kind == "organiser" else []
    going = [link for link in hers if with_links and link.kind != "organiser"]
    ids = {key_id, *(link.id for link in going)}
    _club_without(context.club, ids)
    # Her own key goes last, so that a request that was cut short can be sent again.
    for evening_id in {link.evening for link in going if link.evening}:
        revoke_scorer_keys(context, evening_id, ids)
    for player in {each.player for each in (facts(context, record), *going) if each.player}:
        change_personal_keys(context, player, lambda records: _without(records, ids))
    context.change_club(lambda club: _club_without(club, ids))
    return RevokedKey(**dict(facts(context, record)), links=hers, revoked_links=[link.id for link in going])


def evening_records(context: Context, evening_id: str) -> list[KeyRecord]:
    """Those that the caller may see and revoke: for a hostess, the scorers' only."""
    records = context.evening(evening_id).keys
    if context.caller.role == "organiser":
        return records
    return [record for record in records if record.kind == "scorer"]


def revoke_scorer_key(context: Context, evening_id: str, key_id: str) -> KeyView:
    record = _find(evening_records(context, evening_id), key_id)
    revoke_scorer_keys(context, evening_id, [key_id])
    return view(context, record)


def revoke_scorer_keys(context: Context, evening_id: str, ids: Collection[str]) -> None:
    """Also on a deleted evening, whose links would otherwise come back with it."""

    def revoke(stored: Evening | None) -> Evening:
        evening = stored or existing_evening(stored, evening_id)
        return evening.but(keys=_without(evening.keys, ids))

    context.change(kinds.evening(context.life, evening_id), revoke)


def _without(records: list[KeyRecord], ids: Collection[str]) -> list[KeyRecord]:
    return [record for record in records if record.id not in ids]


def _club_without(club: Club, ids: Collection[str]) -> Club:
    kept = _without(club.keys, ids)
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
