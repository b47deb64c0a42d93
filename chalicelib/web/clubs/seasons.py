"""Named seasons."""

import re
import secrets

from chalicelib.club.periods import Season
from chalicelib.core.errors import Conflict
from chalicelib.core.names import slug
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, check_seen, merge
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.clubs import seasons
from chalicelib.service.context import Context
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()


@route("GET", C + "/seasons", Need.ORGANISE)
def seasons_page(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    editing = errors.form["id"] if errors else call.asked("edit")
    stored = seasons.read_season(context, editing) if editing in context.club.seasons else None
    return page(call, context, "seasons.html", errors, editing=stored, seasons=context.club.seasons)


@route("POST", C + "/seasons", Need.ORGANISE)
def save_season(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        if "remove" in form:
            _remove(context, form)
            return redirect(call, call.here, "removed")
        if form["id"]:
            if form["id"] not in context.club.seasons:
                raise Conflict("Someone else has removed this season. Save it again to bring it back.")
            stored = seasons.read_season(context, form["id"])
            merged = merge(form, stored.value.model_dump(include=set(Season.model_fields)))
            seasons.put_season(context, form["id"], _typed(merged), stored.etag)
        else:
            _add(context, _typed(form))
        return redirect(call, call.here, "saved")

    return attempt(context, form, act, lambda errors: seasons_page(call, context, errors), {"": "end"})


def _typed(form: Form) -> Season:
    return Season.model_validate({name: form[name] for name in Season.model_fields})


def _add(context: Context, season: Season) -> None:
    if all(other.model_dump() != season.model_dump() for other in context.club.seasons.values()):
        seasons.put_season(context, _season_id(context, season), season)


def _remove(context: Context, form: Form) -> None:
    if form["id"] in context.club.seasons:
        stored = seasons.read_season(context, form["id"])
        check_seen(form, stored.value.model_dump(include=set(Season.model_fields)))
        seasons.delete_season(context, form["id"], stored.etag)


def _season_id(context: Context, season: Season) -> str:
    words = slug(season.name, 28)
    wanted = words if re.search("[a-z]", words) else f"season-{words}".strip("-")
    return f"{wanted}-{secrets.token_hex(2)}" if wanted in context.club.seasons else wanted
