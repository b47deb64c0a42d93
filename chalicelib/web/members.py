"""The members' pages: the coming nights, and one night with its replies."""

from chalicelib.club.replies import Answer
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.wording import spoken
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.links import calendar_url
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import coming_evenings
from chalicelib.service.schedule.replies import reply
from chalicelib.web.form_errors import FormErrors
from chalicelib.web.members_home import was_planned
from chalicelib.web.members_hosting import HOSTING_ACTIONS, swap_choices
from chalicelib.web.members_night import NIGHTS_SHOWN, night_for, who_is_asking
from chalicelib.web.paths import C
from chalicelib.web.render import attempt, page, redirect

route = Routes()
ANSWERS: dict[str, Answer | None] = {"in": "in", "out": "out", "none": None}


@route("GET", C + "/nights", Need.MEMBER)
def nights(call: Call, context: Context) -> Reply:
    coming = coming_evenings(context, NIGHTS_SHOWN)
    return page(
        call,
        context,
        "members/nights.html",
        nights=[(night, night.host) for night in coming if was_planned(night)],
        me=who_is_asking(context),
        calendar=calendar_url(call, context),
        on_a_laptop=call.origin.startswith("http:"),
    )


@route("GET", C + "/nights/{evening}", Need.MEMBER)
def one_night(call: Call, context: Context, evening: str, errors: FormErrors | None = None) -> Reply:
    night = night_for(context, evening)
    is_hers = night.me is not None and night.me == night.host
    others = coming_evenings(context, NIGHTS_SHOWN) if is_hers else []
    swaps = swap_choices(context, others, night.me)
    return page(call, context, "members/night.html", errors, night=night, swaps=swaps)


@route("POST", C + "/nights/{evening}", Need.MEMBER)
def change_night(call: Call, context: Context, evening: str, form: Form) -> Reply:
    def act() -> Reply:
        if form["form"] in HOSTING_ACTIONS:
            player = _as_shown(context, evening, form)
            return HOSTING_ACTIONS[form["form"]](call, context, evening, player, form)
        send_reply(context, evening, form)
        return redirect(call, call.here, "saved")

    return attempt(context, form, act, lambda errors: one_night(call, context, evening, errors))


def send_reply(context: Context, evening_id: str, form: Form) -> None:
    player = _as_shown(context, evening_id, form)
    if form["sub"]:
        reply(context, evening_id, player, "out", form["sub"])
    elif form["answer"] in ANSWERS:
        reply(context, evening_id, player, ANSWERS[form["answer"]])
    else:
        raise Impossible("Tap In or Out.", "answer")


def _as_shown(context: Context, evening_id: str, form: Form) -> str:
    """Who is asking. A page that was left open acts only for the name and the date that it showed."""
    player = who_is_asking(context)
    if player is None:
        raise Conflict("Nothing was saved. Pick your name first.")
    if context.merges.person(form["player"]) != player:
        name = context.roster.name(player)
        raise Conflict(f"Nothing was saved: that page showed another name. This device is now {name}’s.")
    day = context.evening(evening_id).date
    if form["date"] != day.isoformat():
        raise Conflict(f"Nothing was saved: that night has moved to {spoken(day)}. Please answer again.")
    return player
