"""From a request to a view's answer: check the key, gather the arguments, call."""

import base64
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from chalicelib.core.errors import Impossible, KeyNeeded, NotFound
from chalicelib.core.versions import matches
from chalicelib.gateway import credentials, paths
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, read_form
from chalicelib.gateway.repeats import once
from chalicelib.gateway.reply import JSON, Reply, as_reply, see_other
from chalicelib.gateway.routes import Route
from chalicelib.runtime import Event, Reading
from chalicelib.service.access.admission import PUBLIC, Need, admit, as_picked, identify
from chalicelib.service.access.sharing import is_handed_to
from chalicelib.service.acts import run
from chalicelib.service.backups.restore import opened
from chalicelib.service.context import NOBODY, Context, Role

# In a stranger's ordinary requests.
REFUSAL_COSTS, HEAVY_READ_COSTS = 6, 10


def dispatch(route: Route, call: Call) -> Reply:
    try:
        return _answer(route, call)
    except KeyNeeded:
        call.charge_stranger(REFUSAL_COSTS)
        raise
    except NotFound as error:
        if error.field != "club":
            raise
        if route.without_club:  # the receipt of a deletion goes with the club
            return see_other(call.prefix + route.without_club)
        call.charge_stranger(REFUSAL_COSTS)
        raise


def _answer(route: Route, call: Call) -> Reply:
    opens_a_link = route.is_page and call.reads and call.asked("key") and not route.key_in_address
    if opens_a_link and (link := credentials.pasted_link(call)):
        return see_other(link)
    values = paths.path_values(call)
    context = _context(route, call, values) if route.need is not Need.NOTHING else None
    if not route.unlimited and (context is None or context.caller.role == "public"):
        call.charge_stranger(HEAVY_READ_COSTS if route.heavy else 1)
    if context and opens_a_link:
        return _trade_key_for_cookie(call, context)
    if route.heavy and call.runtime.heavy_worker:
        return _as_answered(call.runtime.heavy_worker(call.request.to_original_event()))
    view = partial(_call_view, route, call, values)
    if context is None or call.reads:
        return view(context, None)
    if "form" in route.wants:
        return once(route, call, context, read_form(call, context.caller.key), view)
    return run(context, lambda inside: view(inside, None))


def _as_answered(answer: Event) -> Reply:
    headers = answer["headers"]
    return Reply(base64.b64decode(answer["body"]), headers["Content-Type"], answer["statusCode"], headers)


def _call_view(
    route: Route, call: Call, values: dict[str, Any], context: Context | None, form: Form | None
) -> Reply:
    makers: dict[str, Callable[[Any], object]] = {
        "context": lambda _: context,
        "call": lambda _: call,
        "if_match": lambda _: call.header("if-match"),
        "query": call.query_as,
        "body": lambda model: _body(call, model),
        "form": lambda _: form,
    }
    arguments = {
        name: makers[name](kind) if name in makers else values[name] for name, kind in route.wants.items()
    }
    if route.tag is None:
        return as_reply(route.view(**arguments), route.status)
    etag = route.tag(**arguments)
    if matches(call.header("if-none-match") or "", etag):
        return Reply(media_type="text/html" if route.is_page else JSON, headers={"ETag": etag})
    reply = as_reply(route.view(**arguments), route.status)
    return replace(reply, headers=reply.headers | {"ETag": etag})


def _context(route: Route, call: Call, values: dict[str, Any]) -> Context:
    ahead = partial(paths.needed, route, values)
    context = call.runtime.context(values.get("club", ""), NOBODY, ahead, _reading(route, call))
    if context.club_id and not route.unfinished_club:
        context = opened(context)
    keys = credentials.keys_of(call, route)
    context = admit(context, route.need, keys, values.get("evening"), call.runtime.operator_hash())
    if route.is_page:
        return as_picked(context, credentials.picked_name(call, context.club_id))
    return context


def _reading(route: Route, call: Call) -> Reading:
    if not call.reads:
        return "to write"
    # A poll's tag comes from the same reads as its body, so the next poll brings what this one missed.
    is_repeated_poll = route.tag is not None and call.header("if-none-match")
    if is_repeated_poll and "max-stale" in (call.header("cache-control") or ""):
        return "lagging"
    return "exact"


def _body(call: Call, model: Any) -> object:
    # A body whose fields all have defaults may be left out.
    data = call.json() if call.raw or any(f.is_required() for f in model.model_fields.values()) else {}
    if not isinstance(data, dict):
        raise Impossible("The body must be a JSON object.", "body")
    return model.model_validate(data)


def _trade_key_for_cookie(call: Call, context: Context) -> Reply:
    caller, headers = context.caller, {}
    query = {name: values for name, values in call.query.items() if name != "key"}
    if _is_another_organisers_browser(call, context):
        query["done"] = ["still-signed-in"]
    elif caller != PUBLIC and not _would_replace_her_own_link(call, context):
        role: Role = "member" if caller.is_personal else caller.role
        evening = "" if caller.is_personal else caller.evening or ""
        headers["Set-Cookie"] = credentials.remember(call, role, caller.key, context.club_id, evening)
    address = call.prefix + call.here
    if query:
        address += "?" + urlencode(query, doseq=True)
    return see_other(address, headers)


def _would_replace_her_own_link(call: Call, context: Context) -> bool:
    """The group's link is in every reminder and code, and cannot run the night that she hosts."""
    held = call.cookies.get(credentials.cookie_name("member", context.club_id))
    if not held or context.caller.role != "member" or context.caller.is_personal:
        return False
    holder = identify(context, held, None, None)
    return holder is not None and holder.is_personal


def _is_another_organisers_browser(call: Call, context: Context) -> bool:
    """Her cookie may be the only copy of her key, so trying a helper's link must not replace it."""
    if context.caller.role != "organiser":
        return False
    signed_in = credentials.organiser_key(call, context)
    return signed_in is not None and signed_in != context.caller.key and not is_handed_to(context, signed_in)
