"""The roster, and adding to it. What was understood of a list is shown first, and travels in the form."""

from dataclasses import dataclass
from urllib.parse import urlencode

from pydantic import ValidationError

from chalicelib.club.contacts import Contact
from chalicelib.club.membership import Status
from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.core.errors import Impossible
from chalicelib.core.lookalikes import Lookalikes
from chalicelib.core.names import match_key
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.roster import players
from chalicelib.service.roster.contacts import contacts_of
from chalicelib.service.roster.people import (
    Understood,
    add_people,
    detail_id,
    known_people,
    understand_pasted,
    understand_sheet,
)
from chalicelib.service.roster.players import NewPlayer, PlayerView, roster_names
from chalicelib.service.schedule.replanning import read_crowding
from chalicelib.web.roster.names import typed_people
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()
MAX_OFFERED = 100  # their ids travel in an address


@route("GET", C + "/roster", Need.ORGANISE)
def roster(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    known = players.all_players(context)
    everyone = [player for player in known if not player.guest]
    unmerged = {player.name: player for player in everyone if not player.merged_into}
    near = Lookalikes(unmerged)
    alike = [(player, other) for name, player in unmerged.items() for other in near.of(name) if other < name]
    just_added = call.asked("done") == "added"
    return page(
        call,
        context,
        "roster.html",
        errors,
        players=everyone,
        guests=[player for player in known if player.guest and not player.merged_into],
        room=MAX_PLAYERS - len(known),
        alike=alike[:5] if just_added else [],
        once_called=_once_called(context)[:5] if just_added else [],
        retired=[p for p in everyone if p.retired and p.id in call.query.get("retired", [])],
        contacts=contacts_of(context),
        crowding=read_crowding(context),
    )


def _once_called(context: Context) -> list[tuple[str, str]]:
    """Each player who bears another's former name, with that other."""
    roster, person = context.roster, context.merges.person
    ids = roster.ids_by_name()
    bearers = [
        (ids.get(match_key(each)), p) for p, player in roster.players.items() for each in player.spellings
    ]
    return [(bearer, other) for bearer, other in bearers if bearer and person(bearer) != person(other)]


@route("POST", C + "/roster", Need.ORGANISE)
def add(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        if form["action"] == "bring-back":
            return _bring_back(call, context, form)
        if form["make_member"]:
            players.edit_player(context, form["make_member"], players.PlayerEdit(status="member"))
            return redirect(call, call.here, "made-member")
        if form["action"] == "sheet":
            return show(call, context, understand_sheet(form.file))
        if form["action"] == "confirm":
            return _added(call, confirm(context, form))
        people = typed_people(form)
        if not people:
            raise Impossible("Type or paste at least one name.", "names")
        status: Status = "sub" if "subs" in form else "member"
        named = players.named_players([person.name for person in people], status, "names")
        if any(person.has_more for person in people):
            return show(call, context, understand_pasted(people, status))
        return _added(call, players.add_players(context, named))

    def show_again(errors: FormErrors) -> Reply:
        if form["action"] == "confirm" and (understood := carried(form)):
            return show(call, context, understood, errors)
        return roster(call, context, errors)

    return attempt(context, form, act, show_again)


def _added(call: Call, added: list[players.PlayerView]) -> Reply:
    told = {"done": ["added"], "retired": [p.id for p in added if p.retired][:MAX_OFFERED]}
    return redirect(call, f"{call.here}?{urlencode(told, doseq=True)}")


def _bring_back(call: Call, context: Context, form: Form) -> Reply:
    if not form.all("back"):
        raise Impossible("Tick who is playing again.", "back")
    for player in form.all("back")[:MAX_OFFERED]:
        players.edit_player(context, player, players.PlayerEdit(retired=False))
    return redirect(call, call.here, "saved")


@dataclass(frozen=True)
class Row:
    player: NewPlayer
    is_new: bool
    stored: Contact
    clashes: dict[str, str]  # by field, the id of the stored detail that differs


def show(call: Call, context: Context, understood: Understood, errors: FormErrors | None = None) -> Reply:
    return page(
        call,
        context,
        "roster_preview.html",
        errors,
        rows=_rows(context, understood),
        left_out=understood.left_out,
        carried=understood.model_dump_json(exclude_defaults=True),
    )


def carried(form: Form) -> Understood | None:
    try:
        return Understood.model_validate_json(form["people"])
    except ValidationError:
        return None


def confirm(context: Context, form: Form) -> list[PlayerView]:
    understood = carried(form)
    if understood is None:
        raise Impossible("The list did not arrive whole. Paste it or choose the sheet again.", "names")
    replacing, wanted = set(form.all("replace")), []
    for row in _rows(context, understood):
        staying = {field: "" for field, stored in row.clashes.items() if stored not in replacing}
        wanted.append(row.player.but(**staying))
    return add_people(context, wanted, replacing)


def _rows(context: Context, understood: Understood) -> list[Row]:
    spelt = roster_names(context.roster, understood.players)
    players = [player.but(name=name) for player, name in zip(understood.players, spelt, strict=True)]
    contacts, rows = contacts_of(context), []
    for player, known in zip(players, known_people(context, players), strict=True):
        stored = contacts.get(known or "", Contact())
        clashes = {field: detail_id(known or "", field, stored) for field in player.replaces(stored)}
        rows.append(Row(player, known is None, stored, clashes))
    return rows
