"""Paid marks, on the evening's page. Each button changes one mark, so that phones cannot undo each other."""

from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.service.context import Context
from chalicelib.service.money.paid import mark_all_paid, mark_paid, read_paid
from chalicelib.web.render import redirect
from chalicelib.web.round_forms import Action


def paid_values(call: Call, context: Context, evening_id: str) -> dict[str, object]:
    if not context.evening(evening_id).rules.buy_in_cents:
        return {}
    return {"cash": read_paid(context, evening_id), "collecting": bool(call.asked("paying"))}


def _mark(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    if form["everyone"]:
        # Only those whom her page listed: someone may have come in since.
        listed = form["everyone"].split()
        unpaid = [person.id for person in read_paid(context, evening_id).unpaid]
        mark_all_paid(context, evening_id, [player for player in unpaid if player in listed])
    else:
        mark_paid(context, evening_id, form["paid"] or form["unpaid"], bool(form["paid"]))
    return redirect(call, f"{call.here}?paying=yes#paid")


PAID_ACTIONS: dict[str, Action] = {"paid": _mark}
