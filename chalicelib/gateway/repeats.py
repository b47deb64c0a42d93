"""A form that is sent twice acts once, and shows the same outcome: its receipt is part of its commit."""

from collections.abc import Callable
from dataclasses import replace

from chalicelib.club.keys import derived_key
from chalicelib.club.receipts import Receipt, Receipts
from chalicelib.core.errors import Conflict, Malformed, Unavailable
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply, see_other
from chalicelib.gateway.routes import Route
from chalicelib.service.acts import run
from chalicelib.service.context import Context
from chalicelib.store import kinds

View = Callable[[Context, Form], Reply]

SENT_BEFORE = (
    "You have sent this very form before, so nothing was done this time. To do it once more, send it again."
)
RELOAD = "That page is out of date, so nothing was saved. Reload it, then send it again."


def once(route: Route, call: Call, context: Context, form: Form, view: View) -> Reply:
    def acting(inside: Context) -> Reply:
        if outcome := _first_outcome(inside, receipt):
            return outcome
        earlier = _receipts(inside).of(receipt.form)
        if earlier and (earlier.address or not route.safe_to_repeat):
            return view(inside, replace(form, held_back=Conflict(SENT_BEFORE)))
        reply = view(inside, form)
        if inside.club_id and inside.unit.writes():
            noted = _receipts(inside).noting(receipt.but(address=_address_to_keep(reply)))
            inside.save(kinds.RECEIPTS.of(inside.generation), noted)
        return reply

    if not form.drawing:  # without it, a repeat cannot be told from the same wish on another day
        raise Malformed(RELOAD)
    desk = derived_key(context.caller.key, f"desk {call.here}")[:12]
    receipt = Receipt(form=derived_key(desk, form.id)[:24], desk=desk)
    try:
        reply = run(context, acting)
    except Unavailable as error:
        reply = view(context.afresh(), replace(form, held_back=error))
    if reply.status < 400:
        return reply
    # Its twin may have been stored meanwhile, or its own commit may only have lost the reply.
    return _first_outcome(context.afresh(), receipt) or reply


def _receipts(context: Context) -> Receipts:
    if not context.club_id:  # the operator's forms are safe to repeat
        return Receipts()
    return context.read(kinds.RECEIPTS.of(context.generation)) or Receipts()


def _first_outcome(context: Context, receipt: Receipt) -> Reply | None:
    """After Close, Reopen, Back and Close, it would be a lie."""
    receipts = _receipts(context)
    first = receipts.of(receipt.form)
    if first and first.address and receipts.is_last_at_its_desk(first):
        return see_other(first.address)
    return None


def _address_to_keep(reply: Reply) -> str | None:
    """A page, a cookie or a link may hold a key or a name, which no receipt may."""
    address: str = reply.headers.get("Location", "")
    if not address or "Set-Cookie" in reply.headers or "key=" in address:
        return None
    return address
