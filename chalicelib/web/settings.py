"""Club settings, house rules, prizes and seasons."""

import re
import secrets

from chalicelib.club.periods import Season
from chalicelib.core.errors import Impossible, Stale
from chalicelib.core.names import slug
from chalicelib.game.rules import CATEGORY_TITLES
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.clubs import seasons
from chalicelib.service.clubs.clubs import ClubEdit, edit_club, read_club
from chalicelib.service.context import Context
from chalicelib.web.front import time_zones
from chalicelib.web.paths import C
from chalicelib.web.render import Trouble, attempt, page, redirect

route = Routes()


@route("GET", C + "/settings", Need.ORGANISE)
def settings(call: Call, context: Context, trouble: Trouble | None = None) -> Reply:
    zone = context.club.settings.timezone
    zones = list(({zone: zone} | dict(time_zones())).items())
    return page(
        call,
        context,
        "settings.html",
        trouble,
        zones=zones,
        categories=CATEGORY_TITLES,
        etag=read_club(context).etag,
    )


@route("POST", C + "/settings", Need.ORGANISE)
def save_settings(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        changes = {
            **{name: form[name] for name in ("name", "timezone", "currency")},
            **{name: name in form for name in ("public", "initials_in_public", "subs_on_boards")},
            "min_evenings": form.number("min_evenings") or 1,
            "date_order": form["date_order"] or None,
            "rules": _rules(form),
        }
        try:
            edit_club(context, ClubEdit.model_validate(changes), form["etag"])
        except Stale:
            raise Stale(
                "Someone else has just changed the settings. Save again to replace theirs with these."
            ) from None
        return redirect(call, call.here, "saved")

    return attempt(form, act, lambda trouble: settings(call, context, trouble))


def _rules(form: Form) -> dict[str, object]:
    if not re.fullmatch(r"[1-6]([ ,]+[1-6])*", form["targets"]):
        raise Impossible("List each round's target, from 1 to 6, such as 2 3 4 5 6.", "targets")
    flags = ("timed_rounds", "mini_bunco_ends_turn", "wipeout", "must_call", "one_prize_each")
    return {
        **{name: name in form for name in flags},
        **{name: form[name] for name in ("ties", "roll_off", "moving", "ghost_buncos", "tied_prizes")},
        **{name: form.number(name) or 0 for name in ("bunco_points", "mini_bunco_points", "bell_points")},
        "targets": [int(face) for face in re.findall("[1-6]", form["targets"])],
        "buy_in_cents": form.cents("buy_in") or 0,
        "prizes": [_prize(form, category) for category in CATEGORY_TITLES if f"prize_{category}" in form],
    }


def _prize(form: Form, category: str) -> dict[str, object]:
    if form["amounts"] == "percent":
        return {"category": category, "percent": form.number(f"amount_{category}")}
    return {"category": category, "cents": form.cents(f"amount_{category}")}


@route("GET", C + "/seasons", Need.ORGANISE)
def seasons_page(call: Call, context: Context, trouble: Trouble | None = None) -> Reply:
    editing = trouble.form["id"] if trouble else call.asked("edit")
    stored = seasons.read_season(context, editing) if editing in context.club.seasons else None
    return page(call, context, "seasons.html", trouble, editing=stored)


@route("POST", C + "/seasons", Need.ORGANISE)
def save_season(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        if "remove" in form:
            seasons.delete_season(context, form["id"])
            return redirect(call, call.here, "removed")
        season = Season.model_validate({name: form[name] for name in ("name", "start", "end")})
        if form["id"] in context.club.seasons:
            seasons.put_season(context, form["id"], season, "*")
        elif season not in context.club.seasons.values():
            seasons.put_season(context, _season_id(context, season), season)
        return redirect(call, call.here, "saved")

    return attempt(form, act, lambda trouble: seasons_page(call, context, trouble))


def _season_id(context: Context, season: Season) -> str:
    words = slug(season.name, 28)
    wanted = words if re.search("[a-z]", words) else f"season-{words}".strip("-")
    return f"{wanted}-{secrets.token_hex(2)}" if wanted in context.club.seasons else wanted
