"""Import a sheet: choose it, answer its questions in a preview, then store it. It can be undone."""

import base64
import zlib
from dataclasses import replace

from pydantic import ValidationError

from chalicelib.core.errors import Impossible, Malformed, Refusal
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.transfer.import_records import list_imports
from chalicelib.service.transfer.import_report import ImportReport
from chalicelib.service.transfer.imports import import_sheet, preview
from chalicelib.service.transfer.undo import undo_import
from chalicelib.sheets.grid import MAX_BYTES
from chalicelib.web.import_answers import fingerprint, given_in, options_of
from chalicelib.web.import_questions import Questions
from chalicelib.web.paths import C
from chalicelib.web.render import Trouble, attempt, page, redirect
from chalicelib.web.trouble import trouble_of

route = Routes()
# Nothing is stored before she agrees, so the sheet travels in the form. A larger one is chosen again.
MAX_CARRIED = 2_800_000
# As for any page that is read. A browser that may not store a form's answer has nothing for Back to show.
KEPT_FOR_BACK = {"Cache-Control": "private, no-cache"}


@route("GET", C + "/import", Need.ORGANISE)
def choose(call: Call, context: Context, trouble: Trouble | None = None) -> Reply:
    imports = list_imports(context).imports
    # For an import that is undone already, this only reads what stayed.
    kept = {each.id: undo_import(context, each.id).kept for each in imports if each.state == "undone"}
    latest = next((each for each in imports if each.id == call.asked("id")), None)
    return page(call, context, "import.html", trouble, imports=imports, kept=kept, latest=latest)


@route("POST", C + "/import", Need.ORGANISE, safe_to_repeat=True)
def send(call: Call, context: Context, form: Form) -> Reply:
    def undo() -> Reply:
        return redirect(call, f"{call.here}?id={undo_import(context, form['undo']).id}")

    def start_again(trouble: Trouble) -> Reply:
        return choose(call, context, trouble)

    if "undo" in form:
        return attempt(form, undo, start_again)
    # A form that is held back returns to its preview, so that she keeps her sheet and her answers.
    return attempt(replace(form, held_back=None), lambda: _go_on(call, context, form), start_again)


def _go_on(call: Call, context: Context, form: Form) -> Reply:
    def show(report: ImportReport | None, trouble: Trouble | None = None) -> Reply:
        reply = page(
            call,
            context,
            "import_preview.html",
            trouble,
            report=report,
            questions=Questions(context, report, given, form.all("asked")),
            carried=_carried(data),
            previewed=fingerprint(given),
            answers_changed="store" in form and not as_previewed,
        )
        return replace(reply, headers=reply.headers | KEPT_FOR_BACK)

    def look(trouble: Trouble | None = None) -> Reply:
        try:
            report, _ = preview(context.afresh(), data, options_of(given, "replace" in form))
        except (Refusal, ValidationError) as error:
            if not given:
                raise
            # An answer may be the cause, so she keeps the sheet and can change it.
            return show(None, trouble_of(form, error, {}))
        return show(report, trouble)

    def store() -> Reply:
        options = options_of(given, "replace" in form)
        report = import_sheet(context, data, options)
        if report.id and not report.remaining:
            return redirect(call, f"{call.here}?id={report.id}")
        kept = {"answers": given, "replace": options.replace, "carried": _carried(data)}
        return page(call, context, "import_done.html", None, report=report, **kept)

    data, given = _sheet(form), given_in(form)
    as_previewed = form["previewed"] in ("", fingerprint(given))
    if "store" in form and as_previewed:
        return attempt(form, store, look)
    return look()


def _sheet(form: Form) -> bytes:
    if form.file:
        return form.file
    if form["carried"]:
        try:
            return zlib.decompressobj().decompress(base64.urlsafe_b64decode(form["carried"]), MAX_BYTES + 1)
        except (ValueError, zlib.error):
            raise Malformed("The sheet did not arrive whole. Choose it again.", "file") from None
    if not form["pasted"]:
        raise Impossible("Choose a file, or paste the rows from your spreadsheet.", "file")
    return form.all("pasted")[-1].encode()


def _carried(data: bytes) -> str:
    packed = base64.urlsafe_b64encode(zlib.compress(data)).decode()
    return packed if len(packed) <= MAX_CARRIED else ""
