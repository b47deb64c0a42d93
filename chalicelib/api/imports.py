"""Imports and exports."""

from typing import get_args

from chalicelib.api.paths import C, E
from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import BYTES
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.imports.imports import ImportOptions, import_sheet
from chalicelib.service.imports.records import ImportList, ImportReport, list_imports
from chalicelib.service.imports.undo import UndoReport, undo_import
from chalicelib.service.responses import CSV, ExportOptions, File
from chalicelib.service.standings.exports import XLSX, Export, FileName

route = Routes("Sheets and backups")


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
        route("GET", f"{path}/{name}", need, gives=CSV if name.endswith("csv") else XLSX, heavy=True)(view)


for _name in get_args(FileName):
    _add_exports(_name)
