"""The link with which a hostess runs her evening."""

from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.service.access.keys import revoke_scorer_keys
from chalicelib.service.access.sharing import find_host_key, host_key
from chalicelib.service.context import Context
from chalicelib.web.links import base_url
from chalicelib.web.render import redirect
from chalicelib.web.round_forms import Action


def host_link(call: Call, context: Context, evening_id: str) -> str | None:
    key = find_host_key(context, evening_id)
    return key and f"{base_url(call)}/clubs/{context.club_id}/evenings/{evening_id}?key={key}"


def _make(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    host_key(context, evening_id)
    return redirect(call, call.here, "host-linked")


def _revoke(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    ids = [record.id for record in context.evening(evening_id).keys if record.kind == "host"]
    revoke_scorer_keys(context, evening_id, ids)
    return redirect(call, call.here, "revoked")


HOST_LINK_ACTIONS: dict[str, Action] = {"host-link": _make, "revoke-host-link": _revoke}
