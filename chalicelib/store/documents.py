"""Typed documents on a store. Facts are written through a unit of work, which is built on this."""

import time
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from chalicelib.core.model import Model
from chalicelib.store.addresses import Ref, Span
from chalicelib.store.formats import check_format, decode, encode
from chalicelib.store.protocol import Item, Key, Store

T = TypeVar("T", bound=Model)


class Timer(Protocol):
    def monotonic(self) -> float: ...

    def sleep(self, seconds: float, /) -> None: ...


class Documents:
    """Remembers each document that it has read, so it lives for one request. `afresh` forgets."""

    def __init__(self, store: Store, timer: Timer = time) -> None:
        self.store = store
        self.timer = timer
        self._items: dict[Key, Item | None] = {}
        self._asked_at: dict[Key, float] = {}
        self._decoded: dict[str, Model] = {}
        self._last_listed: dict[str, Model] = {}  # only the last: a whole club would not fit in memory

    def afresh(self) -> "Documents":
        return Documents(self.store, self.timer)

    def snapshot(self) -> "Snapshot":
        return Snapshot(self.store, self.timer)

    def forget_all(self) -> None:
        self._items.clear()

    def forget_older(self, seconds: float, *refs: Ref[Any]) -> None:
        """Those that the store was last asked for at least that long ago."""
        for ref in refs:
            if ref.key in self._items and self.timer.monotonic() - self._asked_at[ref.key] >= seconds:
                self.forget(ref)

    def forget(self, ref: Ref[Any]) -> None:
        if item := self._items.pop(ref.key, None):
            self._decoded.pop(item.revision, None)

    def fetch(self, *refs: Ref[Any]) -> None:
        """Read ahead in one call."""
        if keys := list(dict.fromkeys(ref.key for ref in refs if ref.key not in self._items)):
            self._asked_at.update(dict.fromkeys(keys, self.timer.monotonic()))
            found = self.store.get_many(keys)
            self._items.update({key: found.get(key) for key in keys})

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
        items, known = self._query(span, limit), self._last_listed
        listed = {item.revision: known.get(item.revision) or decode(item, span.kind) for item in items}
        self._last_listed = listed
        return {Ref(item.key, span.kind).name: cast(T, listed[item.revision]) for item in items}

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
        """At once, and by itself: for derived documents and for jobs."""
        item = encode(ref, document)
        self.store.put(item, replaces)
        self._items[ref.key] = item
        self._asked_at.setdefault(ref.key, self.timer.monotonic())
        self._decoded[item.revision] = document

    def delete_all(self, span: Span[T]) -> None:
        refs = [span.at(name) for name in self.names(span)]
        self.store.delete_many([ref.key for ref in refs])
        for ref in refs:
            self.forget(ref)

    def _query(self, span: Span[T], limit: int | None = None) -> list[Item]:
        return self.store.query(span.pk, *span.sort_keys, limit)

    def _item(self, key: Key) -> Item | None:
        if key not in self._items:
            self._asked_at[key] = self.timer.monotonic()
            self._items[key] = self.store.get(key)
        return self._items[key]


class Snapshot(Documents):
    """Remembers its queries too, so that every part of one answer is made of the same versions."""

    @cached_property
    def _answers(self) -> dict[str, list["_Answer"]]:
        return defaultdict(list)

    def forget_all(self) -> None:
        super().forget_all()
        self._answers.clear()

    def fetch(self, *refs: Ref[Any]) -> None:
        for ref in refs:
            self._keep_absent(ref.key)
        super().fetch(*refs)

    def _item(self, key: Key) -> Item | None:
        self._keep_absent(key)
        return super()._item(key)

    def _keep_absent(self, key: Key) -> None:
        """What a query did not find stays absent, so a write that was decided without it clashes."""
        if key in self._items:
            return
        for answer in self._answers.get(key.pk, []):
            if answer.first <= key.sk <= answer.last and key not in answer.items:
                self._items[key] = None
                self._asked_at[key] = answer.asked_at

    def _query(self, span: Span[T], limit: int | None = None) -> list[Item]:
        first, last = span.sort_keys
        for answer in self._answers[span.pk]:
            if answer.first <= first and last <= answer.last:
                return [item for item in answer.items.values() if first <= item.key.sk <= last][:limit]
        asked_at = self.timer.monotonic()
        items = super()._query(span, limit)
        if limit is None or len(items) < limit:
            self._answers[span.pk].append(_Answer(first, last, {item.key: item for item in items}, asked_at))
        return items


class _Answer(NamedTuple):
    """All that there was between two sort keys."""

    first: str
    last: str
    items: dict[Key, Item]
    asked_at: float
