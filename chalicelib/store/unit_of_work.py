"""A unit of work: an act reads, decides and stages its writes, which are then stored together or not at all.

Each write holds only if its document is still as the act read it. One is a conditional put, and several
are a transaction. On a clash nothing is stored, and the act runs again on fresh documents.
"""

import random
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from chalicelib.core.errors import Unavailable
from chalicelib.core.model import Model
from chalicelib.store.addresses import Ref, Span
from chalicelib.store.documents import Documents, Snapshot
from chalicelib.store.formats import encode
from chalicelib.store.protocol import Item, Key, Outdated, Write

T = TypeVar("T", bound=Model)
R = TypeVar("R")

DEADLINE_SECONDS = 10.0
BUSY = "Too many people are saving at once. Please try again."
# A unit is full well before DynamoDB's 100 items and 4 MB, which leaves room for the step that fills it.
FULL_WRITES = 80
FULL_BYTES = 2_000_000

# Writers in one process queue up instead of colliding again. Between processes the revision decides.
_TURNS = [threading.RLock() for _ in range(64)]


class UnitOfWork(Snapshot):
    """Its reads, queries too, see what it has staged. It shares what `outside` has read."""

    def __init__(self, outside: Documents, act_id: str) -> None:
        super().__init__(outside.store, outside.timer)
        self._items = outside._items
        self._asked_at = outside._asked_at
        self._decoded = outside._decoded
        self.act_id = act_id  # random, and the same when the act runs again
        self.afterwards: list[Callable[[], object]] = []  # for whoever runs it, once it is committed
        self._required: set[Key] = set()
        self._staged: dict[Key, Item | None] = {}

    def stage(self, ref: Ref[T], document: T | None) -> None:
        """None deletes it."""
        self.revision(ref)
        item = None
        if document is not None:
            item = encode(ref, document)
            self._decoded[item.revision] = document
        self._staged[ref.key] = item

    def require(self, *refs: Ref[Any]) -> None:
        """The act also holds only if these, which it has only read, are unchanged."""
        self.fetch(*refs)
        self._required.update(ref.key for ref in refs)

    def roll_back(self) -> None:
        self._staged.clear()
        self._required.clear()
        self.afterwards.clear()
        self.forget_all()

    @property
    def is_full(self) -> bool:
        size = sum(len(item.body) for item in self._staged.values() if item)
        return len(self._required.union(self._staged)) >= FULL_WRITES or size >= FULL_BYTES

    def writes(self) -> list[Write]:
        writes = []
        for key, item in self._staged.items():
            if item:
                writes.append(Write("put", key, self._as_read(key), item))
            elif revision := self._as_read(key):
                writes.append(Write("delete", key, revision))
        if writes:
            unwritten = self._required.difference(self._staged)
            writes += [Write("check", key, self._as_read(key)) for key in unwritten]
        return writes

    def commit(self, writes: list[Write]) -> bool:
        """False on a clash, after which all that was read is forgotten."""
        began = self.timer.monotonic()
        first, *others = writes
        try:
            if others:
                self.store.transact(writes)
            elif first.item:
                self.store.put(first.item, first.expected)
            else:
                self.store.delete(first.key, first.expected)
        except Outdated:
            self.forget_all()
            return False
        self._items.update(self._staged)
        self._asked_at.update(dict.fromkeys(self._staged, began))
        return True

    def _as_read(self, key: Key) -> str | None:
        item = self._items[key]
        return item.revision if item else None

    def _item(self, key: Key) -> Item | None:
        if key in self._staged:
            return self._staged[key]
        return super()._item(key)

    def _query(self, span: Span[T], limit: int | None = None) -> list[Item]:
        """A document that was read before stays as it was read, since a decision may rest on it."""
        asked_at = self.timer.monotonic()
        found = super()._query(span, limit)
        for item in found:
            self._keep_absent(item.key)
            if item.key not in self._items:
                self._items[item.key] = item
                self._asked_at[item.key] = asked_at
        first, last = span.sort_keys
        keys = {item.key for item in found}
        keys.update(key for key in self._staged if key.pk == span.pk and first <= key.sk <= last)
        return list(filter(None, map(self._item, sorted(keys))))[:limit]


def atomically(docs: Documents, work: Callable[[UnitOfWork], R]) -> tuple[R, list[Write]]:
    """Runs `work` until it has been committed. Gives its answer, and what it wrote."""
    act_id = secrets.token_hex(16)
    give_up = docs.timer.monotonic() + DEADLINE_SECONDS
    pause = 0.05
    while True:
        unit = UnitOfWork(docs, act_id)
        answer = work(unit)
        writes = unit.writes()
        if not writes:
            return answer, writes
        with _turn(writes[0].key):
            if unit.commit(writes):
                return answer, writes
            # Once more in the same turn: what was read has often been replaced while this writer queued.
            unit = UnitOfWork(docs, act_id)
            answer = work(unit)
            writes = unit.writes()
            if not writes or unit.commit(writes):
                return answer, writes
        if docs.timer.monotonic() + pause > give_up:
            raise Unavailable(BUSY)
        docs.timer.sleep(random.uniform(0, pause))
        pause = min(2 * pause, 1.0)


@contextmanager
def _turn(key: Key) -> Iterator[None]:
    lock = _TURNS[hash(key) % len(_TURNS)]
    if not lock.acquire(timeout=DEADLINE_SECONDS):
        raise Unavailable(BUSY)
    try:
        yield
    finally:
        lock.release()
