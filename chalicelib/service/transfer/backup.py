"""A whole club, history and links included, as one file that either store can take."""

from typing import Any

from chalicelib.core.errors import TooLarge
from chalicelib.service.context import Context
from chalicelib.service.responses import MAX_ANSWER_BYTES, File
from chalicelib.service.transfer.backup_file import pack, saved_kinds
from chalicelib.store.addresses import Owner
from chalicelib.store.formats import content_of
from chalicelib.store.older_clubs import read_whole, stored_club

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


def download(context: Context) -> File:
    content = back_up(context)
    if len(content) > MAX_ANSWER_BYTES:
        raise TooLarge("This club is more than one download can hold. Use the command bunco backup.")
    return File(f"{context.club_id}-{context.today()}.bunco", MEDIA_TYPE, content)


def _documents(context: Context, owner: Owner, evening_id: str = "") -> dict[str, Any]:
    found: dict[str, Any] = {}
    for kind in reversed(saved_kinds(owner)):
        if kind.many:
            found[kind.name] = context.docs.each(kind.all(context.generation, evening_id))
        elif document := context.afresh().read(kind.of(context.generation, evening_id)):
            found[kind.name] = document
    return found
