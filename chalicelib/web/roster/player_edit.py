"""The page that edits one player: her name, her spellings, merging and deleting."""

from chalicelib.club.membership import ALWAYS
from chalicelib.core.errors import Impossible
from chalicelib.core.versions import etag_of
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, check_seen, merge
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.roster import contacts, deleting, merges, players
from chalicelib.service.roster.membership import has_past, merged_standing
from chalicelib.service.schedule.leaving import read_ties
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()
EDIT = C + "/players/{player}/edit"


@route("GET", EDIT, Need.ORGANISE)
def edit_page(call: Call, context: Context, player: str, errors: FormErrors | None = None) -> Reply:
    others = [
        (p.id, p.name)
        for p in players.all_players(context)
        if p.id != player and not p.merged_into and merges.may_merge_into(context.roster, player, p.id)
    ]
    return page(
        call,
        context,
        "player_edit.html",
        errors,
        player=players.read_player(context, player),
        contact=contacts.read_contact(context, player),
        others=others,
        who=context.merges.person(player),
        spellings=players.read_spellings(context, player).spellings,
        merged_in=[context.roster.name(p) for p in players.erased_with(context, player) if p != player],
        later=merges.since_merge(context, player).evenings,
    )


@route("POST", EDIT, Need.ORGANISE)
def edit(call: Call, context: Context, player: str, form: Form) -> Reply:
    def act() -> Reply:
        roster = f"/clubs/{context.club_id}/roster"
        match form["action"]:
            case "merge":
                _merge(context, player, form)
                return redirect(call, call.here, "merged")
            case "unmerge":
                _unmerge(context, player, form)

            case "delete":
                deleting.delete_player(context, player)
                return redirect(call, roster, "removed")
            case "forget":
                players.edit_spellings(context, player, players.SpellingsEdit(forget=[form["spelling"]]))
                return redirect(call, call.here, "removed")
            case _:
                _save_contact(context, player, form)
                if not _save(context, player, form):
                    return redirect(call, f"/clubs/{context.club_id}/players/{player}/leave")
        return redirect(call, roster, "saved")

    return attempt(context, form, act, lambda errors: edit_page(call, context, player, errors))


def _save(context: Context, player: str, form: Form) -> bool:
    """False if she is to retire, and the organiser must first see what hangs on her."""
    stored = context.roster.player(player)
    merged = merge(form, {"name": stored.name, "status": stored.status})
    retires = merged["status"] == "retired" and not stored.retired
    waits = retires and read_ties(context, player).hang_on_her
    changes: dict[str, object] = {
        "name": merged["name"],
        "status": stored.status if waits else merged["status"],
    }
    sub = stored.sub if merged["status"] == "retired" else merged["status"] == "sub"
    if merged["status"] == "retired" and form.edited("sub"):
        changes["sub"] = sub = "sub" in form
    if sub != stored.sub and has_past(context, player):
        if form["since"] not in ("today", "always"):
            raise Impossible(
                "She played in a month or a season that has ended. Since when is this so?", "since"
            )
        changes["since"] = ALWAYS if form["since"] == "always" else None
    players.edit_player(context, player, players.PlayerEdit.model_validate(changes), etag_of(stored))
    return not waits


def _save_contact(context: Context, player: str, form: Form) -> None:
    stored = contacts.read_contact(context, player)
    if not any(map(form.edited, dict(stored))):
        return
    merged = merge(form, dict(stored))
    edit = contacts.ContactEdit(phone=merged["phone"], email=merged["email"], address=merged["address"])
    contacts.edit_contact(context, player, edit, etag_of(stored))


def _merge(context: Context, player: str, form: Form) -> None:
    if not form["into"]:
        raise Impossible("Choose the spelling to keep.", "into")
    into = context.real_person(form["into"], "into")
    stays, becomes = context.roster.player(into), merged_standing(context, player, into)
    if becomes.membership != stays.membership and not form["standing"]:
        one = context.roster.player(player)
        words = {"member": "a member", "sub": "a sub", "retired": "retired"}
        message = (
            f"{one.name} is {words[one.status]}, and {stays.name} is {words[stays.status]}. Which holds?"
        )
        raise Impossible(message, "standing")
    merges.merge_players(context, player, form["into"], keeps_standing=form["standing"] == "as-she-is")


def _unmerge(context: Context, player: str, form: Form) -> None:
    check_seen(form, {"merged_into": context.club.merges.get(player)})
    answers = {name.removeprefix("whose-"): form[name] for name in form.fields if name.startswith("whose-")}
    owners = merges.Owners(
        hers=[evening for evening, whose in answers.items() if whose == "hers"],
        theirs=[evening for evening, whose in answers.items() if whose == "theirs"],
    )
    merges.undo_merge(context, player, owners)
