"""The shapes that many use cases answer in: a versioned value, a file, and a page of a list."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import AfterValidator, Field

from chalicelib.core.model import Model

T = TypeVar("T")

CSV = "text/csv; charset=utf-8"
MAX_ANSWER_BYTES = 4_500_000  # Lambda's 6 MB, before base64

ToTheSecond = Annotated[datetime, AfterValidator(lambda moment: moment.replace(microsecond=0))]


@dataclass(frozen=True)
class Stored(Generic[T]):
    value: T
    etag: str | None = None
    created: bool = False


@dataclass(frozen=True)
class File:
    name: str
    media_type: str
    content: bytes


class ExportOptions(Model):
    separator: Literal["comma", "semicolon"] = Field("comma", description="Semicolon suits European Excel.")

    @property
    def delimiter(self) -> str:
        return ";" if self.separator == "semicolon" else ","


class Named(Model):
    id: str
    name: str


class Recorded(Model):
    version: int
    etag: str
    recorded_at: ToTheSecond
    warnings: list[str] = []


class Voided(Model):
    etag: str = Field(description="Send it as If-Match to bring the voided content back.")


class Paging(Model):
    after: str | None = Field(
        None, max_length=100, pattern="^[a-z0-9_-]*$", description="The last page's `next`."
    )
    limit: int = Field(200, ge=1, le=500)

    def of(self, by_cursor: Mapping[str, T]) -> tuple[list[T], str | None]:
        cursors = sorted(cursor for cursor in by_cursor if cursor > (self.after or ""))
        shown = cursors[: self.limit]
        following = shown[-1] if len(cursors) > self.limit else None
        return [by_cursor[cursor] for cursor in shown], following


class Listing(Model):
    next: str | None = Field(description="Send it as `after` for the next page. Null on the last.")
