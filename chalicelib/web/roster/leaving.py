"""The pages on which someone retires or is erased, with all that hangs on her."""

from chalicelib.core.errors import Impossible
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, check_seen
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.roster import players
from chalicelib.service.roster.mentions import read_mentions
from chalicelib.service.schedule.leaving import read_ties
from chalicelib.web.roster.names import choosable
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()
LEAVE, ERASE = C + "/players/{player}/leave", C + "/players/{player}/erase"


@route("GET", LEAVE, Need.ORGANISE)
def leave_page(call: Call, context: Context, player: str, errors: FormErrors | None = None) -> Reply:
    if context.merges.person(player) != player and not errors:  # a spelling cannot retire
        return redirect(call, ERASE.format(club=context.club_id, player=player))
    return page(call, context, "leave.html", errors, **_about(context, player))


@route("POST", LEAVE, Need.ORGANISE)
def leave(call: Call, context: Context, player: str, form: Form) -> Reply:
    def act() -> Reply:
        edit = players.PlayerEdit(retired=True, replaced_by=_successor(context, player, form))
        players.edit_player(context, player, edit)
        return redirect(call, f"/clubs/{context.club_id}/roster", "retired")

    return attempt(context, form, act, lambda errors: leave_page(call, context, player, errors))


@route("GET", ERASE, Need.ORGANISE)
def erase_page(call: Call, context: Context, player: str, errors: FormErrors | None = None) -> Reply:
    return page(
        call,
        context,
        "erase.html",
        errors,
        **_about(context, player),
        mentions=read_mentions(context, player).mentions,
        other_names=[
            *(context.roster.name(each) for each in players.erased_with(context, player) if each != player),
            *players.read_spellings(context, player).spellings,
        ],
    )


@route("POST", ERASE, Need.ORGANISE)
def erase(call: Call, context: Context, player: str, form: Form) -> Reply:
    def act() -> Reply:
        successor = _successor(context, player, form)
        if "sure" not in form:
            name = context.roster.player(player).name
            raise Impossible(f"Erasing {name} cannot be undone. Tick the box if you are sure.", "sure")
        players.erase_player(context, player, successor)
        return redirect(call, f"/clubs/{context.club_id}/roster", "erased")

    return attempt(context, form, act, lambda errors: erase_page(call, context, player, errors))


def _about(context: Context, player: str) -> dict[str, object]:
    others = sorted(choosable(context), key=lambda each: not each.sub)
    return {
        "player": players.read_player(context, player),
        "who": context.merges.person(player),
        "ties": read_ties(context, player),
        "successors": [(each.id, each.name + " (sub)" * each.sub) for each in others if each.id != player],
    }


def _successor(context: Context, player: str, form: Form) -> str | None:
    # A merge, or its undoing, changes whether this is a spelling or a person.
    check_seen(form, {"who": context.merges.person(player)})
    return form["replaced_by"] or None
