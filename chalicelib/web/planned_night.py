"""A planned night's own page: open it for those who are coming, cancel it, or put it back on."""

from chalicelib.club.evening_details import EveningDetails
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import edit_evening
from chalicelib.service.evenings.opening import Arrivals, open_planned
from chalicelib.web.render import redirect
from chalicelib.web.typed_names import typed_names


def open_night(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    open_planned(context, evening_id, Arrivals(form.all("players"), typed_names(form)))
    return redirect(call, call.here, "linked")


def cancel(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    edit_evening(context, evening_id, EveningDetails(cancelled=form["action"] == "cancel"))
    return redirect(call, call.here, "saved")
