"""The roster, and the page that edits one player."""

import re

from chalicelib.club.roster import MAX_PLAYERS, Status
from chalicelib.core.errors import Impossible
from chalicelib.core.lookalikes import Lookalikes
from chalicelib.core.names import checked_new_name, tidy
from chalicelib.core.versions import etag_of
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.merging import check_seen, merge
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.roster import merges, players
from chalicelib.web.paths import C
from chalicelib.web.render import Trouble, attempt, page, redirect

route = Routes()
MAX_PASTED = 100 * MAX_PLAYERS  # characters
EDIT = C + "/players/{player}/edit"


def typed_players(form: Form, status: Status) -> list[players.NewPlayer]:
    """One name a line, or a single line with commas. The numbers and bullets of a pasted list are dropped."""
    if len(form["names"]) > MAX_PASTED:
        raise Impossible(f"That is too much text. A club can have at most {MAX_PLAYERS:,} players.", "names")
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
            checked_new_name(name)
        except ValueError as error:
            raise Impossible(f"“{name[:30]}”: {error}.", "names") from None
    return [players.NewPlayer(name=name, status=status) for name in names]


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
        newcomers = typed_players(form, "sub" if "subs" in form else "member")
        if not newcomers:
            raise Impossible("Type or paste at least one name.", "names")
        players.add_players(context, newcomers)
        return redirect(call, call.here, "added")

    return attempt(form, act, lambda trouble: roster(call, context, trouble))


@route("GET", EDIT, Need.ORGANISE)
def edit_page(call: Call, context: Context, player: str, trouble: Trouble | None = None) -> Reply:
    others = [(p.id, p.name) for p in players.all_players(context) if p.id != player and not p.merged_into]
    return page(
        call,
        context,
        "player_edit.html",
        trouble,
        player=players.read_player(context, player),
        others=others,
        who=_who(context, player),
    )


@route("POST", EDIT, Need.ORGANISE)
def edit(call: Call, context: Context, player: str, form: Form) -> Reply:
    def act() -> Reply:
        stored = players.read_player(context, player)
        match form["action"]:
            case "merge":
                if not form["into"]:
                    raise Impossible("Choose the spelling to keep.", "into")
                merges.merge_players(context, player, form["into"])
                return redirect(call, call.here, "merged")
            case "unmerge":
                check_seen(form, {"merged_into": stored.merged_into})
                merges.unmerge_player(context, player)
            case "erase":
                if "sure" not in form:
                    raise Impossible("Erasing cannot be undone. Tick the box if you are sure.", "sure")
                check_seen(form, {"who": _who(context, player)})
                players.erase_player(context, player)
                return redirect(call, call.here, "erased")
            case _:
                merged = merge(form, {"name": stored.name, "status": stored.status})
                changes = players.PlayerEdit.model_validate(
                    {"name": merged["name"], "status": merged["status"]}
                )
                players.edit_player(context, player, changes, etag_of(context.roster.player(player)))
        return redirect(call, f"/clubs/{context.club_id}/roster", "saved")

    return attempt(form, act, lambda trouble: edit_page(call, context, player, trouble))


def _who(context: Context, player: str) -> str:
    """Whose name an erasure takes. A merge changes that."""
    return context.club.person(player)
