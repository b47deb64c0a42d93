"""Planning a year of nights from plain choices."""

import calendar
import math
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from itertools import product
from statistics import mode
from urllib.parse import urlencode

from pydantic import ValidationError

from chalicelib.club.periods import dates_of, month_of
from chalicelib.core.errors import Impossible, Refusal
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.schedule.replanning import (
    is_one_off,
    planned_nights,
)
from chalicelib.service.schedule.schedule import Schedule, Scheduled, make_schedule
from chalicelib.web.clubs.setup import on_from
from chalicelib.web.roster.names import choosable
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()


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
FIELDS = ("weekday", "which", "start", "end", "time", "seats", "first_host", "keep", "setup")


@route("GET", C + "/new-schedule", Need.ORGANISE)
def new_schedule(call: Call, context: Context) -> Reply:
    """The choices travel in the address, so that Back and a reload show the same dates."""
    chosen = Form(call.query)
    if chosen["action"] == "preview":
        with suppress(Refusal, ValidationError):  # the form says why, once it is sent again
            return _page(call, context, chosen, make_schedule(context, _wanted(context, chosen)))
    usual = Form({name: [value] for name, value in _usual(context).items()} | {"setup": [chosen["setup"]]})
    return _page(call, context, chosen if "start" in chosen else usual)


@route("POST", C + "/new-schedule", Need.ORGANISE, safe_to_repeat=True)
def plan(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        wanted = _wanted(context, form)
        scheduled = make_schedule(context, wanted)
        if wanted.preview:
            return redirect(call, call.here + _query(form, action="preview"))
        if form["setup"]:
            return on_from(call, context, "when")
        return redirect(call, f"/clubs/{context.club_id}/nights?made={scheduled.id}")

    return attempt(
        context, form, act, lambda errors: _page(call, context, form, errors=errors), {"rule": "which"}
    )


def _query(chosen: Form, **more: str) -> str:
    return "?" + urlencode({name: chosen.all(name) for name in (*FIELDS, "hosts")} | more, doseq=True)


def _usual(context: Context) -> dict[str, str]:
    """As most of the coming nights are, or else a year from today."""
    today = context.today()
    nights = [
        night for night in planned_nights(context).values() if not (night.cancelled or is_one_off(night))
    ]
    if not nights:
        return {"start": str(today), "end": str(today + timedelta(364)), "time": "19:00", "seats": "12"}
    days = sorted(night.planned_for or night.date for night in nights)
    weekday, end = (
        list(WEEKDAYS)[mode(day.weekday() for day in days)],
        month_of(max(days[-1], nights[-1].date)).end,
    )

    def misses(choice: tuple[date, str]) -> float:
        try:
            return len(set(days) ^ set(dates_of(_rule(choice[1], weekday, choice[0]), choice[0], end).days))
        except Refusal:
            return math.inf

    # Every other week is counted from the start, so that may have to be just before the first night.
    starts = [max(today, first) for first in (month_of(days[0]).start, days[0] - timedelta(3))]
    start, which = min(product(starts, PATTERNS), key=misses)
    usual = {name: str(mode(getattr(night, name) for night in nights) or "") for name in ("time", "seats")}
    return usual | {"weekday": weekday, "which": which, "start": str(start), "end": str(end)}


def _rule(which: str, weekday: str, start: date) -> str:
    # Weeks begin on her start, so that every other week begins with the first such day.
    return PATTERNS[which][1].format(weekday, list(WEEKDAYS)[start.weekday()])


def _wanted(context: Context, form: Form) -> Schedule:
    if form["weekday"] not in WEEKDAYS:
        raise Impossible("Choose a day of the week.", "weekday")
    if form["which"] not in PATTERNS:
        raise Impossible("Choose which of those days you play.", "which")
    typed = {"start": form["start"], "end": form["end"], "time": form["time"] or None}
    changed = [name for name in form.fields if name.startswith("host-") and form.edited(name)]
    hosts = {
        "hosts": _turns(form),
        "hostesses": {name.removeprefix("host-"): form[name] or None for name in changed},
    }
    wanted = Schedule.model_validate(typed | hosts | {"rule": "", "seats": form.number("seats")})
    replaces = not form["keep"] and bool(planned_nights(context, wanted.start, wanted.end))
    # What she has not changed is not sent, so a night keeps a time of its own.
    unchanged = {name for name in ("time", "seats") if replaces and form[name] == _usual(context)[name]}
    chosen = {name: value for name, value in wanted.given().items() if name not in unchanged}
    rule = _rule(form["which"], form["weekday"], wanted.start)
    return Schedule(**chosen | {"rule": rule, "replace": replaces, "preview": form["action"] != "save"})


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
        query=partial(_query, chosen),
        any_planned=bool(planned_nights(context)),
        everyone=[(p.id, p.name) for p in choosable(context)],
        weekdays=WEEKDAYS.items(),
        patterns=[(name, words) for name, (words, _) in PATTERNS.items()],
        hostesses=[(p.id, p.name) for p in choosable(context) if p.status == "member"],
    )
