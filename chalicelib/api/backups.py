"""Backups."""

from pydantic import Field

from chalicelib.api.paths import C
from chalicelib.core.model import Id, Model
from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import BYTES
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.access.links import Link, live_links
from chalicelib.service.backups import backup
from chalicelib.service.backups.backup import read_upload
from chalicelib.service.backups.restore import links_in, restore, restore_own
from chalicelib.service.clubs.clubs import ClubView, read_club
from chalicelib.service.context import Context
from chalicelib.service.responses import File

route = Routes("Sheets and backups")


class RestoredClub(ClubView):
    links: list[Link] = Field(description="The keys that work again, even those revoked after the backup.")

    ready: bool = Field(
        True, description="If not, the restore goes on by itself, and the club answers 503 till then."
    )


class RestoreOptions(Model):
    id: Id | None = None


@route("GET", C + "/backup", Need.ORGANISE, gives=backup.MEDIA_TYPE, heavy=True)
def download_backup(context: Context) -> File:
    """Download the whole club, history included, as one file."""
    return backup.download(context)


@route("POST", "/v1/restores", Need.OPERATE, status=201, takes=BYTES)
def restore_backup(context: Context, call: Call, query: RestoreOptions) -> RestoredClub:
    """Restore a club from the bytes of a backup, under its own id or another. Never overwrites a club."""
    saved = read_upload(call.raw)
    context = restore(context, query.id or saved.id, saved)
    return RestoredClub(
        **dict(read_club(context).value), links=links_in(context, saved), ready=context.club.is_readable
    )


@route("POST", C + "/restore", Need.ORGANISE, takes=BYTES)
def restore_own_backup(context: Context, call: Call) -> RestoredClub:
    """Replace this club with a backup. 409 unless the club, as it is now, has been downloaded."""
    restored = restore_own(context, read_upload(call.raw))
    ready = restored.club.is_readable
    return RestoredClub(
        **dict(read_club(restored).value), links=live_links(restored) if ready else [], ready=ready
    )
