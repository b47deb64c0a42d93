"""A whole club, history and key hashes included, as one file that either store can take."""

import gzip
import io
import json
import zlib
from datetime import datetime
from typing import Literal

from chalicelib.club.cards import Cards
from chalicelib.club.club import Club
from chalicelib.club.evening import Evening
from chalicelib.club.roster import Roster
from chalicelib.club.rounds import Place, Round
from chalicelib.core.errors import Conflict, Impossible, TooLarge
from chalicelib.core.model import Id, Model
from chalicelib.core.versions import etag_of
from chalicelib.service.clubs.clubs import claim, delete_club, new_epoch
from chalicelib.service.context import Context
from chalicelib.service.standings.recompute import rebuild
from chalicelib.service.transfer.exports import MAX_ANSWER_BYTES, File
from chalicelib.store import layout
from chalicelib.store.formats import FORMAT, encode

MEDIA_TYPE = "application/octet-stream"
MAX_UPLOAD_UNPACKED_BYTES = 24 << 20
NOT_A_BACKUP = "This is not a Bunco backup, or it is damaged. Nothing was changed."


class SavedRound(Model):
    place: Place
    round: Round


class SavedEvening(Model):
    evening: Evening
    rounds: list[SavedRound]
    cards: Cards


class Backup(Model):
    kind: Literal["bunco-backup"] = "bunco-backup"
    format: int = FORMAT
    made_at: datetime
    id: Id
    club: Club
    roster: Roster
    evenings: dict[Id, SavedEvening]


def back_up(context: Context) -> bytes:
    evenings = {
        evening_id: SavedEvening(
            evening=evening,
            rounds=[
                SavedRound(place=place, round=played) for place, played in context.rounds(evening_id).items()
            ],
            cards=context.cards(evening_id),
        )
        for evening_id, evening in context.evenings().items()
    }
    # The roster last: it only grows, so it then holds everyone whom the evenings name.
    now = context.afresh()
    backup = Backup(
        made_at=context.stamp().at, id=context.club_id, club=now.club, roster=now.roster, evenings=evenings
    )
    return gzip.compress(backup.model_dump_json(exclude_none=True).encode(), mtime=0)


def download(context: Context) -> File:
    content = back_up(context)
    if len(content) > MAX_ANSWER_BYTES:
        raise TooLarge("This club is more than one download can hold. Use the command bunco backup.")
    return File(f"{context.club_id}-{context.today()}.bunco", MEDIA_TYPE, content)


def read_upload(data: bytes) -> Backup:
    if len(data) > MAX_ANSWER_BYTES:
        raise TooLarge("This backup is more than one upload can hold. Use the command bunco restore.")
    return read_backup(data, MAX_UPLOAD_UNPACKED_BYTES)


def read_backup(data: bytes, limit: int | None = None) -> Backup:
    try:
        packed = data.startswith(b"\x1f\x8b")  # some browsers unpack a download by themselves
        text = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1 if limit else -1) if packed else data
        if limit and len(text) > limit:
            raise TooLarge(
                f"This backup unpacks to more than {limit >> 20} MB. Use the command bunco restore."
            )
        content = json.loads(text)
        if content["kind"] != "bunco-backup":
            raise Impossible(NOT_A_BACKUP)
        if content["format"] > FORMAT:
            raise Impossible(
                f"This backup has format {content['format']}. Upgrade the service to restore it."
            )
        return Backup.model_validate(content)
    except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError, RecursionError):
        raise Impossible(NOT_A_BACKUP) from None


def restore(context: Context, backup: Backup, replace: bool = False) -> None:
    """The club stays shut until all of it is there. A restore that was cut short goes on when run again."""
    facts, source = _facts(context.club_id, backup), etag_of(backup)
    for ref, document in facts:
        encode(ref.key, document)  # whatever is too large fails now, before anything is deleted
    stored = context.docs.read(layout.club(context.club_id))
    if stored and stored.state == "open" and not replace:
        raise Conflict(f"A club with the id {context.club_id} exists already. Nothing was changed.", "id")
    if not stored or (stored.state, stored.restored_from) != ("restoring", source):
        if stored:
            delete_club(context, context.club_id)
        claim(context, backup.club.but(epoch=new_epoch(), state="restoring", restored_from=source))
    context.docs.fetch(*(ref for ref, _ in facts))
    for ref, document in facts:
        if context.docs.read(ref) != document:
            context.docs.put(ref, document, context.docs.revision(ref))
    rebuild(context)
    context.change_club(lambda club: club.but(state="open"))


def _facts(club_id: str, backup: Backup) -> list[tuple[layout.Ref[Model], Model]]:
    facts: list[tuple[layout.Ref[Model], Model]] = [(layout.roster(club_id), backup.roster)]
    for evening_id, saved in backup.evenings.items():
        facts.append((layout.evenings(club_id).at(evening_id), saved.evening))
        facts += [(layout.round_at(club_id, evening_id, each.place), each.round) for each in saved.rounds]
        facts += [(layout.cards(club_id, evening_id), saved.cards)] if saved.cards.players else []
    return facts
