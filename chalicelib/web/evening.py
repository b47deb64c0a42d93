"""The host's pages: open an evening, say who came, and hand out the prizes."""

import random
from collections.abc import Collection
from typing import get_args

from chalicelib.club.evening import EveningDetails
from chalicelib.core.errors import Impossible
from chalicelib.game.limits import GHOST
from chalicelib.game.prizes import RECORDED
from chalicelib.game.rules import Category
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access import keys
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import edit_evening, free_id, put_evening
from chalicelib.service.evenings.live import read_live
from chalicelib.service.money.prizes import read_prizes
from chalicelib.service.roster.players import PlayerView, all_players
from chalicelib.web.links import base_url, only_here, qr_code
from chalicelib.web.paths import C, E
from chalicelib.web.render import Trouble, attempt, page, redirect
from chalicelib.web.roster import add_typed_names

route = Routes()


def choosable(context: Context, also: Collection[str] = ()) -> list[PlayerView]:
    return [p for p in all_players(context) if p.id in also or (p.status != "retired" and not p.merged_into)]


@route("GET", C + "/new-evening", Need.ORGANISE)
def new_evening(call: Call, context: Context, trouble: Trouble | None = None) -> Reply:
    return page(call, context, "new_evening.html", trouble, players=choosable(context))


@route("POST", C + "/new-evening", Need.ORGANISE)
def open_evening(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        day = EveningDetails.model_validate({"date": form["date"] or None}).date or context.today()
        came, evenings = (
            {*form.all("players"), *add_typed_names(context, form, "sub")} - {GHOST},
            context.evenings(),
        )
        if not came:
            raise Impossible("Tick who came, or type their names.", "players")
        # The same form sent twice opens one evening.
        twins = (i for i, e in evenings.items() if e.date == day and set(e.players) == came and not e.closed)
        evening_id = next(twins, None) or free_id(day, evenings)
        if evening_id not in evenings:
            drawn = random.sample(sorted(came), len(came))
            put_evening(
                context,
                evening_id,
                EveningDetails(date=day, players=drawn, in_standings="in_standings" in form),
            )
            keys.issue_scorer_key(context, evening_id, keys.NewScorerKey())
        return redirect(
            call, f"/clubs/{context.club_id}/evenings/{evening_id}" + "/cards" * ("paper" in form)
        )

    return attempt(form, act, lambda trouble: new_evening(call, context, trouble))


@route("GET", E, Need.FOLLOW)
def host(call: Call, context: Context, evening: str, trouble: Trouble | None = None) -> Reply:
    stored, live = context.evening(evening), read_live(context, evening)
    seated = {player for table in live.seating for player in table.a + table.b}
    key = next(filter(None, (keys.shown_again(context, record) for record in stored.keys)), None)
    link = key and f"{base_url(call)}{call.here}/score?key={key}"
    return page(
        call,
        context,
        "evening.html",
        trouble,
        evening=stored,
        evening_id=evening,
        live=live,
        unseated=[context.shown.name(p) for p in map(context.club.person, stored.players) if p not in seated],
        on_paper=bool(context.cards(evening).current()) and (live.game, live.round) == (1, 1),
        players=choosable(context, [*stored.players, stored.host or ""])
        if context.caller.role == "organiser"
        else [],
        link=link,
        qr=link and qr_code(link),
        only_here=only_here(call),
    )


@route("POST", E, Need.ORGANISE)
def change_evening(call: Call, context: Context, evening: str, form: Form) -> Reply:
    def act() -> Reply:
        match form["action"]:
            case "link":
                keys.issue_scorer_key(context, evening, keys.NewScorerKey())
            case "revoke":
                for record in context.evening(evening).keys:
                    keys.revoke_scorer_key(context, evening, record.id)
                return redirect(call, call.here, "revoked")
            case _:
                edit_evening(
                    context, evening, EveningDetails.model_validate(_changes(context, evening, form))
                )
        return redirect(call, call.here, "saved")

    return attempt(form, act, lambda trouble: host(call, context, evening, trouble))


def _changes(context: Context, evening_id: str, form: Form) -> dict[str, object]:
    if form["action"] == "rules":
        return {"rules": context.club.settings.rules.model_dump()}
    if form["action"] == "players":
        # Only what she ticked or unticked, so that a page left open does not undo another's change.
        ticked, was = form.all("players") + add_typed_names(context, form, "sub"), form.all("was")
        staying = [
            player for player in context.evening(evening_id).players if player in ticked or player not in was
        ]
        return {"players": list(dict.fromkeys(staying + [player for player in ticked if player not in was]))}
    optional = {name: form[name] or None for name in ("title", "host")}
    return {"date": form["date"], "in_standings": "in_standings" in form, **optional}


@route("GET", E + "/prizes", Need.FOLLOW)
def prizes(call: Call, context: Context, evening: str, trouble: Trouble | None = None) -> Reply:
    people = [(person.id, person.name) for person in read_live(context, evening).people if person.id != GHOST]
    return page(
        call,
        context,
        "prizes.html",
        trouble,
        evening=context.evening(evening),
        sheet=read_prizes(context, evening),
        people=people,
    )


@route("POST", E + "/prizes", Need.ORGANISE)
def settle_prizes(call: Call, context: Context, evening: str, form: Form) -> Reply:
    def act() -> Reply:
        # A winner is sent only if she changed it: a bunco may have moved the traveller since the page loaded.
        changed = [name for name in RECORDED if name in form and form[name] != form[f"was_{name}"]]
        changes: dict[str, object] = {name: form[name] or None for name in changed}
        changes["pot_cents"] = form.cents("pot")
        changes["roll_offs"] = {c: form[f"roll_off_{c}"] for c in get_args(Category) if form[f"roll_off_{c}"]}
        if form["action"] in ("closed", "reopened"):
            changes["closed"] = form["action"] == "closed"
        edit_evening(context, evening, EveningDetails.model_validate(changes))
        return redirect(call, call.here, form["action"] if "closed" in changes else "saved")

    return attempt(form, act, lambda trouble: prizes(call, context, evening, trouble))
