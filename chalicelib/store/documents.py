"""Typed documents on a store, and the read-change-put loop behind every write."""

import random
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar, cast

from chalicelib.core.errors import Unavailable
from chalicelib.core.model import Model
from chalicelib.store.formats import check_format, decode, encode
from chalicelib.store.layout import LAST, Ref, Span
from chalicelib.store.protocol import Item, Key, Outdated, Store

T = TypeVar("T", bound=Model)
DEADLINE_SECONDS = 10.0
# Writers in one process queue up instead of colliding. Between processes the revision decides.
_TURNS = [threading.RLock() for _ in range(64)]


class Documents:
    """Remembers what it has read, so it lives for one request. `afresh` forgets."""

    def __init__(self, store: Store, deadline: float = DEADLINE_SECONDS) -> None:
        self.store = store
        self._deadline = deadline
        self._items: dict[Key, Item | None] = {}
        self._decoded: dict[str, Model] = {}

    def afresh(self) -> "Documents":
        return Documents(self.store, self._deadline)

    def fetch(self, *refs: Ref[Any]) -> None:
        """Read ahead in one call."""
        if keys := list(dict.fromkeys(ref.key for ref in refs if ref.key not in self._items)):
            found = self.store.get_many(keys)
            self._items |= {key: found.get(key) for key in keys}

    def read(self, ref: Ref[T]) -> T | None:
        item = self._item(ref.key)
        if item is None:
            return None
        if item.revision not in self._decoded:
            self._decoded[item.revision] = decode(item, ref.model)
        return cast(T, self._decoded[item.revision])

    def revision(self, ref: Ref[T]) -> str | None:
        item = self._item(ref.key)
        if item is None:
            return None
        check_format(item)
        return item.revision

    def each(self, span: Span[T], after: str | None = None, limit: int | None = None) -> dict[str, T]:
        first = span.first if after is None else after + " "
        items = self.store.query(span.pk, span.prefix + first, span.prefix + span.last + LAST, limit)
        return {item.key.sk.removeprefix(span.prefix): decode(item, span.model) for item in items}

    def names(self, span: Span[T]) -> list[str]:
        """What is there, even if it can no longer be decoded."""
        items = self.store.query(span.pk, span.prefix + span.first, span.prefix + span.last + LAST)
        return [item.key.sk.removeprefix(span.prefix) for item in items]

    def put(self, ref: Ref[T], document: T, replaces: str | None) -> None:
        item = encode(ref.key, document)
        self.store.put(item, replaces)
        self._items[ref.key] = item
        self._decoded[item.revision] = document

    def delete(self, ref: Ref[T]) -> None:
        self.store.delete(ref.key)
        self._items[ref.key] = None

    def delete_all(self, span: Span[T]) -> None:
        for name in self.names(span):
            self.delete(span.at(name))

    def update(self, ref: Ref[T], change: Callable[[T | None], T]) -> T:
        """Apply `change` until its answer is stored over the very document that it was given."""
        give_up = time.monotonic() + self._deadline
        turn, pause = _TURNS[hash(ref.key) % len(_TURNS)], 0.05
        while turn.acquire(timeout=max(give_up - time.monotonic(), 0)):
            try:
                # Twice, since what was read ahead has often been replaced while this writer queued.
                stored = self._attempt(ref, change) or self._attempt(ref, change)
            finally:
                turn.release()
            if stored is not None:
                return stored
            if time.monotonic() + pause > give_up:
                break
            time.sleep(random.uniform(0, pause))
            pause = min(2 * pause, 1.0)
        raise Unavailable("Too many people are saving at once. Please try again.")

    def _attempt(self, ref: Ref[T], change: Callable[[T | None], T]) -> T | None:
        old = self.read(ref)
        new = change(old)
        try:
            if new != old:
                self.put(ref, new, self.revision(ref))
        except Outdated:
            del self._items[ref.key]
            return None
        return new

    def _item(self, key: Key) -> Item | None:
        if key not in self._items:
            self._items[key] = self.store.get(key)
        return self._items[key]
