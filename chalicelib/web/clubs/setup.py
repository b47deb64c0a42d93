"""Setting a club up after its name: people, when, money, and the invitation. She can leave, and come back."""

from itertools import pairwise
from typing import get_args

from chalicelib.club.desk import SetupStep
from chalicelib.core.errors import NotFound
from chalicelib.core.wording import amount
from chalicelib.game.rules import HouseRules
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.access.sharing import member_link_key
from chalicelib.service.clubs.clubs import ClubEdit, edit_club
from chalicelib.service.clubs.desk import note_on_desk, read_desk
from chalicelib.service.context import Context
from chalicelib.service.roster.people import add_listed
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.links import invitation, on_a_laptop, only_here
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.people import typed_people
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()
STEPS: tuple[SetupStep, ...] = get_args(SetupStep)


@route("GET", C + "/setup/{step}", Need.ORGANISE)
def setup(call: Call, context: Context, step: str, errors: FormErrors | None = None) -> Reply:
    if step not in STEPS:
        raise NotFound("There is no such step.")
    if step == "when":
        return redirect(call, f"/clubs/{context.club_id}/new-schedule?setup=yes")
    return page(
        call,
        context,
        "setup.html",
        errors,
        step=step,
        is_asked_anew=read_desk(context).setting_up not in (None, "invite"),
        number=STEPS.index(step) + 2,
        buy_in=amount(context.club.settings.rules.buy_in_cents or None),
        invitation=invitation(call, context),
        only_here=only_here(call),
        on_a_laptop=on_a_laptop(call),
    )


@route("POST", C + "/setup/{step}", Need.ORGANISE)
def set_up(call: Call, context: Context, step: str, form: Form) -> Reply:
    def act() -> Reply:
        if step == "people":
            add_listed(context, typed_people(form), ())
        elif step == "money":
            rules = HouseRules(buy_in_cents=form.cents("buy_in") or 0)
            edit_club(
                context, ClubEdit.model_validate({"rules": rules, "scoring": form["scoring"] or "paper"})
            )
            member_link_key(context)
        return on_from(call, context, step)

    return attempt(context, form, act, lambda errors: setup(call, context, step, errors))


def on_from(call: Call, context: Context, step: str) -> Reply:
    following = next((after for before, after in pairwise(STEPS) if before == step), None)
    if read_desk(context).setting_up:
        note_on_desk(context, setting_up=following)
    return redirect(call, f"/clubs/{context.club_id}" + (f"/setup/{following}" if following else ""))
