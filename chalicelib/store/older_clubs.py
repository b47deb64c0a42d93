"""Reading a whole club of an older format from a store, for its upgrade."""

from chalicelib.store import kinds, upgrades
from chalicelib.store.addresses import Generation, Json, Ref
from chalicelib.store.formats import Damaged, content_of
from chalicelib.store.generations import facts_of, parts_of
from chalicelib.store.protocol import Item, Store

_FORMER_KINDS = {"paid": "paid", "paid-out": "paid_out"}  # by sort key, their names in a backup


def stored_club(store: Store, club_id: str) -> Item:
    item = store.get(kinds.club(club_id).key)
    assert item is not None
    return item


def read_whole(store: Store, generation: Generation, club: Json) -> Json:
    """In the shape of a backup, upgraded. `club` is its own document as it was stored."""
    content: Json = {"club": club, "evenings": {}}
    for item in facts_of(store, generation):
        if kinds.kind_at(item.key) is kinds.EVENING:
            parts = {"evening": content_of(item)}
            for part in parts_of(store, generation, item.key):
                _file(parts, part)
            content["evenings"][Ref(item.key, kinds.EVENING).name] = parts
        else:
            _file(content, item)
    try:
        return upgrades.upgraded(content, stored_format=2)
    except (ValueError, TypeError, AttributeError, LookupError) as error:
        raise Damaged(kinds.club(generation.club).key) from error


def _file(content: Json, item: Item) -> None:
    kind = kinds.kind_at(item.key)
    if item.key.sk in _FORMER_KINDS:
        content[_FORMER_KINDS[item.key.sk]] = content_of(item)
    if kind is None or not kind.backed_up:
        return
    if kind.many:
        content.setdefault(kind.name, {})[Ref(item.key, kind).name] = content_of(item)
    else:
        content[kind.name] = content_of(item)
