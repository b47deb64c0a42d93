"""The link with which a hostess runs her evening."""

from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.links import base_url
from chalicelib.gateway.reply import Reply
from chalicelib.service.access.keys import revoke_all_of_kind
from chalicelib.service.access.sharing import find_evening_key, host_key
from chalicelib.service.context import Context
from chalicelib.web.render import redirect
from chalicelib.web.round_forms import Action


def host_link(call: Call, context: Context, evening_id: str) -> str | None:
    key = find_evening_key(context, evening_id, "host")
    return key and f"{base_url(call)}/clubs/{context.club_id}/evenings/{evening_id}?key={key}"


def _make_host_link(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    host_key(context, evening_id)
    return redirect(call, call.here, "host-linked")


def _revoke_host_link(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    revoke_all_of_kind(context, evening_id, "host")
    return redirect(call, call.here, "revoked")


HOST_LINK_ACTIONS: dict[str, Action] = {"host-link": _make_host_link, "revoke-host-link": _revoke_host_link}
