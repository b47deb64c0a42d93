"""The organiser's coming nights. They are read from the facts, so that what she has just saved is there."""

from chalicelib.club.evening_details import EveningDetails
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import add_evening
from chalicelib.service.schedule.schedule import undo_schedule
from chalicelib.web.evening import choosable, same_day
from chalicelib.web.evening_details import typed_plans
from chalicelib.web.form_errors import FormErrors
from chalicelib.web.paths import C
from chalicelib.web.render import attempt, page, redirect

route = Routes()


@route("GET", C + "/schedule", Need.ORGANISE)
def schedule(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    evenings, today = context.evenings(), context.today()
    nights = {i: night for i, night in evenings.items() if night.date >= today or not night.is_held}
    made_by = call.asked("made") or call.asked("undone")
    return page(
        call,
        context,
        "schedule.html",
        errors,
        coming={i: night for i, night in nights.items() if night.date >= today},
        missed={i: night for i, night in nights.items() if night.date < today},
        made=[night for night in evenings.values() if night.schedule == made_by],
        undone=bool(call.asked("undone")),
        players=choosable(context),
        same_day=same_day(errors),
    )


@route("POST", C + "/schedule", Need.ORGANISE)
def change_schedule(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        if form["undo"].isascii() and form["undo"].isalnum():
            undo_schedule(context, form["undo"])
            return redirect(call, f"{call.here}?undone={form['undo']}")
        typed = {"date": form["date"], "title": form["title"] or None, "host": form["host"] or None}
        details = EveningDetails.model_validate(typed | typed_plans(form))
        add_evening(context, details, form["besides"].split(), planned=True)
        return redirect(call, call.here, "saved")

    return attempt(context, form, act, lambda errors: schedule(call, context, errors))
