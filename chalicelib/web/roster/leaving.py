"""The page on which someone retires or is erased, with all that hangs on her."""

from chalicelib.core.errors import Impossible
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, check_seen
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.roster import players
from chalicelib.service.schedule.leaving import read_ties
from chalicelib.web.roster.names import choosable
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()
LEAVE = C + "/players/{player}/leave"


@route("GET", LEAVE, Need.ORGANISE)
def leave_page(call: Call, context: Context, player: str, errors: FormErrors | None = None) -> Reply:
    others = sorted(choosable(context), key=lambda each: not each.sub)
    return page(
        call,
        context,
        "leave.html",
        errors,
        player=players.read_player(context, player),
        who=context.merges.person(player),
        ties=read_ties(context, player),
        successors=[(each.id, each.name + " (sub)" * each.sub) for each in others if each.id != player],
        other_names=[
            *(context.roster.name(each) for each in players.erased_with(context, player) if each != player),
            *players.read_spellings(context, player).spellings,
        ],
    )


@route("POST", LEAVE, Need.ORGANISE)
def leave(call: Call, context: Context, player: str, form: Form) -> Reply:
    def act() -> Reply:
        # A merge, or its undoing, changes whether this is a spelling or a person.
        check_seen(form, {"who": context.merges.person(player)})
        roster, successor = f"/clubs/{context.club_id}/roster", form["replaced_by"] or None
        if form["action"] != "erase":
            if "sure" in form:
                raise Impossible(
                    "Nothing was done. Press Erase the name, or untick this to retire her.", "sure"
                )
            players.edit_player(context, player, players.PlayerEdit(retired=True, replaced_by=successor))
            return redirect(call, roster, "retired")
        if "sure" not in form:
            name = context.roster.player(player).name
            raise Impossible(f"Erasing {name} cannot be undone. Tick the box if you are sure.", "sure")
        players.erase_player(context, player, successor)
        return redirect(call, roster, "erased")

    return attempt(context, form, act, lambda errors: leave_page(call, context, player, errors))
