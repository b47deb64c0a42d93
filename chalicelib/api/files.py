"""Imports, exports and backups."""

from typing import get_args

from pydantic import Field

from chalicelib.api.paths import C, E
from chalicelib.core.model import Id, Model
from chalicelib.gateway.call import Call
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.access.links import Link
from chalicelib.service.backups import backup
from chalicelib.service.backups.backup import read_upload
from chalicelib.service.backups.restore import links_in, restore
from chalicelib.service.clubs.clubs import ClubView, read_club
from chalicelib.service.context import Context
from chalicelib.service.imports.imports import ImportOptions, import_sheet
from chalicelib.service.imports.records import ImportList, ImportReport, list_imports
from chalicelib.service.imports.undo import UndoReport, undo_import
from chalicelib.service.responses import CSV, ExportOptions, File
from chalicelib.service.standings.exports import XLSX, Export, FileName

route = Routes("Sheets and backups")
BYTES = "application/octet-stream"


class RestoredClub(ClubView):
    links: list[Link] = Field(description="The keys that work again, even those revoked after the backup.")

    ready: bool = Field(
        True, description="If not, the restore goes on by itself, and the club answers 503 till then."
    )


class RestoreOptions(Model):
    id: Id | None = None


@route("POST", C + "/imports", Need.ORGANISE, takes=BYTES)
def post_import(context: Context, call: Call, query: ImportOptions) -> ImportReport:
    """Import the bytes of a CSV, TSV, XLSX, XLS or ODS file. A 422 lists every problem."""
    return import_sheet(context, call.raw, query)


@route("GET", C + "/imports", Need.ORGANISE)
def get_imports(context: Context) -> ImportList:
    """List the latest imports."""
    return list_imports(context)


@route("DELETE", C + "/imports/{import_id}", Need.ORGANISE)
def delete_import(context: Context, import_id: str) -> UndoReport:
    """Undo an import: what it added goes, and what it replaced returns. What was edited since stays."""
    return undo_import(context, import_id)


def _add_exports(name: FileName) -> None:
    def of_period(context: Context, period: str, query: ExportOptions) -> File:
        return Export(context, period).file(name, query)

    def of_evening(context: Context, evening: str, query: ExportOptions) -> File:
        return Export(context, evening, one_evening=True).file(name, query)

    for view, path, need in (
        (of_period, C + "/exports/{period}", Need.VIEW),
        (of_evening, E + "/exports", Need.FOLLOW),
    ):
        view.__doc__ = f"Download {name} for one {view.__name__.removeprefix('of_')}."
        view.__name__ = f"export_{name.replace('.', '_')}_{view.__name__}"
        route("GET", f"{path}/{name}", need, gives=CSV if name.endswith("csv") else XLSX)(view)


for _name in get_args(FileName):
    _add_exports(_name)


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
        **dict(read_club(context).value), links=links_in(saved), ready=context.club.is_readable
    )
