"""Pick your name, once on each device, as on a paper sign-up sheet."""

from chalicelib.core.errors import Conflict, Forbidden
from chalicelib.core.model import is_id
from chalicelib.gateway.call import Call
from chalicelib.gateway.credentials import remember_name
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.web.form_errors import FormErrors
from chalicelib.web.members_night import by_name
from chalicelib.web.paths import C
from chalicelib.web.render import attempt, page, redirect

route = Routes()


@route("GET", C + "/name", Need.MEMBER)
def names(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    members = by_name(context, context.roster.members(context.merges))
    subs = by_name(context, context.roster.subs(context.merges))
    return page(call, context, "members/name.html", errors, members=members, subs=subs)


@route("POST", C + "/name", Need.MEMBER, safe_to_repeat=True)
def pick(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        if context.caller.is_personal:
            raise Forbidden("This link is one player’s own, so its name cannot be changed.")
        player = context.merges.person(form["player"])
        if player and player not in context.roster.members(context.merges) + context.roster.subs(
            context.merges
        ):
            raise Conflict("That name is no longer on the list. Pick another, or ask the organiser.")
        path = f"/clubs/{context.club_id}"
        if is_id(call.asked("night")):
            path += f"/nights/{call.asked('night')}"
        return redirect(call, path, cookies=[remember_name(call, context.club_id, player)])

    return attempt(context, form, act, lambda errors: names(call, context, errors))
