"""What a running service is given: a store, the operator's key hash and a clock."""

import os
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from chalicelib.club.keys import key_hash
from chalicelib.service.consequences import outside_clubs
from chalicelib.service.context import Caller, Clock, Context, utc_now
from chalicelib.store import kinds
from chalicelib.store.addresses import Generation, Ref
from chalicelib.store.documents import Documents, Snapshot, Timer
from chalicelib.store.protocol import Store

if TYPE_CHECKING:
    from chalicelib.store.dynamodb import DynamoStore

REMEMBERED_GENERATIONS = 10_000
Reading = Literal["to write", "exact", "lagging"]


Event = dict[str, Any]  # a request or its answer, as Lambda has them


class LastBackup(NamedTuple):
    day: date | None
    failure: str | None


@dataclass
class Runtime:
    store: Callable[[], Store]
    operator_hash: Callable[[], str | None]
    clock: Clock = utc_now
    # Where phones reach a laptop's server, for links that are made on the laptop itself.
    network_origin: str | None = None
    public_url: str | None = None  # where everyone reaches it, whatever a proxy passes on
    # The next three are for a server. On Lambda, AWS keeps requests apart, throttles them and backs up.
    charge_stranger: Callable[[str, int], None] = field(default=lambda _address, _requests: None)
    heavy_worker: Callable[[Event], Event] | None = None
    last_backup: Callable[[str], LastBackup] | None = None
    after_write: Callable[[], None] = field(default=lambda: None)
    timer: Timer = time
    # Cheaper reads, which may be a second behind. Only for a poll that asks for them.
    lagging_store: Callable[[], Store] | None = None
    # Only a guess, which saves asking for the club before the documents whose keys depend on it.
    _generations: dict[str, Generation] = field(default_factory=dict, init=False)

    def context(
        self,
        club_id: str,
        caller: Caller,
        ahead: Callable[[Generation], Iterable[Ref[Any]]] = lambda _: (),
        reading: Reading = "to write",
    ) -> Context:
        """`ahead` names documents to read in the same call as the club."""
        context = outside_clubs(self._documents(reading), caller, self.clock)
        if not club_id:
            return context
        if guess := self._generations.get(club_id):
            context.docs.fetch(kinds.club(club_id), *ahead(guess))
        context = context.in_club(club_id)
        if context.generation != guess:
            context.docs.fetch(*ahead(context.generation))
            self._remember(context.generation)
        return context

    def _documents(self, reading: Reading) -> Documents:
        if reading == "to write":
            return Documents(self.store(), self.timer)
        if reading == "lagging" and self.lagging_store:
            return Snapshot(self.lagging_store(), timer=self.timer)
        return Snapshot(self.store(), timer=self.timer)

    def _remember(self, generation: Generation) -> None:
        if len(self._generations) >= REMEMBERED_GENERATIONS:
            self._generations.clear()
        self._generations[generation.club] = generation


def operator_hash_from_environment() -> str | None:
    if key := os.environ.get("BUNCO_OPERATOR_KEY", "").strip():
        return key_hash(key)
    return os.environ.get("BUNCO_OPERATOR_KEY_HASH") or None


def on_lambda() -> Runtime:
    """Reads nothing until the first request, so that packaging can import the app."""

    @cache
    def store() -> "DynamoStore":
        from chalicelib.store.dynamodb import DynamoStore

        return DynamoStore(os.environ["BUNCO_TABLE"])

    return Runtime(store, operator_hash_from_environment, lagging_store=lambda: store().lagging())
