"""The host's page. Each group of its forms has a module, and an include in templates/evening/."""

from collections.abc import Collection

from chalicelib.club.evening import Evening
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
from chalicelib.service.evenings.evenings import DateTaken
from chalicelib.service.play.live import read_live
from chalicelib.service.roster.players import PlayerView, all_players
from chalicelib.service.schedule.replies import coming
from chalicelib.web import evening_details, planned_night
from chalicelib.web.attendance import ATTENDANCE_ACTIONS, attendance_values
from chalicelib.web.books_paid import PAID_ACTIONS, paid_values
from chalicelib.web.evening_replies import REPLY_ACTIONS, reply_values
from chalicelib.web.form_errors import FormErrors
from chalicelib.web.host_link import HOST_LINK_ACTIONS, host_link
from chalicelib.web.paths import E
from chalicelib.web.render import attempt, page
from chalicelib.web.round_forms import ROUND_ACTIONS, round_values
from chalicelib.web.scorer_link import LINK_ACTIONS, link_values

route = Routes()
ACTIONS = (
    ATTENDANCE_ACTIONS
    | ROUND_ACTIONS
    | LINK_ACTIONS
    | {"open": planned_night.open_night}
    | REPLY_ACTIONS
    | PAID_ACTIONS
)
ORGANISERS_ACTIONS = HOST_LINK_ACTIONS | {
    "delete": evening_details.delete,
    "cancel": planned_night.cancel,
    "uncancel": planned_night.cancel,
}


def choosable(context: Context, also: Collection[str] = ()) -> list[PlayerView]:
    playing = {*context.roster.members(context.merges), *context.roster.subs(context.merges), *also}
    return [player for player in all_players(context) if player.id in playing]


def same_day(errors: FormErrors | None) -> dict[str, Evening]:
    """The evenings to ask her about, if the form came back because its date is taken."""
    if errors and isinstance(errors.cause, DateTaken):
        return errors.cause.evenings
    return {}


@route("GET", E, Need.FOLLOW)
def host(call: Call, context: Context, evening: str, errors: FormErrors | None = None) -> Reply:
    night, live = context.night(evening), read_live(context, evening)
    stored, hosting = night.evening, context.caller.runs_evening
    seated = [player for table in live.seating for player in table.a + table.b if player != GHOST]
    values: dict[str, object] = {}
    if hosting:
        expected = coming(context, evening) if stored.is_planned else []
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
    on_paper = bool(context.cards(evening).current()) and night.current() == FIRST
    return page(
        call,
        context,
        "evening.html",
        errors,
        evening=stored,
        evening_id=evening,
        live=live,
        hosting=hosting,
        seated=seated,
        unseated=[p for p in night.here if p not in seated and p not in live.joining],
        playing=bool(live.seating) and not stored.closed and not on_paper,
        on_paper=on_paper,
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
        action = ORGANISERS_ACTIONS.get(form["action"], evening_details.save_details)
    return attempt(
        context,
        form,
        lambda: action(call, context, evening, form),
        lambda errors: host(call, context, evening, errors),
        {"name": "walk_in"},
    )
