"""The page for exports, backing up and restoring, and deleting the club."""

from chalicelib.core.errors import Impossible
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.backups.backup import read_upload
from chalicelib.service.backups.restore import restore_own
from chalicelib.service.clubs.lifecycle import delete_club
from chalicelib.service.context import Context
from chalicelib.service.standings.standings import club_periods
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page, redirect
from chalicelib.web.standings.standings import downloads

route = Routes()


@route("GET", C + "/data", Need.ORGANISE)
def data(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    periods = {period.id: period for period in club_periods(context)[::-1]}
    chosen = periods.get(call.asked("period")) or next(iter(periods.values()), None)
    semicolon = call.asked("separator") == "semicolon"
    return page(
        call,
        context,
        "data.html",
        errors,
        periods=periods.values(),
        chosen=chosen,
        semicolon=semicolon,
        keeps_backups=call.runtime.last_backup is not None,
        downloads=downloads(context, chosen) if chosen else [],
    )


@route("POST", C + "/data", Need.ORGANISE, without_club="/?done=deleted")
def restore_or_delete(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        if form["form"] == "restore":
            _restore(context, form)
            return redirect(call, call.here, "restored")
        delete_club(context, form["confirm"])
        return redirect(call, "/", "deleted")

    return attempt(context, form, act, lambda errors: data(call, context, errors))


def _restore(context: Context, form: Form) -> None:
    saved = read_upload(form.file)
    if saved.club.created_at != context.club.created_at and context.roster.players and not form["another"]:
        raise Impossible(
            f"That is a backup of {saved.club.settings.name}, which began as another club. "
            "Nothing was changed. If you mean it, say so here and choose the file again.",
            "another",
        )
    restore_own(context, saved)
