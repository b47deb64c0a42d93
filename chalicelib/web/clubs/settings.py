"""Club settings, house rules and prizes."""

import re

from chalicelib.core.errors import Impossible
from chalicelib.game.rules import HouseRules
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, merge
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.clubs.clubs import ClubEdit, ClubView, edit_club, read_club
from chalicelib.service.context import Context
from chalicelib.service.money.entries import has_books
from chalicelib.web.clubs.front import time_zones
from chalicelib.web.money.prize_form import FIELDS, list_fields, other_prizes, saved_prizes, typed_prizes
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()
TEXTS = ("name", "timezone", "currency", "scoring")
FLAGS = ("public", "initials_in_public", "subs_on_boards")
RULE_CHOICES = ("ties", "roll_off", "moving", "ghost_buncos")
RULE_FLAGS = ("timed_rounds", "mini_bunco_ends_turn", "wipeout", "must_call")
RULE_NUMBERS = ("bunco_points", "mini_bunco_points", "bell_points")


@route("GET", C + "/settings", Need.ORGANISE)
def settings(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    zone = context.club.settings.timezone
    zones = list(({zone: zone} | dict(time_zones())).items())
    return page(
        call,
        context,
        "settings.html",
        errors,
        zones=zones,
        others=other_prizes(context.club.settings.rules),
        saved=_saved(read_club(context).value),
    )


@route("POST", C + "/settings", Need.ORGANISE)
def save_settings(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        stored = read_club(context)
        merged = merge(form, _saved(stored.value), together=[list_fields(stored.value.rules)])
        edit = _edit(merged, stored.value.rules)
        if edit.currency != stored.value.currency and has_books(context) and not form["kitty"]:
            raise Impossible(
                "The club has money written down. Is this a new sign for it, or other money?", "kitty"
            )
        edit_club(context, edit.but(same_kitty=form["kitty"] != "new"), stored.etag)
        return redirect(call, call.here, "saved")

    return attempt(context, form, act, lambda errors: settings(call, context, errors), FIELDS)


def _saved(club: ClubView) -> dict[str, object]:
    rules = club.rules
    saved = club.model_dump(include={*TEXTS, *FLAGS, "min_evenings", "date_order"})
    saved |= rules.model_dump(include={*RULE_CHOICES, *RULE_FLAGS, *RULE_NUMBERS})
    saved["targets"] = " ".join(map(str, rules.targets))
    return saved | saved_prizes(rules)


def _edit(form: Form, stored: HouseRules) -> ClubEdit:
    changes: dict[str, object] = {name: form[name] for name in TEXTS}
    changes |= {name: bool(form[name]) for name in FLAGS}
    changes["min_evenings"] = form.number("min_evenings")
    changes["date_order"] = form["date_order"] or None
    changes["rules"] = _rules(form) | typed_prizes(form, stored)
    return ClubEdit.model_validate(changes)


def _rules(form: Form) -> dict[str, object]:
    if not re.fullmatch(r"[1-6]([ ,]+[1-6])*", form["targets"]):
        raise Impossible("List each round's target, from 1 to 6, such as 2 3 4 5 6.", "targets")
    rules: dict[str, object] = {name: form[name] for name in RULE_CHOICES}
    rules |= {name: bool(form[name]) for name in RULE_FLAGS}
    rules |= {name: form.number(name) for name in RULE_NUMBERS}
    rules["targets"] = [int(face) for face in re.findall("[1-6]", form["targets"])]
    return rules
