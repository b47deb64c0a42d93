"""A document as bytes."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeVar, cast

from pydantic_core import from_json

from chalicelib.core.errors import Impossible, Unavailable
from chalicelib.core.model import Model
from chalicelib.store import upgrades
from chalicelib.store.addresses import Json, Kind, Ref
from chalicelib.store.protocol import Item, new_revision

FORMAT = 3
MAX_BODY_BYTES = 399_000  # DynamoDB's 400 KB, less keys; SQLite obeys it too, so that a club can move

CACHED_BYTES = 16_384  # a round of 400 players
T = TypeVar("T", bound=Model)


class NewerFormat(Unavailable):
    def __init__(self, what: str, found: int) -> None:
        super().__init__(
            f"{what} has format {found}, but this version of the service knows only up to {FORMAT}. "
            "Upgrade the service. Nothing was changed."
        )


class Damaged(Exception):
    """A stored document cannot be read. This is no fault of the caller's."""


def encode(ref: Ref[T], document: T) -> Item:
    # Defaults are written out, so that changing one never changes what is stored.
    body = zlib.compress(document.model_dump_json(exclude_none=True).encode())
    if len(body) > MAX_BODY_BYTES:
        raise Impossible("This would grow a stored document past its limit of 400 KB.")
    return Item(ref.key, new_revision(), FORMAT, body)


def check_format(item: Item) -> None:
    if item.format > FORMAT:
        raise NewerFormat("The stored data", item.format)


def decode(item: Item, kind: Kind[T]) -> T:
    check_format(item)
    parse = _parse_cached if len(item.body) <= CACHED_BYTES else _parse
    return cast(T, parse(item, kind))


def content_of(item: Item) -> Json:
    """As it was stored, whatever its format."""
    with _damage_in(item):
        return dict(from_json(zlib.decompress(item.body)))


def ids_in(item: Item) -> set[str]:
    """And any other text that looks like one. It is much quicker than decoding."""
    return set(re.findall(r'"([a-z0-9-]+)(?=")', zlib.decompress(item.body).decode()))


def _parse(item: Item, kind: Kind[Model]) -> Model:
    with _damage_in(item):
        if item.format < FORMAT:
            return kind.model.model_validate(upgrades.signpost(kind, content_of(item)))
        return kind.model.model_validate_json(zlib.decompress(item.body))


# A poll reads the same rounds again and again. The key is the item's own bytes, so it cannot go stale.
_parse_cached = lru_cache(maxsize=128)(_parse)


@contextmanager
def _damage_in(item: Item) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, AttributeError, LookupError, zlib.error) as error:
        raise Damaged(item.key) from error
