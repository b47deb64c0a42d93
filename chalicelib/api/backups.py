"""Backups."""

from pydantic import Field

from chalicelib.api.paths import C
from chalicelib.core.model import Id, Model
from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import BYTES
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.access.links import Link
from chalicelib.service.backups import backup
from chalicelib.service.backups.backup import read_upload
from chalicelib.service.backups.restore import links_in, restore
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


@route("GET", C + "/backup", Need.ORGANISE, gives=backup.MEDIA_TYPE)
def download_backup(context: Context) -> File:
    """Download the whole club, history included, as one file."""
    return backup.download(context)


@route("POST", "/v1/restores", Need.OPERATE, status=201, takes=BYTES)
def restore_backup(context: Context, call: Call, query: RestoreOptions) -> RestoredClub:
    """Restore a club from the bytes of a backup, under its own id or another. Never overwrites a club."""
    saved = read_upload(call.raw)
    context = restore(context, query.id or saved.id, saved)
    return RestoredClub(
        **dict(read_club(context).value), links=links_in(saved, context.now()), ready=context.club.is_readable
    )
