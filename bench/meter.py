"""The service in this process, with its requests, store calls and capacity units counted."""

import base64
import json
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from io import BytesIO
from math import ceil
from typing import Any

from chalicelib.application import build
from chalicelib.club.keys import key_hash
from chalicelib.local.backends import Backend
from chalicelib.local.wsgi import WsgiGateway
from chalicelib.runtime import Runtime
from chalicelib.store.addresses import FACT
from chalicelib.store.protocol import Item, Key, Store, Write

OPERATOR = "for-the-benchmark"


def item_bytes(item: Item) -> int:
    names, number = len("pk" + "sk" + "rev" + "fmt" + "body"), 2
    return names + number + len(item.key.pk) + len(item.key.sk) + len(item.revision) + len(item.body)


class MeteredStore:
    """Units follow from item sizes, as AWS documents them. moto's own figure ignores size."""

    def __init__(self, store: Store, used: Counter[str], exact: bool = True) -> None:
        self._store, self._used, self._exact = store, used, exact
        self.largest = 0

    def get(self, key: Key) -> Item | None:
        return self.get_many([key]).get(key)

    def get_many(self, keys: Sequence[Key]) -> dict[Key, Item]:
        found = self._store.get_many(keys)
        self._used.update({"store calls": 1, "bytes read": sum(map(item_bytes, found.values()))})
        self._count_read(sum(ceil(item_bytes(found[key]) / 4096) if key in found else 1 for key in keys))
        return found

    def query(
        self, pk: str, first: str, last: str, limit: int | None = None, backwards: bool = False
    ) -> list[Item]:
        found = self._store.query(pk, first, last, limit, backwards)
        self._used.update({"store calls": 1, "bytes read": sum(map(item_bytes, found))})
        self._count_read(max(1, ceil(sum(map(item_bytes, found)) / 4096)))
        return found

    def _count_read(self, blocks: int) -> None:
        """In half units, which is what 4 KB cost when the read may lag."""
        self._used["half read units"] += 2 * blocks if self._exact else blocks

    def put(self, item: Item, replaces: str | None) -> None:
        self._used["write units"] += ceil(item_bytes(item) / 1024)
        self.largest = max(self.largest, item_bytes(item))
        self._used["store calls"] += 1
        self._store.put(item, replaces)

    def delete(self, key: Key, revision: str | None = None) -> None:
        self._used["write units"] += 1
        self._store.delete(key, revision)

    def transact(self, writes: Sequence[Write]) -> None:
        """At twice the units."""
        sizes = [item_bytes(write.item) if write.item else 1 for write in writes]
        self._used["write units"] += 2 * sum(ceil(size / 1024) for size in sizes)
        self.largest = max(self.largest, *sizes)
        self._used["store calls"] += 1
        self._store.transact(writes)

    def scrub(self, club_id: str, change: Callable[[Any], Any]) -> None:
        """It is no request."""

    def note_ended_keys(self, club_id: str, ids: Collection[str]) -> None:
        """Nor is this."""

    def ended_keys(self, club_id: str) -> set[str]:
        return set()

    def delete_many(self, keys: Sequence[Key]) -> None:
        self._used["write units"] += len(keys)
        self._store.delete_many(keys)


class Metered:
    def __init__(self, backend: Backend) -> None:
        self.used: Counter[str] = Counter()
        self.store, self._feed = MeteredStore(backend.store, self.used), backend.feed
        lagging = MeteredStore(backend.store, self.used, exact=False)
        self.runtime = Runtime(lambda: self.store, lambda: key_hash(OPERATOR), lagging_store=lambda: lagging)
        self.application = build(self.runtime)
        self._gateway = WsgiGateway(self.application.app)
        self.key = ""
        self._headers: dict[str, str] = {}

    def call(self, method: str, target: str, body: object = None, if_match: str = "") -> dict[str, Any]:
        """The answer as Lambda would return it."""
        content = (
            body
            if isinstance(body, bytes)
            else b""
            if body is None
            else json.dumps(body, ensure_ascii=False).encode()
        )
        path, _, query = target.partition("?")
        environ = {
            "REQUEST_METHOD": method,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "wsgi.input": BytesIO(content),
        }
        environ |= {"CONTENT_LENGTH": str(len(content)), "HTTP_AUTHORIZATION": f"Bearer {self.key}"}
        environ |= self._headers
        answer: dict[str, Any] = self.application.app(
            self._gateway.event(environ | ({"HTTP_IF_MATCH": if_match} if if_match else {})), None
        )
        self.used.update({"requests": 1, "bytes out": len(answer["body"]) * 3 // 4})
        return answer

    def must(self, method: str, target: str, body: object = None, if_match: str = "") -> Any:
        answer = self.call(method, target, body, if_match)
        content = base64.b64decode(answer["body"])
        if answer["statusCode"] >= 300:
            raise RuntimeError(f"{method} {target}: {content[:300]!r}")
        return json.loads(content) if "json" in answer["headers"]["Content-Type"] else content

    def poll(self, target: str) -> None:
        """As a phone or the TV repeats it, and with news, so that it reads all that a poll can."""
        self._headers = {"HTTP_IF_NONE_MATCH": '"older"', "HTTP_CACHE_CONTROL": "max-stale=1"}
        try:
            self.must("GET", target)
        finally:
            self._headers = {}

    def stream(self) -> None:
        while records := self._feed.take():
            if facts := [
                record for record in records if record["dynamodb"]["Keys"]["pk"]["S"].startswith(FACT)
            ]:
                self.used["stream runs"] += 1
                if self.application.stream({"Records": facts}, None)["batchItemFailures"]:
                    raise RuntimeError("the stream handler failed")
