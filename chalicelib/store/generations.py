"""Ending a generation of a club, beside writers that have not heard of it yet.

A writer may rely on what it has read for LEASE_SECONDS. One that took longer looks again after its write,
before it answers. So whoever shuts a club, or marks a player or an evening as going, and then waits that
long, sees every acknowledged write. A quick write pays for no extra read, and no clock is shared.
"""

from collections.abc import Iterator, Sequence

from chalicelib.club.club import Club
from chalicelib.store import kinds
from chalicelib.store.addresses import DERIVED, FACT, LAST, Generation, Ref
from chalicelib.store.documents import Documents
from chalicelib.store.protocol import MAX_WRITES, Item, Key, Store

LEASE_SECONDS = 0.5


def wait_for_writers(docs: Documents) -> None:
    docs.timer.sleep(LEASE_SECONDS)


def is_current(club: Club | None, generation: Generation) -> bool:
    return club is not None and club.generation == generation.tag


def club_after_write(docs: Documents, generation: Generation, written: Sequence[Key]) -> Club | None:
    """The club as a writer may rely on it. If the generation has ended, what was written is deleted."""
    ref = kinds.club(generation.club)
    docs.forget_older(LEASE_SECONDS, ref)
    club = docs.read(ref)
    if is_current(club, generation):
        return club
    for key in written:
        delete_with_parts(docs.store, generation, key)
    return None


def sweep(store: Store, generation: Generation) -> Iterator[None]:
    """Deletes a generation that has ended, a step at a time. It decodes nothing, so any format will do."""
    for item in facts_of(store, generation):
        if kinds.kind_at(item.key) is kinds.EVENING:
            delete_with_parts(store, generation, item.key)
            yield
    for items in (facts_of(store, generation), _partition(store, DERIVED + generation.name)):
        for start in range(0, len(items), MAX_WRITES):
            store.delete_many([item.key for item in items[start : start + MAX_WRITES]])
            yield


def facts_of(store: Store, generation: Generation) -> list[Item]:
    """Without its evenings' parts. In format 1 the club's own document lay among them."""
    items = _partition(store, FACT + generation.name)
    return [item for item in items if item.key != kinds.club(generation.club).key]


def parts_of(store: Store, generation: Generation, evening: Key) -> list[Item]:
    return _partition(store, kinds.ROUND.all(generation, Ref(evening, kinds.EVENING).name).pk)


def delete_with_parts(store: Store, generation: Generation, key: Key) -> None:
    # An evening goes after its parts, since only it says where they are.
    if kinds.kind_at(key) is kinds.EVENING:
        store.delete_many([part.key for part in parts_of(store, generation, key)])
    store.delete(key)


def _partition(store: Store, pk: str) -> list[Item]:
    return store.query(pk, " ", LAST)
