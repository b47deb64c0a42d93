"""The page that opens an evening."""

from chalicelib.club.evening_details import EveningDetails
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import waiting_to_start
from chalicelib.service.evenings.opening import Arrivals, join_evening, open_evening
from chalicelib.service.schedule.replies import expected_on
from chalicelib.web.evenings.details import same_day
from chalicelib.web.roster.names import choosable
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.people import typed_names
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()


@route("GET", C + "/new-evening", Need.ORGANISE)
def new_evening(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    planned = next((each for each in waiting_to_start(context) if not each.fundraiser), None)
    expected = expected_on(context, planned.id) if planned else []
    return page(
        call,
        context,
        "new_evening.html",
        errors,
        players=choosable(context, expected),
        same_day=same_day(errors),
        planned=planned,
        expected=expected,
    )


@route("POST", C + "/new-evening", Need.ORGANISE)
def open_it(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        day = EveningDetails.model_validate({"date": form["date"] or None}).date or context.today()
        came = Arrivals(form.all("players"), typed_names(form))
        # If she has changed the date since she was asked, her answer was about another day.
        if form["join"] and context.evening(form["join"]).date == day:
            evening_id = form["join"]
            join_evening(context, evening_id, came)
        else:
            evening_id = open_evening(context, day, came, "in_standings" in form, form["besides"].split())
        address = f"/clubs/{context.club_id}/evenings/{evening_id}"
        return redirect(call, f"{address}/cards" if form["paper"] else address)

    return attempt(context, form, act, lambda errors: new_evening(call, context, errors))
