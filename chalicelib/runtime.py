"""What a running service is given: a store, the operator's key hash and a clock."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from chalicelib.club.keys import key_hash
from chalicelib.service.context import Clock, Context, utc_now
from chalicelib.store.documents import Documents
from chalicelib.store.protocol import Store


@dataclass
class Runtime:
    store: Callable[[], Store]
    operator_hash: Callable[[], str | None]
    clock: Clock = utc_now
    # Where phones reach a laptop's server, for links that are made on the laptop itself.
    network_origin: str | None = None
    after_write: Callable[[], None] = field(default=lambda: None)

    def context(self, club_id: str) -> Context:
        return Context(Documents(self.store()), club_id, clock=self.clock)


def operator_hash_from_environment() -> str | None:
    if key := os.environ.get("BUNCO_OPERATOR_KEY", "").strip():
        return key_hash(key)
    return os.environ.get("BUNCO_OPERATOR_KEY_HASH") or None


def on_lambda() -> Runtime:
    """Reads nothing until the first request, so that packaging can import the app."""

    @cache
    def store() -> Store:
        from chalicelib.store.dynamodb import DynamoStore

        return DynamoStore(os.environ["BUNCO_TABLE"])

    return Runtime(store, operator_hash_from_environment)
