"""Ending a life of a club, beside writers that have not heard of it yet.

A writer who has seen the club open may rely on that for LEASE_SECONDS. One who took longer looks again
after her put, before she answers. So whoever shuts a club and waits that long has every acknowledged
write in front of her, and a write that is quick pays for no extra read.
"""

from typing import Any

from chalicelib.club.club import Club, DirectoryEntry
from chalicelib.store import kinds
from chalicelib.store.addresses import Life, Ref
from chalicelib.store.documents import Documents

LEASE_SECONDS = 0.5


def wait_for_writers(docs: Documents) -> None:
    docs.timer.sleep(LEASE_SECONDS)


def is_living(club: Club | None, life: Life) -> bool:
    return club is not None and club.life_tag == life.tag and club.state != "deleting"


def club_after_put(docs: Documents, life: Life, written: Ref[Any]) -> Club | None:
    """The club as a writer may rely on it. If its life has ended, what she wrote is taken away again."""
    ref = kinds.club(life.club)
    if docs.age(ref) >= LEASE_SECONDS:
        docs.forget(ref)
    club = docs.read(ref)
    if is_living(club, life):
        return club
    _discard(docs, life, written)
    return None


def register(docs: Documents, life: Life) -> None:
    """Only once the club's document has named this life, or a sweep could take one that has yet to begin."""

    def add(entry: DirectoryEntry | None) -> DirectoryEntry:
        return DirectoryEntry(lives=sorted({life.tag, *(entry.lives if entry else [])}))

    docs.afresh().update(kinds.directory().at(life.club), add)


def sweep(docs: Documents, club_id: str) -> None:
    """Delete all that belongs to lives that have ended. Safe to run again, and beside anything else."""
    docs, entry_ref = docs.afresh(), kinds.directory().at(club_id)
    # In this order: a life that was registered and is not the club's afterwards can never come back.
    entry = docs.read(entry_ref) or DirectoryEntry()
    club = docs.read(kinds.club(club_id))
    tags = {"", *entry.lives}
    if club:
        tags.add(club.life_tag)
    ended = {tag for tag in tags if not is_living(club, Life(club_id, tag))}
    wait_for_writers(docs)
    for tag in sorted(ended):
        _delete_life(docs, Life(club_id, tag))
    while club and club.state == "deleting" and club.life_tag in ended:
        if docs.delete_as_read(kinds.club(club_id)):
            break
        club = docs.read(kinds.club(club_id))
    _unregister(docs.afresh(), club_id, ended)


def _unregister(docs: Documents, club_id: str, ended: set[str]) -> None:
    def remove(entry: DirectoryEntry | None) -> DirectoryEntry:
        return DirectoryEntry(lives=sorted(set(entry.lives if entry else []) - ended))

    ref = kinds.directory().at(club_id)
    if not docs.update(ref, remove).lives and docs.read(kinds.club(club_id)) is None:
        docs.delete_as_read(ref)


def _delete_life(docs: Documents, life: Life) -> None:
    for kind in kinds.owned_by("life"):
        span = kind.all(life)
        for name in docs.names(span):
            _discard(docs, life, span.at(name))


def _discard(docs: Documents, life: Life, ref: Ref[Any]) -> None:
    # An evening goes after its parts, since only it says where they are.
    if ref.kind is kinds.EVENING:
        for kind in kinds.owned_by("evening"):
            docs.delete_all(kind.all(life, ref.name))
    docs.delete(ref)
