"""Notice a stream that has stalled, since it drops a record after a day and tells nobody.

The heal function sends a pulse through the stream. If that goes unheard for six hours, it rebuilds every
club and sends another. So a change is rebuilt, or is still in the stream when that runs again.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from chalicelib import logs
from chalicelib.club.site import Pulse
from chalicelib.core.errors import NotFound, Unavailable
from chalicelib.service.backups.restore import opened
from chalicelib.service.clubs.clubs import club_ids
from chalicelib.service.context import Context
from chalicelib.service.standings.changes import lose_track
from chalicelib.service.standings.recompute import rebuild
from chalicelib.store import kinds
from chalicelib.store.protocol import Outdated

SENT, HEARD = kinds.PULSE.of(kinds.NO_CLUB), kinds.PULSE_HEARD.of(kinds.NO_CLUB)
PATIENCE = timedelta(hours=6)


def hear(context: Context) -> None:
    with suppress(Outdated, Unavailable):  # at worst, the clubs are rebuilt for nothing
        if sent := context.read(SENT):
            context.docs.put(HEARD, Pulse(at=sent.at), context.docs.revision(HEARD))


def keep_up(context: Context, has_time: Callable[[], bool]) -> None:
    sent, heard = context.read(SENT), context.read(HEARD)
    if sent and context.now() - sent.at >= PATIENCE and not (heard and heard.at == sent.at):
        rebuild_all_later(context)
    elif sent is None or context.now() - sent.at >= PATIENCE:
        _send(context, Pulse(at=context.now(), to_rebuild=sent.to_rebuild if sent else []))
    _rebuild_some(context, has_time)


def rebuild_all_later(context: Context) -> None:
    """Those that have waited longest stay first."""
    sent = context.read(SENT)
    waiting = dict.fromkeys([*(sent.to_rebuild if sent else []), *club_ids(context.docs)])
    _send(context, Pulse(at=context.now(), to_rebuild=list(waiting)))


def catch_up(club: Context) -> None:
    """With whatever the stream may have dropped."""
    rebuild(club)
    lose_track(club)


def _rebuild_some(context: Context, has_time: Callable[[], bool]) -> None:
    sent = context.read(SENT)
    if sent and sent.to_rebuild:
        left = [club_id for club_id in sent.to_rebuild if not (has_time() and _rebuilt(context, club_id))]
        _send(context, sent.but(to_rebuild=left))


def _rebuilt(context: Context, club_id: str) -> bool:
    try:
        with suppress(NotFound):  # deleted since
            catch_up(opened(context.afresh().in_club(club_id)))
    except Exception as error:
        logs.failure("rebuild", error, club=club_id)
        return False
    return True


def _send(context: Context, pulse: Pulse) -> None:
    context.docs.put(SENT, pulse, context.docs.revision(SENT))
