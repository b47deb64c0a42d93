"""Import a sheet: choose it, answer its questions in a preview, then store it."""

import base64
import zlib
from urllib.parse import unquote

from chalicelib.core.errors import Impossible, Malformed
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.transfer.imports import ImportOptions, import_sheet, preview
from chalicelib.sheets.grid import MAX_BYTES
from chalicelib.sheets.headers import ALL_FIELDS
from chalicelib.web.paths import C
from chalicelib.web.render import Trouble, attempt, page

route = Routes()
# Nothing is stored before she agrees, so the sheet travels in the form. A larger one is chosen again.
MAX_CARRIED = 2_800_000
NEW_PLAYER = "\tnew"  # no name holds a tab
_ANSWERS = ("fix:", "name:", "column:", "without:", "date", "evening:", "new_players", "ties")


@route("GET", C + "/import", Need.ORGANISE)
def choose(call: Call, context: Context, trouble: Trouble | None = None) -> Reply:
    return page(call, context, "import.html", trouble)


@route("POST", C + "/import", Need.ORGANISE, safe_to_repeat=True)
def send(call: Call, context: Context, form: Form) -> Reply:
    return attempt(form, lambda: _go_on(call, context, form), lambda trouble: choose(call, context, trouble))


def _go_on(call: Call, context: Context, form: Form) -> Reply:
    def show(trouble: Trouble | None = None) -> Reply:
        report, _ = preview(context, data, options)
        return page(
            call,
            context,
            "import_preview.html",
            trouble,
            report=report,
            fields=ALL_FIELDS,
            evenings=context.evenings(),
            **kept,
        )

    def store() -> Reply:
        return page(
            call, context, "import_done.html", None, report=import_sheet(context, data, options), **kept
        )

    # A browser escapes quotes in a field's name, so the templates percent-encode what goes into one.
    answers = {
        name: given[-1] for name in form.fields if name.startswith(_ANSWERS) and (given := form.all(name))
    }
    data, options = _sheet(form), _options(answers, "replace" in form)
    kept = {
        "answers": answers,
        "replace": options.replace,
        "carried": _carried(data),
        "new_player": NEW_PLAYER,
    }
    return attempt(form, store, show) if "store" in form else show()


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


def _options(answers: dict[str, str], replace: bool) -> ImportOptions:
    def under(prefix: str) -> dict[str, str]:
        return {
            unquote(name.removeprefix(prefix)): value
            for name, value in answers.items()
            if name.startswith(prefix)
        }

    return ImportOptions.model_validate(
        {
            **{name: answers.get(name) for name in ("date", "date_order", "new_players", "ties")},
            "evening": list(under("evening:").values()),
            "fix": [f"{cell}:{text}" for cell, text in under("fix:").items()],
            "same": [f"{name}::{right}" for name, right in under("name:").items() if right != NEW_PLAYER],
            "new_player": [name for name, right in under("name:").items() if right == NEW_PLAYER],
            "column": [f"@{letter}:{field}" for letter, field in under("column:").items()],
            "without": list(under("without:")),
            "replace": replace,
        }
    )
