"""Typed documents on a store, and the read-change-put loop behind every write."""

import random
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from chalicelib.core.errors import Unavailable
from chalicelib.core.model import Model
from chalicelib.store.addresses import Ref, Span
from chalicelib.store.formats import check_format, decode, encode
from chalicelib.store.protocol import Item, Key, Outdated, Store

T = TypeVar("T", bound=Model)
DEADLINE_SECONDS = 10.0
# Writers in one process queue up instead of colliding. Between processes the revision decides.
_TURNS = [threading.RLock() for _ in range(64)]


class Timer(Protocol):
    def monotonic(self) -> float: ...

    def sleep(self, seconds: float, /) -> None: ...


class Documents:
    """Remembers each document that it has read, so it lives for one request. `afresh` forgets."""

    def __init__(self, store: Store, deadline: float = DEADLINE_SECONDS, timer: Timer = time) -> None:
        self.store = store
        self.timer = timer
        self._deadline = deadline
        self._items: dict[Key, Item | None] = {}
        self._asked_at: dict[Key, float] = {}
        self._decoded: dict[str, Model] = {}

    def afresh(self) -> "Documents":
        return Documents(self.store, self._deadline, self.timer)

    def snapshot(self) -> "Snapshot":
        return Snapshot(self.store, self._deadline, self.timer)

    def forget(self, ref: Ref[Any]) -> None:
        if item := self._items.pop(ref.key, None):
            self._decoded.pop(item.revision, None)

    def has_read(self, ref: Ref[Any]) -> bool:
        return ref.key in self._asked_at

    def age(self, ref: Ref[Any]) -> float:
        """Seconds since the store was last asked for it."""
        return self.timer.monotonic() - self._asked_at[ref.key]

    def fetch(self, *refs: Ref[Any]) -> None:
        """Read ahead in one call."""
        if keys := list(dict.fromkeys(ref.key for ref in refs if ref.key not in self._items)):
            self._asked_at |= dict.fromkeys(keys, self.timer.monotonic())
            found = self.store.get_many(keys)
            self._items |= {key: found.get(key) for key in keys}

    def read(self, ref: Ref[T]) -> T | None:
        item = self._item(ref.key)
        if item is None:
            return None
        if item.revision not in self._decoded:
            self._decoded[item.revision] = decode(item, ref.kind)
        return cast(T, self._decoded[item.revision])

    def revision(self, ref: Ref[T]) -> str | None:
        item = self._item(ref.key)
        if item is None:
            return None
        check_format(item)
        return item.revision

    def each(self, span: Span[T], after: str | None = None, limit: int | None = None) -> dict[str, T]:
        if after is not None:
            span = span.between(after + " ", span.last)
        return {Ref(item.key, span.kind).name: decode(item, span.kind) for item in self._query(span, limit)}

    def revisions(self, span: Span[T]) -> list[str]:
        """Without decoding anything."""
        return [item.revision for item in self._query(span)]

    def walk(self, span: Span[T], page: int, backwards: bool = False) -> Iterator[T]:
        """Reads a page at a time, and only as far as the caller goes."""
        first, last = span.sort_keys
        passed = None
        while True:
            items = self.store.query(span.pk, first, last, page + 1, backwards)
            yield from (decode(item, span.kind) for item in items if item.key != passed)
            if len(items) <= page:
                return
            passed = items[-1].key
            first, last = (first, passed.sk) if backwards else (passed.sk, last)

    def names(self, span: Span[T]) -> list[str]:
        """What is there, even if it can no longer be decoded."""
        return [Ref(item.key, span.kind).name for item in self._query(span)]

    def put(self, ref: Ref[T], document: T, replaces: str | None) -> None:
        item = encode(ref, document)
        self.store.put(item, replaces)
        self._items[ref.key] = item
        self._decoded[item.revision] = document

    def delete(self, ref: Ref[T]) -> None:
        self.store.delete(ref.key)
        self._items[ref.key] = None

    def delete_as_read(self, ref: Ref[T]) -> bool:
        """False if someone has written it since."""
        try:
            if revision := self.revision(ref):
                self.store.delete(ref.key, revision)
        except Outdated:
            return False
        finally:
            self.forget(ref)
        return True

    def delete_all(self, span: Span[T]) -> None:
        for name in self.names(span):
            self.delete(span.at(name))

    def update(self, ref: Ref[T], change: Callable[[T | None], T]) -> T:
        """Apply `change` until its answer is stored over the very document that it was given."""
        give_up = self.timer.monotonic() + self._deadline
        turn, pause = _TURNS[hash(ref.key) % len(_TURNS)], 0.05
        while turn.acquire(timeout=max(give_up - self.timer.monotonic(), 0)):
            try:
                # Twice, since what was read ahead has often been replaced while this writer queued.
                stored = self._attempt(ref, change) or self._attempt(ref, change)
            finally:
                turn.release()
            if stored is not None:
                return stored
            if self.timer.monotonic() + pause > give_up:
                break
            self.timer.sleep(random.uniform(0, pause))
            pause = min(2 * pause, 1.0)
        raise Unavailable("Too many people are saving at once. Please try again.")

    def _attempt(self, ref: Ref[T], change: Callable[[T | None], T]) -> T | None:
        old = self.read(ref)
        new = change(old)
        try:
            if new != old:
                self.put(ref, new, self.revision(ref))
        except Outdated:
            self.forget(ref)
            return None
        return new

    def _query(self, span: Span[T], limit: int | None = None) -> list[Item]:
        return self.store.query(span.pk, *span.sort_keys, limit)

    def _item(self, key: Key) -> Item | None:
        if key not in self._items:
            self._asked_at[key] = self.timer.monotonic()
            self._items[key] = self.store.get(key)
        return self._items[key]


class Snapshot(Documents):
    """Remembers its queries too, so that every part of one answer is made of the same versions.

    It is for whoever only looks. A writer's second look at a span must be a new one.
    """

    @cached_property
    def _answers(self) -> dict[str, list["_Answer"]]:
        return defaultdict(list)

    def _query(self, span: Span[T], limit: int | None = None) -> list[Item]:
        first, last = span.sort_keys
        for answer in self._answers[span.pk]:
            if answer.first <= first and last <= answer.last:
                return [item for item in answer.items if first <= item.key.sk <= last][:limit]
        items = super()._query(span, limit)
        if limit is None or len(items) < limit:
            self._answers[span.pk].append(_Answer(first, last, items))
        return items


class _Answer(NamedTuple):
    """All that there was between two sort keys."""

    first: str
    last: str
    items: list[Item]
