"""The organiser's forms on an evening's page: its details, opening, cancelling and deleting it."""

from chalicelib.club.evening import Evening
from chalicelib.club.evening_details import PRIVATE_FIELDS, EveningDetails
from chalicelib.core.errors import Impossible
from chalicelib.game.rules import PRIZE_RULES
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, merge
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import (
    Consent,
    DateTaken,
    EveningView,
    delete_evening,
    edit_evening,
    read_evening,
)
from chalicelib.service.evenings.opening import Arrivals, open_planned
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.people import typed_names
from chalicelib.web.shell.render import redirect

PLANS = ("time", "seats", "place", "note")


def typed_plans(form: Form) -> dict[str, object]:
    return {name: form[name] or None for name in PLANS} | {"seats": form.number("seats")}


def save_details(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    stored = read_evening(context, evening_id)
    plans = PLANS if "place" in form else ()
    merged = merge(form, stored.value.model_dump(include={"date", "title", "host", "in_standings", *plans}))
    changes: dict[str, object] = {
        "date": merged["date"],
        "title": merged["title"] or None,
        "host": merged["host"] or None,
        "in_standings": bool(merged["in_standings"]),
    }
    if plans:
        changes |= typed_plans(merged)
        _ask_about_place(stored.value, merged)
    if form["action"] == "rules" and not stored.value.fundraiser:
        # A closed evening's prizes change only on its own Prizes page, which says so.
        paid = set(PRIZE_RULES) if stored.value.closed else set()
        changes["rules"] = context.club.settings.rules.model_dump(exclude=paid)
    consent = Consent(one_a_date=True, besides=form["besides"].split(), stays_ahead="in_the_past" not in form)
    edit_evening(context, evening_id, EveningDetails.model_validate(changes), consent=consent)
    return redirect(call, call.here, "saved")


def _ask_about_place(stored: EveningView, form: Form) -> None:
    staying = [field for field in PRIVATE_FIELDS if form[field] and not form.edited(field)]
    if stored.host and form.edited("host") and staying and not form["same_place"]:
        what = " and the ".join(staying)
        raise Impossible(f"The hostess changes. Change the {what} too, or tick that it stays.", "same_place")


def delete(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    """Whatever others have added meanwhile comes back with it, so any version may go."""
    delete_evening(context, evening_id, "*")
    return redirect(call, f"/clubs/{context.club_id}/nights?deleted={evening_id}")


def open_night(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    open_planned(context, evening_id, Arrivals(form.all("players"), typed_names(form)))
    if context.club.settings.on_paper:
        return redirect(call, call.here + "/cards")
    return redirect(call, call.here, "linked")


def cancel(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    edit_evening(context, evening_id, EveningDetails(cancelled=form["action"] == "cancel"))
    return redirect(call, call.here, "saved")


route = Routes()


def same_day(errors: FormErrors | None) -> dict[str, Evening]:
    """The evenings to ask her about, if the form came back because its date is taken."""
    if errors and isinstance(errors.cause, DateTaken):
        return errors.cause.evenings
    return {}
