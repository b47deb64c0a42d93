"""The roster, and the page that edits one player."""

import re

from chalicelib.club.roster import Status
from chalicelib.core.errors import Impossible
from chalicelib.core.lookalikes import Lookalikes
from chalicelib.core.names import checked_name, tidy
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.roster import players
from chalicelib.web.paths import C
from chalicelib.web.render import Trouble, attempt, page, redirect

route = Routes()
EDIT = C + "/players/{player}/edit"


def add_typed_names(context: Context, form: Form, status: Status) -> list[str]:
    """One name a line, or a single line with commas. The numbers and bullets of a pasted list are dropped."""
    lines = form["names"].splitlines()
    # Among several lines, one comma is Lee, Ann.
    typed = [
        part
        for line in lines
        for part in (re.split("[,;\t]", line) if len(lines) == 1 or line.count(",") > 1 else [line])
    ]
    names = [re.sub(r"^(\d+[.)]|[-*•]) ", "", tidy(name)).rstrip(",;") for name in typed if tidy(name)]
    for name in names:
        try:
            checked_name(name)
        except ValueError as error:
            raise Impossible(f"“{name[:30]}”: {error}.", "names") from None
    return [
        player.id
        for player in players.add_players(context, [players.NewPlayer(name=n, status=status) for n in names])
    ]


@route("GET", C + "/roster", Need.ORGANISE)
def roster(call: Call, context: Context, trouble: Trouble | None = None) -> Reply:
    everyone = players.all_players(context)
    unmerged = {player.name: player for player in everyone if not player.merged_into}
    near = Lookalikes(unmerged)
    alike = [(player, other) for name, player in unmerged.items() for other in near.of(name) if other < name]
    return page(
        call,
        context,
        "roster.html",
        trouble,
        players=everyone,
        alike=alike[:5] if call.asked("done") == "added" else [],
    )


@route("POST", C + "/roster", Need.ORGANISE)
def add(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        if not add_typed_names(context, form, "sub" if "subs" in form else "member"):
            raise Impossible("Type or paste at least one name.", "names")
        return redirect(call, call.here, "added")

    return attempt(form, act, lambda trouble: roster(call, context, trouble))


@route("GET", EDIT, Need.ORGANISE)
def edit_page(call: Call, context: Context, player: str, trouble: Trouble | None = None) -> Reply:
    others = [(p.id, p.name) for p in players.all_players(context) if p.id != player and not p.merged_into]
    return page(
        call, context, "player_edit.html", trouble, player=players.read_player(context, player), others=others
    )


@route("POST", EDIT, Need.ORGANISE)
def edit(call: Call, context: Context, player: str, form: Form) -> Reply:
    def act() -> Reply:
        match form["action"]:
            case "merge":
                if not form["into"]:
                    raise Impossible("Choose the spelling to keep.", "into")
                players.merge_players(context, player, form["into"])
                return redirect(call, call.here, "merged")
            case "unmerge":
                players.unmerge_player(context, player)
            case "erase":
                if "sure" not in form:
                    raise Impossible("Erasing cannot be undone. Tick the box if you are sure.", "sure")
                players.erase_player(context, player)
                return redirect(call, call.here, "erased")
            case _:
                changes = players.PlayerEdit.model_validate({"name": form["name"], "status": form["status"]})
                players.edit_player(context, player, changes)
        return redirect(call, f"/clubs/{context.club_id}/roster", "saved")

    return attempt(form, act, lambda trouble: edit_page(call, context, player, trouble))
