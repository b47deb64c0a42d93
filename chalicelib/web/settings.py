"""Club settings, house rules and prizes."""

import re

from chalicelib.core.errors import Impossible
from chalicelib.core.wording import amount
from chalicelib.game.prize_list import CATEGORY_TITLES
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.merging import merge
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.clubs.clubs import ClubEdit, ClubView, edit_club, read_club
from chalicelib.service.context import Context
from chalicelib.web.front import time_zones
from chalicelib.web.paths import C
from chalicelib.web.render import Trouble, attempt, page, redirect

route = Routes()
TEXTS = ("name", "timezone", "currency")
FLAGS = ("public", "initials_in_public", "subs_on_boards")
RULE_CHOICES = ("ties", "roll_off", "moving", "ghost_buncos", "tied_prizes")
RULE_FLAGS = ("timed_rounds", "mini_bunco_ends_turn", "wipeout", "must_call", "one_prize_each")
RULE_NUMBERS = ("bunco_points", "mini_bunco_points", "bell_points")
# The amounts are all sums or all shares of one pot, so two people's prizes cannot be mixed.
PRIZES = ("amounts", *(f"prize_{c}" for c in CATEGORY_TITLES), *(f"amount_{c}" for c in CATEGORY_TITLES))
FIELDS = {"rules": "amounts", "rules.buy_in_cents": "buy_in"}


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
        saved=_saved(read_club(context).value),
    )


@route("POST", C + "/settings", Need.ORGANISE)
def save_settings(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        stored = read_club(context)
        merged = merge(form, _saved(stored.value), together=[PRIZES])
        edit_club(context, _edit(merged), stored.etag)
        return redirect(call, call.here, "saved")

    return attempt(form, act, lambda trouble: settings(call, context, trouble), FIELDS)


def _saved(club: ClubView) -> dict[str, object]:
    rules = club.rules
    saved = club.model_dump(include={*TEXTS, *FLAGS, "min_evenings", "date_order"})
    saved |= rules.model_dump(include={*RULE_CHOICES, *RULE_FLAGS, *RULE_NUMBERS})
    saved |= dict.fromkeys(PRIZES)
    saved["targets"] = " ".join(map(str, rules.targets))
    saved["buy_in"] = amount(rules.buy_in_cents or None)
    shares = any(prize.percent for prize in rules.prizes)
    saved["amounts"] = "percent" if shares else "sums"
    for prize in rules.prizes:
        saved[f"prize_{prize.category}"] = True
        saved[f"amount_{prize.category}"] = prize.percent if shares else amount(prize.cents)
    return saved


def _edit(form: Form) -> ClubEdit:
    changes: dict[str, object] = {name: form[name] for name in TEXTS}
    changes |= {name: bool(form[name]) for name in FLAGS}
    changes["min_evenings"] = form.number("min_evenings")
    changes["date_order"] = form["date_order"] or None
    changes["rules"] = _rules(form)
    return ClubEdit.model_validate(changes)


def _rules(form: Form) -> dict[str, object]:
    if not re.fullmatch(r"[1-6]([ ,]+[1-6])*", form["targets"]):
        raise Impossible("List each round's target, from 1 to 6, such as 2 3 4 5 6.", "targets")
    rules: dict[str, object] = {name: form[name] for name in RULE_CHOICES}
    rules |= {name: bool(form[name]) for name in RULE_FLAGS}
    rules |= {name: form.number(name) for name in RULE_NUMBERS}
    rules["targets"] = [int(face) for face in re.findall("[1-6]", form["targets"])]
    rules["buy_in_cents"] = form.cents("buy_in") or 0
    if any(map(form.edited, PRIZES)):
        rules["prizes"] = _prizes(form)
    return rules


def _prizes(form: Form) -> list[dict[str, object]]:
    prizes: list[dict[str, object]] = []
    for category, title in CATEGORY_TITLES.items():
        name = f"amount_{category}"
        if not form[f"prize_{category}"]:
            # Unticking a prize takes its old amount away with it. A newly typed one was meant.
            if form[name] and form.edited(name):
                raise Impossible(f"Tick {title} to give this prize, or clear its amount.", name)
        elif form["amounts"] == "percent":
            prizes.append({"category": category, "percent": form.number(name, most=100)})
        else:
            prizes.append({"category": category, "cents": form.cents(name)})
    return prizes
