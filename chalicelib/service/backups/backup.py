"""A whole club, history and links included, as one file: gzipped JSON, each document under its kind."""

import gzip
import io
import json
import zlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple, TypeVar, cast

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from chalicelib.club.club import Club
from chalicelib.core.errors import Impossible, TooLarge, Unavailable
from chalicelib.core.model import Model, is_id
from chalicelib.core.versions import etag_of
from chalicelib.service.clubs.desk import note_on_desk
from chalicelib.service.context import Context
from chalicelib.service.responses import MAX_ANSWER_BYTES, File
from chalicelib.store import kinds, upgrades
from chalicelib.store.addresses import Generation, Json, Kind, Owner, Ref
from chalicelib.store.formats import FORMAT, content_of
from chalicelib.store.older_clubs import read_whole, stored_club

T = TypeVar("T", bound=Model)
Unread = tuple[Kind[Model], str, str, Json]  # as Saved, before the document is looked at
MARK = "bunco-backup"
NOT_A_BACKUP = "This is not a Bunco backup, or it is damaged. Nothing was changed."
# Twice what the largest document has. Past them, even listing what is wrong would take all the memory.
MAX_OBJECTS, MAX_VALUES = 20_000, 100_000
BYTES_AN_OBJECT = 10  # no real backup is denser


class Room(NamedTuple):
    """What a backup may unpack to. Memory and time go by its parts, not by its bytes."""

    size: int
    objects: int
    values: int
    documents: int


UPLOAD = Room(size=24 << 20, objects=750_000, values=1_500_000, documents=25_000)  # as in a real one of 24 MB
TOO_MUCH = "This backup holds more than one upload can. Use the command bunco restore."


class Saved(NamedTuple):
    kind: Kind[Model]
    evening: str
    name: str
    document: Model

    def ref(self, generation: Generation) -> Ref[Model]:
        return self.kind.all(generation, self.evening).at(self.name)


@dataclass(frozen=True)
class Backup:
    id: str
    digest: str
    club: Club
    facts: list[Saved]  # an evening before its parts
    ended_keys: Collection[str] = ()  # the ids that were listed beside its file

    def of_kind(self, kind: Kind[T]) -> dict[str, T]:
        return {saved.name: cast(T, saved.document) for saved in self.facts if saved.kind is kind}


def saved_kinds(owner: Owner) -> list[Kind[Model]]:
    """Without the evenings themselves, under which their parts are filed."""
    return [kind for kind in kinds.owned_by(owner) if kind.backed_up and kind is not kinds.EVENING]


def pack(club_id: str, made_at: datetime, content: Json) -> bytes:
    about = {"kind": MARK, "format": FORMAT, "made_at": made_at, "id": club_id}
    return gzip.compress(to_json(about | content, exclude_none=True), mtime=0)


def read_upload(data: bytes) -> Backup:
    if len(data) > MAX_ANSWER_BYTES:
        raise TooLarge("This backup is more than one upload can hold. Use the command bunco restore.")
    return read_backup(data, UPLOAD)


def read_backup(data: bytes, room: Room | None = None) -> Backup:
    try:
        text = _unpacked(data, room.size if room else None)
        objects = text.count(b"{") + text.count(b"[")
        if objects > len(text) // BYTES_AN_OBJECT:
            raise Impossible(NOT_A_BACKUP)
        if room and (objects > room.objects or text.count(b",") > room.values):
            raise TooLarge(TOO_MUCH)
        return _parsed(from_json(text, allow_inf_nan=False), etag_of(text), room)
    except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError):
        raise Impossible(NOT_A_BACKUP) from None


def _unpacked(data: bytes, limit: int | None) -> bytes:
    if not data.startswith(b"\x1f\x8b"):  # some browsers unpack a download by themselves
        return data
    text = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1 if limit else -1)
    if limit and len(text) > limit:
        raise TooLarge(f"This backup unpacks to more than {limit >> 20} MB. Use the command bunco restore.")
    return text


