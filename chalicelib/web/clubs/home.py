"""A club's home: the one thing for this person to do today, the last night's winners, and her own place."""

from datetime import timedelta
from typing import NamedTuple

from chalicelib.club.index import NIGHT_LINGERS, Listed
from chalicelib.core.errors import NotFound
from chalicelib.core.model import is_id
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.links import base_url
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.clubs.desk import cannot_be_locked_out, read_desk
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import evenings_back_from, waiting_to_start
from chalicelib.service.money.prizes import read_prizes
from chalicelib.service.schedule.replies import just_seated, read_reminder
from chalicelib.service.standings.race import season_so_far
from chalicelib.service.standings.standings import latest_period, read_standings
from chalicelib.web.schedule.members import send_reply
from chalicelib.web.schedule.nights import MembersNight, leads_home, next_night_values
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.links import only_here
from chalicelib.web.shell.lists import podium
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page

route = Routes()
REMIND_FROM, RESULTS_FOR, LEFT_OPEN_FOR = timedelta(days=7), timedelta(days=2), timedelta(days=14)
RECENT = 4


class Step(NamedTuple):
    words: str
    path: str


@route("GET", C, Need.VIEW)
def home(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    recent, coming = evenings_back_from(context, context.today(), RECENT), next_night_values(context)
    last = next((each for each in recent if each.closed), None)
    season = season_so_far(context, latest_period(context)).season
    night = coming["night"] if isinstance(coming["night"], MembersNight) else None
    is_organiser = context.caller.role == "organiser"
    return page(
        call,
        context,
        "home.html",
        errors,
        step=_next_step(context, recent, night),
        texts=_texts_due(call, context, night) if night and _runs(context, night.host) else None,
        last=last,
        winners=[prize for prize in read_prizes(context, last.id).prizes if prize.winners] if last else [],
        standings=read_standings(context, season.id),
        podium=podium,
        desk=read_desk(context) if is_organiser else None,
        may_be_locked_out=is_organiser and not cannot_be_locked_out(context),
        **coming,
    )


def _runs(context: Context, host: str | None) -> bool:
    caller = context.caller
    return caller.role == "organiser" or (caller.is_personal and caller.player == host)


def _next_step(context: Context, recent: list[Listed], night: MembersNight | None) -> Step | None:
    """With none, it is to remind the others or to reply."""
    today, is_organiser = context.today(), context.caller.role == "organiser"
    for each in recent:
        path, runs = f"/evenings/{each.id}", _runs(context, each.host)
        if not each.closed and today - each.date <= (LEFT_OPEN_FOR if runs else NIGHT_LINGERS):
            if not runs and context.caller.sees_private and context.evening(each.id).collect_cards:
                return Step("Hand in your card", path + "/my-card")
            if not (runs and context.club.settings.on_paper) or each.fundraiser:
                return Step("Go to the night", path)
            if len(context.cards(each.id).current()) < max(1, len(context.evening(each.id).players)):
                return Step("Enter the cards", path + "/cards")
            return Step("Finish the night", path + "/prizes")
    waiting = waiting_to_start(context) if is_organiser or context.caller.is_personal else []
    if planned := next((each for each in waiting if _runs(context, each.host)), None):
        words = "Start the night" if planned.date == today else "Enter last night's scores"
        return Step(words, f"/evenings/{planned.id}")
    if recent and today - recent[0].date <= RESULTS_FOR and _runs(context, recent[0].host):
        return Step("Send the results", f"/evenings/{recent[0].id}/prizes#share")
    step = read_desk(context).setting_up if is_organiser else None
    if step and not (step == "invite" and night and (night.replies.in_ or night.replies.out)):
        return Step("Send the invitation" if step == "invite" else "Go on setting up", f"/setup/{step}")
    if is_organiser and not night:
        return (
            Step("Plan the year", "/new-schedule")
            if context.roster.players
            else Step("Add your people", "/setup/people")
        )
    return None


def _texts_due(call: Call, context: Context, night: MembersNight) -> dict[str, object]:
    is_near = night.evening.date - context.today() <= REMIND_FROM and night.replies.state == "open"
    is_due = is_near and (night.replies.silent or night.replies.open_seats)
    reminder = read_reminder(context, night.id, base_url(call), only_here(call)).text if is_due else None
    return {"reminder": reminder, "seated": just_seated(context, night.id)}


@route("POST", C, Need.MEMBER)
def reply_from_home(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        evening_id = form["evening"]
        if not is_id(evening_id):
            raise NotFound("That night is not on the schedule.")
        # "Saved" must stand above the night that she answered for.
        its_page = f"/clubs/{context.club_id}/nights/{evening_id}"
        return send_reply(
            call, context, evening_id, form, call.here if leads_home(context, evening_id) else its_page
        )

    return attempt(context, form, act, lambda errors: home(call, context, errors))
