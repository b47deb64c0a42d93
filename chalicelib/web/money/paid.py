"""Who has paid, on an evening's page. A name keeps its place, so a double tap marks nobody else."""

from datetime import datetime
from urllib.parse import urlencode

from pydantic import AwareDatetime, TypeAdapter, ValidationError

from chalicelib.core.errors import Impossible
from chalicelib.core.names import alphabetical
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.service.context import Context
from chalicelib.service.facts import BuyInsNotPaid
from chalicelib.service.money.paid import mark_all_paid, mark_paid, pays_late, read_paid, unmark_buy_ins
from chalicelib.web.shell.render import Action, redirect


def paid_values(call: Call, context: Context, evening_id: str) -> dict[str, object]:
    if not context.evening(evening_id).rules.buy_in_cents:
        return {}
    cash = read_paid(context, evening_id)
    rows = [(each, False) for each in cash.unpaid] + [(each, True) for each in cash.paid]
    return {
        "cash": cash,
        "cash_rows": sorted(rows, key=lambda row: alphabetical(row[0].name)),
        "collecting": bool(call.asked("paying")),
        "all_marked": call.asked("marked"),
    }


def moment(form: Form, name: str) -> datetime:
    try:
        return TypeAdapter(AwareDatetime).validate_python(form[name])
    except ValidationError:
        raise Impossible("There is nothing to undo here. Load the page again.") from None


def _mark(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    told = {"paying": "yes"}
    if form["everyone"]:
        # Only those whom her page listed: someone may have come in since.
        unpaid, at = [person.id for person in read_paid(context, evening_id).unpaid], context.clock()
        mark_all_paid(
            context,
            evening_id,
            [p for p in unpaid if p in form["everyone"].split()],
            pays_late(context, evening_id),
            at,
        )
        told["marked"] = at.isoformat()
    elif form["undo_marks"]:
        context.evening(evening_id)
        unmark_buy_ins(context, BuyInsNotPaid(evening=evening_id, at=moment(form, "undo_marks")))
    else:
        mark_paid(context, evening_id, form["paid"] or form["unpaid"], bool(form["paid"]))
    return redirect(call, f"{call.here}?{urlencode(told)}#paid")


PAID_ACTIONS: dict[str, Action] = {"paid": _mark}