def _parsed(content: Json, digest: str, room: Room | None) -> Backup:
    stored_format = content["format"]
    if content["kind"] != MARK or not is_id(content["id"]) or stored_format < 1:
        raise Impossible(NOT_A_BACKUP)
    if stored_format > FORMAT:
        raise Impossible(f"This backup has format {stored_format}. Upgrade the service to restore it.")
    content = upgrades.laid_out(content, stored_format)
    _check_sizes(content, room)
    try:
        content = upgrades.upgraded(content, stored_format)
    except ValidationError as error:
        raise _damaged("evenings", error) from None
    return Backup(content["id"], digest, _document(kinds.CLUB, content["club"]), facts_in(content))


def _check_sizes(content: Json, room: Room | None) -> None:
    """Before any document is looked at."""
    for number, document in enumerate(chain([content["club"]], (each[-1] for each in _facts(content)))):
        if room and number > room.documents:
            raise TooLarge(TOO_MUCH)
        text = to_json(document)
        if text.count(b"{") > MAX_OBJECTS or text.count(b",") > MAX_VALUES:
            raise Impossible(NOT_A_BACKUP)


def facts_in(content: Json) -> list[Saved]:
    return [
        Saved(kind, evening, name, _document(kind, each)) for kind, evening, name, each in _facts(content)
    ]


def _facts(content: Json) -> Iterator[Unread]:
    yield from _parts(content, "generation", "")
    for evening_id, parts in content["evenings"].items():
        yield kinds.EVENING, "", evening_id, parts["evening"]
        yield from _parts(parts, "evening", evening_id)


def _parts(content: Json, owner: Owner, evening_id: str) -> Iterator[Unread]:
    for kind in saved_kinds(owner):
        if kind.name in content:
            by_name = content[kind.name] if kind.many else {"": content[kind.name]}
            for name, each in by_name.items():
                yield kind, evening_id, name, each


def _document(kind: Kind[T], content: Any) -> T:
    try:
        return kind.model.model_validate(content)
    except ValidationError as error:
        raise _damaged(kind.name, error) from None


def _damaged(what: str, error: ValidationError) -> Impossible:
    where = ".".join(str(part)[:40] for part in (what, *error.errors()[0]["loc"]))
    return Impossible(f"This backup is damaged at {where}. Nothing was changed.")


MEDIA_TYPE = "application/octet-stream"


def back_up(context: Context) -> bytes:
    if context.club.state == "outdated":  # a backup is wanted most before an upgrade, so it needs none
        club = content_of(stored_club(context.docs.store, context.club_id))
        content = read_whole(context.docs.store, context.generation, club)
        content["club"]["state"] = "open"
        return pack(context.club_id, context.now(), content)
    context.check_readable()
    evenings = {
        evening_id: {"evening": evening, **_documents(context, "evening", evening_id)}
        for evening_id, evening in context.stored_evenings().items()
    }
    # The club and then the roster last: the roster only grows, so it holds everyone whom the rest names.
    now = context.afresh()
    content = {"club": now.club, **_documents(now, "generation"), "evenings": evenings}
    context.afresh().check_readable()  # or a deletion has been taking it away meanwhile
    return pack(context.club_id, context.now(), content)


def digest_of(backup: bytes) -> str:
    """The same for two backups of a club that has not changed between them."""
    content = from_json(gzip.decompress(backup))
    club = content["club"] | {"state": None, "restored_from": None}
    return etag_of(json.dumps(content | {"made_at": None, "club": club}, sort_keys=True).encode())


def download(context: Context) -> File:
    content = back_up(context)
    if len(content) > MAX_ANSWER_BYTES:
        raise TooLarge("This club is more than one download can hold. Use the command bunco backup.")
    with suppress(Unavailable):  # she gets her file in any case
        note_on_desk(context.afresh(), backed_up_at=context.now(), backup_digest=digest_of(content))
    return File(f"{context.club_id}-{context.today()}.bunco", MEDIA_TYPE, content)


def _documents(context: Context, owner: Owner, evening_id: str = "") -> dict[str, Any]:
    found: dict[str, Any] = {}
    for kind in reversed(saved_kinds(owner)):
        if kind.many:
            found[kind.name] = context.docs.each(kind.all(context.generation, evening_id))
        elif document := context.afresh().read(kind.of(context.generation, evening_id)):
            found[kind.name] = document
    return found
