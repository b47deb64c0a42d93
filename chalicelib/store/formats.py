"""A document as bytes. One of an older format is upgraded as it is read, and stored so at its next put."""

import zlib
from functools import lru_cache
from typing import TypeVar, cast

from pydantic_core import from_json

from chalicelib.core.errors import Impossible, Unavailable
from chalicelib.core.model import Model
from chalicelib.store.addresses import Kind, Ref
from chalicelib.store.protocol import Item, new_revision

FORMAT = 2
MAX_BODY_BYTES = 399_000  # DynamoDB's 400 KB, less keys; SQLite obeys it too, so that a club can move
SMALL_BYTES = 2_048
BIG_NIGHT_BYTES = 16_384  # a round of 400 players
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
    return Item(ref.key, new_revision(), ref.kind.format, body)


def check_format(item: Item) -> None:
    if item.format > FORMAT:
        raise NewerFormat("The stored data", item.format)


def decode(item: Item, kind: Kind[T]) -> T:
    check_format(item)
    if len(item.body) <= SMALL_BYTES:
        return cast(T, _parse_small(item, kind))
    if len(item.body) <= BIG_NIGHT_BYTES:
        return cast(T, _parse_big_night(item, kind))
    return cast(T, _parse(item, kind))


def _parse(item: Item, kind: Kind[Model]) -> Model:
    try:
        text = zlib.decompress(item.body)
        if item.format < kind.format:
            return kind.model.model_validate(kind.upgraded(from_json(text), item.format))
        return kind.model.model_validate_json(text)
    except (ValueError, TypeError, AttributeError, zlib.error) as error:
        raise Damaged(item.key) from error


# Every request reads the same club and roster again. The key is the item's own bytes, so it cannot go stale.
_parse_small = lru_cache(maxsize=256)(_parse)
_parse_big_night = lru_cache(maxsize=48)(_parse)
