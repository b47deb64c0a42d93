"""The one rule for writing over something: retries are harmless, and nobody overwrites unseen."""

import hashlib
from collections.abc import Callable
from datetime import datetime
from typing import Generic, Literal, NamedTuple, TypeVar

from pydantic_core import to_json

from chalicelib.core.errors import Conflict, NotFound, Stale, VersionNeeded
from chalicelib.core.model import Model

KEPT_VERSIONS = 10
Outcome = Literal["new", "same", "changed"]
T = TypeVar("T", bound=Model)


def etag_of(value: object) -> str:
    data = value if isinstance(value, bytes) else to_json(value)
    return f'"{hashlib.blake2b(data, digest_size=8).hexdigest()}"'


def matches(header: str, etag: str) -> bool:
    # Proxies that compress mark a tag as weak, and people drop the quotes.
    offered = {tag.strip().removeprefix("W/").strip('"') for tag in header.split(",")}
    return "*" in offered or etag.strip('"') in offered


def check_overwrite(what: str, stored: object, etag: str, if_match: str | None) -> None:
    if if_match is None:
        raise Conflict(
            f"A different {what} is stored. To replace it, send its ETag as If-Match.",
            stored=stored,
            etag=etag,
            code="already_stored",
        )
    if not matches(if_match, etag):
        raise Stale(f"The {what} has changed since you read it.", stored=stored, etag=etag)


def check_new(what: str, if_match: str | None) -> None:
    if if_match is not None:
        raise Stale(f"There is no {what} to replace. Send it without If-Match.")


class Stamp(NamedTuple):
    at: datetime
    by: str


class Version(Model, Generic[T]):
    number: int
    value: T | None = None  # None is a void
    at: datetime
    by: str


class History(Model, Generic[T]):
    """A result or a card, with the versions that it replaced. The last is the current one."""

    versions: list[Version[T]] = []

    @property
    def current(self) -> T | None:
        return self.versions[-1].value if self.versions else None

    @property
    def etag(self) -> str:
        last = self.versions[-1]
        return etag_of((last.number, last.at, last.value))

    def was_voided(self, is_it: Callable[[T], bool]) -> bool:
        """Whether a void has taken this value away, at once or after it was corrected."""
        voids = [version.number for version in self.versions if version.value is None]
        if not voids:
            return False
        if self.versions[0].number > 1:  # it may be among the versions that are no longer kept
            return True
        return any(is_it(old.value) for old in self.versions if old.value and old.number < voids[-1])

    def then(self, value: T | None, stamp: Stamp) -> "History[T]":
        number = self.versions[-1].number + 1 if self.versions else 1
        version = {"number": number, "value": value, "at": stamp.at, "by": stamp.by}
        return self.model_validate({"versions": [*self.versions, version][-KEPT_VERSIONS:]})

    def check_put(self, what: str, was_voided: bool, if_match: str | None) -> Outcome:
        """May something other than the current value be put? Raises when it may not."""
        if not self.versions:
            check_new(what, if_match)
        elif self.current is not None or if_match is not None:
            check_overwrite(what, self.current, self.etag, if_match)
            return "changed"
        elif was_voided:
            message = f"This {what} was voided. To bring it back, send the void's ETag as If-Match."
            raise Conflict(message, stored=None, etag=self.etag, code="voided")
        return "new"

    def check_void(self, what: str, if_match: str | None) -> bool:
        """Is there something to void? A retry finds nothing, which is no error."""
        if not self.versions:
            raise NotFound(f"There is no {what} here to void.")
        if self.current is None:
            return False
        if if_match is None:
            raise VersionNeeded(f"To void a {what}, send its ETag as If-Match.")
        check_overwrite(what, self.current, self.etag, if_match)
        return True
