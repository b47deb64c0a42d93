"""The page on which an organiser makes, copies and revokes links."""

from chalicelib.club.keys import find_key
from chalicelib.core.model import is_id
from chalicelib.gateway import credentials
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access import keys
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.web.links import base_url, only_here
from chalicelib.web.paths import C
from chalicelib.web.render import Trouble, attempt, page, redirect

route = Routes()


@route("GET", C + "/links", Need.ORGANISE)
def links(
    call: Call, context: Context, trouble: Trouble | None = None, issued: keys.IssuedKey | None = None
) -> Reply:
    shown = [(record, keys.shown_again(context, record)) for record in context.club.keys]
    address = f"{base_url(call)}/clubs/{context.club_id}"
    viewer_key = next((key for _, key in shown if key), None)
    embed = (
        f"{address}/embed"
        if context.club.settings.public
        else viewer_key and f"{address}/embed?key={viewer_key}"
    )
    return page(
        call,
        context,
        "links.html",
        trouble,
        keys=shown,
        own=find_key(context.caller.key, context.club.keys),
        address=address,
        embed=embed,
        issued=issued,
        only_here=only_here(call),
    )


@route("POST", C + "/links", Need.ORGANISE)
def change_links(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        if "sign_out" in form:
            names = [name for name in call.cookies if name.startswith(f"bunco.{context.club_id}.")]
            ours = [name for name in names if all(map(is_id, name.split(".")))]
            return redirect(call, "/", cookies=[credentials.cookie(call, name, "", 0) for name in ours])
        if "revoke" in form:
            keys.revoke_key(context, form["revoke"])
            return redirect(call, call.here, "revoked")
        wanted = keys.NewKey.model_validate({"kind": form["kind"], "label": form["label"] or "Shared link"})
        issued = keys.issue_key(context, wanted)
        return (
            links(call, context, issued=issued)
            if wanted.kind == "organiser"
            else redirect(call, call.here, "saved")
        )

    return attempt(form, act, lambda trouble: links(call, context, trouble))
