"""The members' pages: picking a name, the coming nights, replying, and hosting dates."""

from collections.abc import Callable
from urllib.parse import urlencode

from chalicelib.club.index import Listed
from chalicelib.club.replies import Answer
from chalicelib.core.errors import Conflict, Forbidden, Impossible
from chalicelib.core.model import is_id
from chalicelib.core.wording import spoken
from chalicelib.gateway.call import Call
from chalicelib.gateway.credentials import remember_name
from chalicelib.gateway.forms import Form, merge
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import coming_evenings
from chalicelib.service.evenings.states import allows
from chalicelib.service.schedule.hosting import give_up_hosting, swap_hosting, take_hosting
from chalicelib.service.schedule.replies import SeatAtStake, reply
from chalicelib.web.schedule.nights import NIGHTS_SHOWN, by_name, night_for, was_planned, who_is_asking
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()
ANSWERS: dict[str, Answer | None] = {"in": "in", "out": "out", "none": None}


@route("GET", C + "/nights/{evening}", Need.MEMBER)
def one_night(call: Call, context: Context, evening: str, errors: FormErrors | None = None) -> Reply:
    night = night_for(context, evening)
    is_hers = night.me is not None and night.me == night.host
    others = coming_evenings(context, NIGHTS_SHOWN) if is_hers else []
    swaps = swap_choices(context, others, night.me)
    may_leave = allows(context, evening, "leave_hosting")
    return page(
        call,
        context,
        "members/night.html",
        errors,
        night=night,
        swaps=swaps,
        may_leave=may_leave,
        asks_out=call.reads and call.asked("ask") == "out" and bool(is_hers or night.replies.waiting),
        sub=call.asked("sub") if call.asked("sub") in night.sub_list else None,
    )


@route("POST", C + "/nights/{evening}", Need.MEMBER)
def change_night(call: Call, context: Context, evening: str, form: Form) -> Reply:
    def act() -> Reply:
        if form["form"] in HOSTING_ACTIONS:
            player = _as_shown(context, evening, form)
            return HOSTING_ACTIONS[form["form"]](call, context, evening, player, form)
        return send_reply(call, context, evening, form, call.here)

    return attempt(context, form, act, lambda errors: one_night(call, context, evening, errors))


def send_reply(call: Call, context: Context, evening_id: str, form: Form, back_to: str) -> Reply:
    player, sub = _as_shown(context, evening_id, form), form["sub"] or None
    if not sub and form["answer"] not in ANSWERS:
        raise Impossible("Tap In or Out.", "answer")
    if form["sure"] == "no-hosting":
        give_up_hosting(context, evening_id, player)
    try:
        reply(context, evening_id, player, "out" if sub else ANSWERS[form["answer"]], sub, not form["sure"])
    except SeatAtStake:
        question = urlencode({"ask": "out", "sub": sub or ""})
        return redirect(call, f"/clubs/{context.club_id}/nights/{evening_id}?{question}")
    return redirect(call, back_to, "out-and-open" if form["sure"] == "no-hosting" else "saved")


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


def swap_choices(context: Context, nights: list[Listed], me: str | None) -> dict[str, str]:
    """A choice holds the date and hostess that she saw, so it is void once either has changed."""
    choices = {}
    for night in nights:
        host = night.host
        if host != me and was_planned(night) and not night.cancelled:
            name = context.roster.name(host) if host else "no hostess yet"
            choices[f"{night.id}:{night.date}:{host or ''}"] = f"{spoken(night.date)}: {name}"
    return choices


def _take(call: Call, context: Context, evening_id: str, player: str, form: Form) -> Reply:
    take_hosting(context, evening_id, player)
    return redirect(call, call.here, "you-host")


def _set_place(call: Call, context: Context, evening_id: str, player: str, form: Form) -> Reply:
    evening = context.evening(evening_id)
    if context.merges.person_if_any(evening.host) != player:
        raise Conflict("You no longer host this night, so the place was not saved.")
    place = merge(form, {"place": evening.place})["place"]
    if not place:
        raise Impossible("Type where it is.", "place")
    take_hosting(context, evening_id, player, place)
    return redirect(call, call.here, "saved")


def _give_up(call: Call, context: Context, evening_id: str, player: str, form: Form) -> Reply:
    hosted = give_up_hosting(context, evening_id, player)
    return redirect(call, call.here, "given-up-link-ended" if hosted.ended_links else "date-given-up")


def _swap(call: Call, context: Context, evening_id: str, player: str, form: Form) -> Reply:
    if not form["other"]:
        raise Impossible("Choose the night that you will host instead.", "other")
    if form["other"] not in swap_choices(context, coming_evenings(context, NIGHTS_SHOWN), player):
        raise Conflict("That night has changed, so nothing was swapped. Choose again.", "other")
    other_id = form["other"].partition(":")[0]
    done = (
        "swapped-links-ended"
        if swap_hosting(context, evening_id, player, other_id).ended_links
        else "dates-swapped"
    )
    return redirect(call, f"/clubs/{context.club_id}/nights/{other_id}", done)


HOSTING_ACTIONS: dict[str, Callable[[Call, Context, str, str, Form], Reply]] = {
    "take": _take,
    "place": _set_place,
    "give-up": _give_up,
    "swap": _swap,
}


@route("GET", C + "/name", Need.MEMBER)
def names(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    members = by_name(context, context.roster.members(context.merges))
    subs = by_name(context, context.roster.subs(context.merges))
    return page(call, context, "members/name.html", errors, members=members, subs=subs)


@route("POST", C + "/name", Need.MEMBER, safe_to_repeat=True)
def pick(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        if context.caller.is_personal:
            raise Forbidden("This link is one player’s own, so its name cannot be changed.")
        player = context.merges.person(form["player"])
        if player and player not in context.roster.members(context.merges) + context.roster.subs(
            context.merges
        ):
            raise Conflict("That name is no longer on the list. Pick another, or ask the organiser.")
        path = f"/clubs/{context.club_id}"
        if is_id(call.asked("night")):
            path += f"/nights/{call.asked('night')}"
        return redirect(call, path, cookies=[remember_name(call, context.club_id, player)])

    return attempt(context, form, act, lambda errors: names(call, context, errors))
