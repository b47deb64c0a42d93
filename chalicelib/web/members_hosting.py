"""A member takes a hosting date, says where it is, gives it up or swaps it."""

from collections.abc import Callable

from chalicelib.club.index import Listed
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.wording import spoken
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, merge
from chalicelib.gateway.reply import Reply
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import coming_evenings
from chalicelib.service.schedule.hosting import give_up_hosting, swap_hosting, take_hosting
from chalicelib.web.members_home import was_planned
from chalicelib.web.members_night import NIGHTS_SHOWN
from chalicelib.web.render import redirect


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
    give_up_hosting(context, evening_id, player)
    return redirect(call, call.here, "date-given-up")


def _swap(call: Call, context: Context, evening_id: str, player: str, form: Form) -> Reply:
    if not form["other"]:
        raise Impossible("Choose the night that you will host instead.", "other")
    if form["other"] not in swap_choices(context, coming_evenings(context, NIGHTS_SHOWN), player):
        raise Conflict("That night has changed, so nothing was swapped. Choose again.", "other")
    other_id = form["other"].partition(":")[0]
    swap_hosting(context, evening_id, player, other_id)
    return redirect(call, f"/clubs/{context.club_id}/nights/{other_id}", "dates-swapped")


HOSTING_ACTIONS: dict[str, Callable[[Call, Context, str, str, Form], Reply]] = {
    "take": _take,
    "place": _set_place,
    "give-up": _give_up,
    "swap": _swap,
}
