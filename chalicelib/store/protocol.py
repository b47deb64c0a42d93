"""The five things that a store must do."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Key(NamedTuple):
    pk: str
    sk: str


class Item(NamedTuple):
    key: Key
    revision: str
    format: int
    body: bytes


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


def new_revision() -> str:
    # Never a counter: one would start again after a delete, and match a reader from before it.
    return secrets.token_hex(8)
