"""The roster, and adding to it. What was understood of a list is shown first, and travels in the form."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

from chalicelib.club.contacts import Contact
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
    add_listed,
    as_new_player,
    checked,
    detail_id,
    known_people,
)
from chalicelib.service.schedule.replanning import read_crowding
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.people import PeopleTable, typed_people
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
        known=_known(context, errors),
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
        people = typed_people(form)
        if not people:
            raise Impossible("Type or paste at least one name, or choose a file.", "names")
        if "subs" in form and "person_name" not in form:
            people = [replace(person, status="sub") for person in people]
        return _added(call, add_listed(context, people, form.all("replace")))

    return attempt(context, form, act, lambda errors: roster(call, context, errors))


def _added(call: Call, added: list[players.PlayerView]) -> Reply:
    told = {"done": ["added"], "retired": [p.id for p in added if p.retired][:MAX_OFFERED]}
    return redirect(call, f"{call.here}?{urlencode(told, doseq=True)}")


def _bring_back(call: Call, context: Context, form: Form) -> Reply:
    if not form.all("back"):
        raise Impossible("Choose who is playing again.", "back")
    for player in form.all("back")[:MAX_OFFERED]:
        players.edit_player(context, player, players.PlayerEdit(retired=False))
    return redirect(call, call.here, "saved")


@dataclass(frozen=True)
class Known:
    """Someone in a list who is on the roster already."""

    status: str
    stored: Contact
    clashes: dict[str, str]  # by field, the id of the stored detail that differs


def _known(context: Context, errors: FormErrors | None) -> dict[str, Known]:
    table = PeopleTable.of(errors)
    listed = checked(table.people).found if table else []
    wanted, contacts, known = (
        [as_new_player(replace(each, status="")) for each in listed],
        contacts_of(context),
        {},
    )
    for person, player in zip(wanted, known_people(context, wanted), strict=True):
        if player:
            stored = contacts.get(player, Contact())
            clashes = {field: detail_id(player, field, stored) for field in person.replaces(stored)}
            known[person.name] = Known(context.roster.player(player).status, stored, clashes)
    return known
