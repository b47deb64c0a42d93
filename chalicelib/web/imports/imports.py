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
from chalicelib.service import jobs
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.imports.imports import blank_workbook, preview, start_import
from chalicelib.service.imports.records import ImportReport, job_id, list_imports, read_import
from chalicelib.service.imports.undo import start_undo, what_stayed
from chalicelib.service.responses import File
from chalicelib.sheets.grid import MAX_BYTES
from chalicelib.web.imports.answers import fingerprint, given_in, options_of
from chalicelib.web.imports.questions import Questions
from chalicelib.web.shell.forms import FormErrors, form_errors
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()
# Nothing is stored before she agrees, so the sheet travels in the form. A larger one is chosen again.
MAX_CARRIED = 2_800_000
# As for any page that is read. A browser that may not store a form's answer has nothing for Back to show.
KEPT_FOR_BACK = {"Cache-Control": "private, no-cache"}


@route("GET", C + "/import", Need.ORGANISE)
def choose(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    imports = list_imports(context).imports
    kept = {each.id: what_stayed(context, each.id) for each in imports if each.state == "undone"}
    latest = next((each for each in imports if each.id == call.asked("id")), None)
    return page(call, context, "import.html", errors, imports=imports, kept=kept, latest=latest)


@route("GET", C + "/import/scores.xlsx", Need.ORGANISE)
def blank(context: Context) -> File:
    return blank_workbook(context)


@route("POST", C + "/import", Need.ORGANISE, safe_to_repeat=True)
def send(call: Call, context: Context, form: Form) -> Reply:
    def undo() -> Reply:
        start_undo(context, form["undo"])
        return _go_on(call, context, form["undo"])

    def start_again(errors: FormErrors) -> Reply:
        return choose(call, context, errors)

    if "undo" in form:
        return attempt(context, form, undo, start_again)
    if "go_on" in form:
        return attempt(context, form, lambda: _go_on(call, context, form["go_on"]), start_again)
    # A form that is held back returns to its preview, so that she keeps her sheet and her answers.
    return attempt(
        context, replace(form, held_back=None), lambda: _preview_or_store(call, context, form), start_again
    )


def _preview_or_store(call: Call, context: Context, form: Form) -> Reply:
    def show(report: ImportReport | None, errors: FormErrors | None = None) -> Reply:
        reply = page(
            call,
            context,
            "import_preview.html",
            errors,
            report=report,
            questions=Questions(context, report, given, form.all("asked")),
            carried=_carried(data),
            file_name=file_name,
            previewed=fingerprint(given),
            answers_changed="store" in form and not as_previewed,
        )
        return replace(reply, headers=reply.headers | KEPT_FOR_BACK)

    def look(errors: FormErrors | None = None) -> Reply:
        try:
            report, _ = preview(context.afresh(), data, options_of(given, "replace" in form))
        except (Refusal, ValidationError) as error:
            if not given:
                raise
            # An answer may be the cause, so she keeps the sheet and can change it.
            return show(None, form_errors(form, error, {}))
        return show(report, errors)

    def store() -> Reply:
        report = start_import(context, data, options_of(given, "replace" in form).but(file_name=file_name))
        if report.id:
            return _go_on(call, context, report.id)
        return page(call, context, "import_done.html", None, report=report)

    data, given = _sheet(form), given_in(form)
    file_name = form.file_name or form["file_name"]
    as_previewed = form["previewed"] in ("", fingerprint(given))
    if "store" in form and as_previewed:
        return attempt(context, form, store, look)
    return look()


def _go_on(call: Call, context: Context, import_id: str) -> Reply:
    """Its page shows how far the job has got."""
    read_import(context, import_id)
    jobs.carry_on_afterwards(context, job_id(import_id))
    return redirect(call, f"{call.here}?id={import_id}")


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
