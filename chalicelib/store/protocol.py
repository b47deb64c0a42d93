"""What a store must do."""

import secrets
from collections.abc import Callable, Collection, Sequence
from typing import Any, Literal, NamedTuple, Protocol

MAX_WRITES = 100  # in one of DynamoDB's transactions; SQLite obeys it too, so that both behave alike


class Key(NamedTuple):
    pk: str
    sk: str


class Item(NamedTuple):
    key: Key
    revision: str
    format: int
    body: bytes


class Write(NamedTuple):
    """One part of a transaction. It holds only while the stored revision is `expected`; None is absent."""

    action: Literal["put", "delete", "check"]
    key: Key
    expected: str | None
    item: Item | None = None

    def may_follow(self, stored: str | None) -> bool:
        """Also when it is sent again, and finds its own outcome."""
        if self.item:
            return stored in (self.expected, self.item.revision)
        if self.action == "delete":
            return self.expected is None or stored in (self.expected, None)
        return stored == self.expected


class Outdated(Exception):
    """Someone else wrote the item after it was read."""


class Store(Protocol):
    """Reads are strongly consistent. A call that cannot be served raises Unavailable."""

    def get(self, key: Key) -> Item | None: ...

    def get_many(self, keys: Sequence[Key]) -> dict[Key, Item]: ...

    def query(
        self, pk: str, first: str, last: str, limit: int | None = None, backwards: bool = False
    ) -> list[Item]:
        """In key order, both ends included. `backwards` starts at `last` and descends."""

    def put(self, item: Item, replaces: str | None) -> None:
        """Durable on return. Raises Outdated unless the stored revision is `replaces` or the item's own."""

    def delete(self, key: Key, revision: str | None = None) -> None:
        """Given a revision, raises Outdated if the item is there with another. An absent item is fine."""

    def transact(self, writes: Sequence[Write]) -> None:
        """All or none, each on another item. Raises Outdated as a put or a delete does."""

    def delete_many(self, keys: Sequence[Key]) -> None:
        """Whatever their revisions, and not all at once."""

    def scrub(self, club_id: str, change: Callable[[Any], Any]) -> None:
        """Changes each of the club's documents in the safety copies that the store has made of itself."""

    def note_ended_keys(self, club_id: str, ids: Collection[str]) -> None:
        """Beside the club's daily backups, if the store has any."""

    def ended_keys(self, club_id: str) -> set[str]: ...


def new_revision() -> str:
    # Never a counter: one would start again after a delete, and match a reader from before it.
    return secrets.token_hex(8)
