"""An evening's links: the hostess's, the scorers', and the sheet with each table's own code."""

from chalicelib.club.seats import seating
from chalicelib.core.errors import KeyNeeded
from chalicelib.game.limits import MAX_TABLES
from chalicelib.game.seating import tables_for
from chalicelib.gateway import credentials
from chalicelib.gateway.call import Call
from chalicelib.gateway.dispatch import REFUSAL_COSTS
from chalicelib.gateway.forms import Form
from chalicelib.gateway.links import base_url
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access import keys
from chalicelib.service.access.admission import Need
from chalicelib.service.access.keys import revoke_all_of_kind
from chalicelib.service.access.sharing import find_evening_key, host_key
from chalicelib.service.access.tv import find_tv_code, make_tv_code, trade_tv_code
from chalicelib.service.context import NOBODY, Context
from chalicelib.web.shell.forms import form_errors
from chalicelib.web.shell.links import on_a_laptop, only_here, qr_code
from chalicelib.web.shell.paths import E
from chalicelib.web.shell.render import Action, page, redirect

route = Routes()
USUAL_TABLES = 3


def link_values(call: Call, context: Context, evening_id: str) -> dict[str, object]:
    link = _link(call, context, evening_id)
    return {
        "link": link,
        "qr": link and qr_code(link),
        "just_linked": call.asked("done") == "linked",
        "just_host_linked": call.asked("done") == "host-linked",
        "tv_code": find_tv_code(context, evening_id),
        "tv_address": base_url(call).partition("//")[2] + "/tv",
        "only_here": only_here(call),
        "on_a_laptop": on_a_laptop(call),
    }


@route("GET", E + "/table-codes", Need.HOST)
def table_codes(call: Call, context: Context, evening: str) -> Reply:
    night = context.night(evening)
    seated = len(seating(night, night.current()) or [])
    needed = max(seated, tables_for(len(night.evening.players))) or USUAL_TABLES
    choices = range(1, MAX_TABLES + 1)
    count = {str(number): number for number in choices}.get(call.asked("tables"), needed)
    link = _link(call, context, evening)
    codes = [qr_code(f"{link}&table={table}") for table in choices[:count]] if link else []
    return page(
        call,
        context,
        "table_codes.html",
        evening=night.evening,
        codes=codes,
        choices=choices,
        only_here=only_here(call),
    )


def _link(call: Call, context: Context, evening_id: str) -> str | None:
    key = find_evening_key(context, evening_id, "scorer")
    return key and f"{base_url(call)}/clubs/{context.club_id}/evenings/{evening_id}/score?key={key}"


def _make(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    keys.issue_scorer_key(context, evening_id, keys.NewScorerKey())
    return redirect(call, call.here, "linked")


def _revoke(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    keys.revoke_all_of_kind(context, evening_id, "scorer")
    return redirect(call, call.here, "revoked")


def _make_tv_code(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    make_tv_code(context, evening_id)
    return redirect(call, call.here + "?code=new#tv")


LINK_ACTIONS: dict[str, Action] = {"link": _make, "revoke": _revoke, "tv": _make_tv_code}


@route("GET", "/tv", Need.NOTHING)
def join_tv(call: Call) -> Reply:
    typed = call.asked("code")
    if not typed:
        return page(call, None, "tv.html", typed="")
    call.charge_stranger(REFUSAL_COSTS)  # before the look, so that a right guess is held back too
    try:
        opens, key = trade_tv_code(call.runtime.context("", NOBODY), typed)
    except KeyNeeded as error:
        return page(call, None, "tv.html", form_errors(Form(), error, {}), typed=typed)
    cookie = credentials.remember(call, "viewer", key, opens.club, opens.evening)
    return redirect(call, f"/clubs/{opens.club}/evenings/{opens.evening}/board", cookies=[cookie])


def host_link(call: Call, context: Context, evening_id: str) -> str | None:
    key = find_evening_key(context, evening_id, "host")
    return key and f"{base_url(call)}/clubs/{context.club_id}/evenings/{evening_id}?key={key}"


def _make_host_link(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    host_key(context, evening_id)
    return redirect(call, call.here, "host-linked")


def _revoke_host_link(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    revoke_all_of_kind(context, evening_id, "host")
    return redirect(call, call.here, "revoked")


HOST_LINK_ACTIONS: dict[str, Action] = {"host-link": _make_host_link, "revoke-host-link": _revoke_host_link}
