"""A whole club, history and links included, as one file that either store can take."""

from typing import Any

from chalicelib.core.errors import TooLarge
from chalicelib.service.context import Context
from chalicelib.service.responses import File
from chalicelib.service.transfer.backup_file import pack, saved_kinds
from chalicelib.service.transfer.exports import MAX_ANSWER_BYTES
from chalicelib.store.addresses import Owner

MEDIA_TYPE = "application/octet-stream"


def back_up(context: Context) -> bytes:
    evenings = {
        evening_id: {"evening": evening, **_documents(context, "evening", evening_id)}
        for evening_id, evening in context.stored_evenings().items()
    }
    # The club and then the roster last: the roster only grows, so it holds everyone whom the rest names.
    now = context.afresh()
    content = {"club": now.club, **_documents(now, "life"), "evenings": evenings}
    context.afresh().check_readable()  # or a deletion has been taking it away meanwhile
    return pack(context.club_id, context.stamp().at, content)


def download(context: Context) -> File:
    content = back_up(context)
    if len(content) > MAX_ANSWER_BYTES:
        raise TooLarge("This club is more than one download can hold. Use the command bunco backup.")
    return File(f"{context.club_id}-{context.today()}.bunco", MEDIA_TYPE, content)


def _documents(context: Context, owner: Owner, evening_id: str = "") -> dict[str, Any]:
    found: dict[str, Any] = {}
    for kind in reversed(saved_kinds(owner)):
        if kind.many:
            found[kind.name] = context.docs.each(kind.all(context.life, evening_id))
        elif document := context.afresh().read(kind.of(context.life, evening_id)):
            found[kind.name] = document
    return found
