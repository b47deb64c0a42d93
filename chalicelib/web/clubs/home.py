"""A club's home, and the list of all its evenings."""

from datetime import date, timedelta

from chalicelib.club.index import Listed
from chalicelib.core.errors import NotFound
from chalicelib.core.model import is_id
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import bring_back_evening, deleted_evenings
from chalicelib.service.evenings.index import evenings_back_from, evenings_from
from chalicelib.service.standings.race import outcomes_of
from chalicelib.service.standings.standings import latest_period, read_standings
from chalicelib.web.schedule.members import send_reply
from chalicelib.web.schedule.nights import leads_home, next_night_values
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.lists import podium
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()
PAST_SHOWN, COMING_SHOWN, ALL_SHOWN = 8, 50, 2_000


@route("GET", C, Need.VIEW)
def home(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    today = context.today()
    yesterday = today - timedelta(1)
    recent = evenings_back_from(context, yesterday, PAST_SHOWN)
    ahead = evenings_from(context, today, COMING_SHOWN)
    # An evening that runs past midnight is still tonight's.
    tonight = [evening for evening in recent if evening.date == yesterday and not evening.closed]
    tonight += [evening for evening in ahead if evening.date == today and _is_listed(context, evening)]
    return page(
        call,
        context,
        "home.html",
        errors,
        tonight=tonight,
        coming=[evening for evening in ahead if evening.date > today and evening.is_held],
        past=[evening for evening in recent if evening not in tonight],
        outcomes=outcomes_of(context, recent),
        has_more=len(recent) == PAST_SHOWN,
        standings=read_standings(context, latest_period(context).id),
        podium=podium,
        books_shown=context.club.books_shown,
        **next_night_values(context),
    )


def _is_listed(context: Context, evening: Listed) -> bool:
    """A night that is only planned has nothing to follow yet, but the organiser opens it from here."""
    return evening.is_held or (context.caller.role == "organiser" and not evening.cancelled)


@route("POST", C, Need.MEMBER)
def reply_from_home(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        evening_id = form["evening"]
        if not is_id(evening_id):
            raise NotFound("That night is not on the schedule.")
        # "Saved" must stand above the night that she answered for.
        back_to = (
            call.here if leads_home(context, evening_id) else f"/clubs/{context.club_id}/nights/{evening_id}"
        )
        return send_reply(call, context, evening_id, form, back_to)

    return attempt(context, form, act, lambda errors: home(call, context, errors))


@route("GET", C + "/evenings", Need.VIEW)
def all_evenings(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    deleted = deleted_evenings(context).evenings if context.caller.role == "organiser" else []
    return page(
        call,
        context,
        "evenings.html",
        errors,
        evenings=evenings_back_from(context, date.max, ALL_SHOWN),
        deleted=deleted,
        just_deleted=[evening for evening in deleted if evening.id == call.asked("deleted")],
    )


@route("POST", C + "/evenings", Need.ORGANISE)
def bring_back(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        if form["evening"] not in context.stored_evenings():
            raise NotFound("That evening is not among the deleted ones.")
        bring_back_evening(context, form["evening"])
        return redirect(call, f"{call.here}/{form['evening']}", "brought-back")

    return attempt(context, form, act, lambda errors: all_evenings(call, context, errors))
