"""The organiser's coming nights, and planning a year of them from plain choices."""

import calendar
from datetime import timedelta

from chalicelib.club.evening_details import EveningDetails
from chalicelib.core.errors import Impossible
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import add_evening
from chalicelib.service.schedule.schedule import Schedule, Scheduled, make_schedule, undo_schedule
from chalicelib.web.evenings.details import same_day, typed_plans
from chalicelib.web.roster.names import choosable
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page, redirect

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


WEEKDAYS = dict(zip(("MO", "TU", "WE", "TH", "FR", "SA", "SU"), calendar.day_name, strict=True))
# Her words, and the rule that they stand for.
PATTERNS = {
    "first": ("The first of the month", "FREQ=MONTHLY;BYDAY=1{}"),
    "second": ("The second of the month", "FREQ=MONTHLY;BYDAY=2{}"),
    "third": ("The third of the month", "FREQ=MONTHLY;BYDAY=3{}"),
    "fourth": ("The fourth of the month", "FREQ=MONTHLY;BYDAY=4{}"),
    "fifth": ("The fifth, where there is one", "FREQ=MONTHLY;BYDAY=5{}"),
    "last": ("The last of the month", "FREQ=MONTHLY;BYDAY=-1{}"),
    "first-third": ("The first and third", "FREQ=MONTHLY;BYDAY=1{0},3{0}"),
    "second-fourth": ("The second and fourth", "FREQ=MONTHLY;BYDAY=2{0},4{0}"),
    "weekly": ("Every week", "FREQ=WEEKLY;BYDAY={}"),
    "fortnightly": ("Every other week", "FREQ=WEEKLY;INTERVAL=2;BYDAY={0};WKST={1}"),
}
FIELDS = ("weekday", "which", "start", "end", "time", "seats", "first_host")


@route("GET", C + "/new-schedule", Need.ORGANISE)
def new_schedule(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    today = context.today()
    usual = {"start": str(today), "end": str(today + timedelta(364)), "time": "19:00", "seats": "12"}
    return _page(call, context, Form({name: [value] for name, value in usual.items()}), errors=errors)


@route("POST", C + "/new-schedule", Need.ORGANISE, safe_to_repeat=True)
def plan(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        if form["action"] == "change":
            return _page(call, context, form)
        wanted = _wanted(form)
        scheduled = make_schedule(context, wanted)
        if wanted.preview:
            return _page(call, context, form, scheduled)
        return redirect(call, f"/clubs/{context.club_id}/schedule?made={scheduled.id}")

    return attempt(
        context, form, act, lambda errors: _page(call, context, form, errors=errors), {"rule": "which"}
    )


def _wanted(form: Form) -> Schedule:
    if form["weekday"] not in WEEKDAYS:
        raise Impossible("Choose a day of the week.", "weekday")
    if form["which"] not in PATTERNS:
        raise Impossible("Choose which of those days you play.", "which")
    typed = {"start": form["start"], "end": form["end"], "time": form["time"] or None}
    wanted = Schedule.model_validate(
        typed | {"rule": "", "seats": form.number("seats"), "hosts": _turns(form)}
    )
    # Weeks begin on her start, so that every other week begins with the first such day.
    rule = PATTERNS[form["which"]][1].format(form["weekday"], list(WEEKDAYS)[wanted.start.weekday()])
    return wanted.but(rule=rule, preview=form["action"] != "save")


def _turns(form: Form) -> list[str]:
    hosts, first = form.all("hosts"), form["first_host"]
    if not first:
        return hosts
    if first not in hosts:
        raise Impossible("Tick her among the hostesses too.", "first_host")
    return hosts[hosts.index(first) :] + hosts[: hosts.index(first)]


def _page(
    call: Call,
    context: Context,
    chosen: Form,
    preview: Scheduled | None = None,
    errors: FormErrors | None = None,
) -> Reply:
    return page(
        call,
        context,
        "new_schedule.html",
        errors,
        chosen=chosen,
        preview=preview,
        fields=FIELDS,
        weekdays=WEEKDAYS.items(),
        patterns=[(name, words) for name, (words, _) in PATTERNS.items()],
        hostesses=[(p.id, p.name) for p in choosable(context) if p.status == "member"],
    )
