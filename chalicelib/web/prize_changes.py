"""The smaller forms of the Prizes page: this evening's own prizes, and a draw."""

from chalicelib.club.evening_details import EveningDetails
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, merge
from chalicelib.gateway.reply import Reply
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import Consent, edit_evening, read_evening
from chalicelib.service.money.prizes import make_draw
from chalicelib.web.prize_form import list_fields, saved_prizes, typed_prizes
from chalicelib.web.render import redirect


def save_prizes(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    stored = read_evening(context, evening_id)
    rules = stored.value.rules
    merged = merge(form, saved_prizes(rules), together=[list_fields(rules)])
    details = EveningDetails.model_validate({"rules": typed_prizes(merged, rules)})
    edit_evening(context, evening_id, details, consent=Consent(although_closed=bool(form["although_closed"])))
    return redirect(call, call.here, "payouts-changed" if stored.value.closed else "saved")


def draw(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    make_draw(context, evening_id, form["prize"])
    return redirect(call, call.here, "drawn")


BY_FORM = {"prizes": save_prizes, "draw": draw}
