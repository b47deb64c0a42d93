"""The host's page. Each group of its forms has a module, and an include in templates/evening/."""

from chalicelib.club.rounds import FIRST
from chalicelib.core.errors import Forbidden
from chalicelib.game.limits import GHOST
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.door.door import short_tables
from chalicelib.service.play.live import read_live
from chalicelib.service.play.progress import Progress
from chalicelib.service.schedule.hosting import address_of
from chalicelib.service.schedule.replies import expected_on
from chalicelib.web.access.evening_links import HOST_LINK_ACTIONS, LINK_ACTIONS, host_link, link_values
from chalicelib.web.evenings import details
from chalicelib.web.evenings.details import same_day
from chalicelib.web.money.paid import PAID_ACTIONS, paid_values
from chalicelib.web.play.attendance import ATTENDANCE_ACTIONS, attendance_values
from chalicelib.web.play.rounds import ROUND_ACTIONS, round_values
from chalicelib.web.roster.names import choosable
from chalicelib.web.schedule.replies import REPLY_ACTIONS, reply_values
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import E
from chalicelib.web.shell.render import attempt, page

route = Routes()
ACTIONS = (
    ATTENDANCE_ACTIONS
    | ROUND_ACTIONS
    | LINK_ACTIONS
    | {"open": details.open_night}
    | REPLY_ACTIONS
    | PAID_ACTIONS
)
ORGANISERS_ACTIONS = HOST_LINK_ACTIONS | {
    "delete": details.delete,
    "cancel": details.cancel,
    "uncancel": details.cancel,
}


@route("GET", E, Need.FOLLOW)
def host(call: Call, context: Context, evening: str, errors: FormErrors | None = None) -> Reply:
    night, live = context.night(evening), read_live(context, evening)
    stored, hosting = night.evening, context.caller.runs_evening
    seated = [player for table in live.seating for player in table.a + table.b if player != GHOST]
    values: dict[str, object] = {}
    if hosting:
        expected = expected_on(context, evening) if stored.is_planned else []
        values["expected"] = expected
        values["players"] = choosable(context, [*stored.players, *expected, *seated, stored.host or ""])
        values |= reply_values(call, context, evening)
        values["short_tables"] = short_tables(night)
        values |= paid_values(call, context, evening)
        values |= round_values(call, night)
        values |= attendance_values(call, context, night)
        values |= link_values(call, context, evening)
    if context.caller.role == "organiser":
        values["host_link"] = host_link(call, context, evening)
    only_cards = bool(context.cards(evening).current()) and night.current() == FIRST
    return page(
        call,
        context,
        "evening.html",
        errors,
        evening=stored,
        evening_id=evening,
        address=address_of(context, stored) if context.caller.sees_private and not stored.is_held else None,
        live=live,
        hosting=hosting,
        seated=seated,
        unseated=[p for p in night.here if p not in seated and p not in live.joining],
        playing=bool(live.seating or live.on_paper) and not (stored.closed or only_cards or live.played_out),
        only_cards=only_cards,
        shown_round=live.model_dump_json(include=set(Progress.model_fields) - {"people", "rules"}),
        play_has_begun=live.begun or night.current() != FIRST,
        same_day=same_day(errors),
        sent=errors.form["form"] if errors else "",
        **values,
    )


@route("POST", E, Need.HOST)
def change_evening(call: Call, context: Context, evening: str, form: Form) -> Reply:
    action = ACTIONS.get(form["action"])
    if action is None:
        if context.caller.role != "organiser":
            raise Forbidden("A hostess's link cannot change this. Ask the organiser.")
        action = ORGANISERS_ACTIONS.get(form["action"], details.save_details)
    return attempt(
        context,
        form,
        lambda: action(call, context, evening, form),
        lambda errors: host(call, context, evening, errors),
        {"name": "walk_in"},
    )
