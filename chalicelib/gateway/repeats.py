"""A form that is sent twice acts once, and shows the same outcome. Every posted page comes through here."""

from collections.abc import Callable
from dataclasses import replace

from chalicelib.club.keys import derived_key
from chalicelib.club.receipts import Receipt, Receipts
from chalicelib.core.errors import Conflict, Unavailable
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply, see_other
from chalicelib.gateway.routes import Route
from chalicelib.service.clubs import receipts
from chalicelib.service.context import Context

View = Callable[[Context, Form], Reply]
SENT_BEFORE = (
    "You have sent this very form before, so nothing was done this time. To do it once more, send it again."
)
OUTCOME_UNKNOWN = (
    "You have sent this very form before, and it may have been saved. "
    "Nothing was done this time. Check whether it is there before you send it again."
)


def once(route: Route, call: Call, context: Context, form: Form, view: View) -> Reply:
    if not form.drawing:  # without it, a repeat cannot be told from the same wish on another day
        return view(context, form)
    desk = derived_key(context.caller.key, f"desk {call.here}")[:12]
    receipt = Receipt(form=derived_key(desk, form.id)[:24], desk=desk)
    try:
        earlier = receipts.claim(context, receipt)
    except Unavailable as error:
        return view(context, replace(form, held_back=error))
    if earlier:
        return _repeat(route, context.afresh(), form, view, earlier, receipt.form)
    try:
        reply = view(context, form)
    except Exception:
        receipts.release(context, receipt)
        raise
    if reply.status >= 400:
        receipts.release(context, receipt)
    else:
        receipts.finish(context, receipt, _address_to_keep(reply))
    return reply


def _repeat(route: Route, context: Context, form: Form, view: View, earlier: Receipts, sent: str) -> Reply:
    first = earlier.of(sent)
    assert first is not None
    # After Close, Reopen, Back and Close, the first outcome would be a lie.
    if first.address and earlier.is_last_at_its_desk(first):
        return see_other(first.address)
    if route.safe_to_repeat and not first.address:
        return view(context, form)
    question = Conflict(SENT_BEFORE if first.finished else OUTCOME_UNKNOWN)
    return view(context, replace(form, held_back=question))


def _address_to_keep(reply: Reply) -> str | None:
    """A page, a cookie or a link may hold a key or a name, which no receipt may."""
    address: str = reply.headers.get("Location", "")
    if not address or "Set-Cookie" in reply.headers or "key=" in address:
        return None
    return address
