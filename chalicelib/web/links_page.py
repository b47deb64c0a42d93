"""The page on which an organiser makes, copies and revokes links."""

from contextlib import suppress

from chalicelib.core.errors import Impossible, NotFound
from chalicelib.core.model import is_id
from chalicelib.gateway import credentials
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.links import base_url
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access import keys, sharing
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.web.evening import choosable
from chalicelib.web.form_errors import FormErrors
from chalicelib.web.link_rows import LinkRows
from chalicelib.web.links import on_a_laptop, only_here, qr_code
from chalicelib.web.paths import C
from chalicelib.web.render import attempt, page, redirect

route = Routes()


@route("GET", C + "/links", Need.ORGANISE)
def links(
    call: Call, context: Context, errors: FormErrors | None = None, issued: keys.IssuedKey | None = None
) -> Reply:
    address = f"{base_url(call)}/clubs/{context.club_id}"
    return page(
        call,
        context,
        "links.html",
        errors,
        rows=LinkRows.of(context, address),
        address=address,
        issued=issued,
        restored=call.reads and call.asked("after") == "restore",
        evening_count=len(context.evenings()),
        qr_code=qr_code,
        only_here=only_here(call),
        on_a_laptop=on_a_laptop(call),
        predecessor=sharing.predecessor(context.club, context.caller.key_id),
        players=[(player.id, player.name) for player in choosable(context)],
    )


@route("POST", C + "/links", Need.ORGANISE, safe_to_repeat=True)
def change_links(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        if "sign_out" in form:
            return _sign_out(call, context)
        if "revoke" in form:
            _revoke(context, form)
            if form["revoke"] == context.caller.key_id:
                return _sign_out(call, context)
            return redirect(call, call.here, "revoked")
        if "take_over" in form:
            sharing.take_over(context)
            return redirect(call, call.here, "taken-over")
        if "group_chat" in form:
            sharing.member_link_key(context)
            return redirect(call, call.here, "saved")
        if "hand_on" in form:
            successor = sharing.Successor(label=form["successor"] or "Successor")
            return links(call, context, issued=sharing.name_successor(context, successor, form.id))
        wanted = _wanted(form)
        issued = keys.issue_key(context, wanted, form.id)
        if wanted.kind == "organiser":
            return links(call, context, issued=issued)
        return redirect(call, call.here, "saved")

    fields = {"label": "successor"} if "hand_on" in form else {}
    return attempt(context, form, act, lambda errors: links(call, context, errors), fields)


def _wanted(form: Form) -> keys.NewKey:
    if "personal" not in form:
        return keys.NewKey.model_validate({"kind": form["kind"], "label": form["label"] or "Shared link"})
    if not form["player"]:
        raise Impossible("Choose whose link it is.", "player")
    return keys.NewKey(kind="member", label="Her own link", player=form["player"])


def _sign_out(call: Call, context: Context) -> Reply:
    names = [name for name in call.cookies if name.startswith(f"bunco.{context.club_id}.")]
    ours = [name for name in names if all(map(is_id, name.split(".")))]
    return redirect(call, "/", cookies=[credentials.cookie(call, name, "", 0) for name in ours])


def _revoke(context: Context, form: Form) -> None:
    with suppress(NotFound):  # a second tap, or another organiser was first
        if is_id(form["evening"]):
            keys.revoke_scorer_key(context, form["evening"], form["revoke"])
        else:
            keys.revoke_key(context, form["revoke"], with_links="keep" not in form)
