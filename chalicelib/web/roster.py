"""The roster, and adding to it."""

from urllib.parse import urlencode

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
from chalicelib.web.paths import C
from chalicelib.web.render import Trouble, attempt, page, redirect
from chalicelib.web.typed_names import as_players, typed_people

route = Routes()
MAX_OFFERED = 100  # their ids travel in an address


@route("GET", C + "/roster", Need.ORGANISE)
def roster(call: Call, context: Context, trouble: Trouble | None = None) -> Reply:
    everyone = players.all_players(context)
    unmerged = {player.name: player for player in everyone if not player.merged_into}
    near = Lookalikes(unmerged)
    alike = [(player, other) for name, player in unmerged.items() for other in near.of(name) if other < name]
    just_added = call.asked("done") == "added"
    return page(
        call,
        context,
        "roster.html",
        trouble,
        players=everyone,
        alike=alike[:5] if just_added else [],
        once_called=_once_called(context)[:5] if just_added else [],
        retired=[p for p in everyone if p.retired and p.id in call.query.get("retired", [])],
        left_out=bool(call.asked("left_out")),
    )


def _once_called(context: Context) -> list[tuple[str, str]]:
    """Each player who bears another's former name, with that other."""
    roster, person = context.roster, context.club.person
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
        people = typed_people(form)
        if not people:
            raise Impossible("Type or paste at least one name.", "names")
        names = [person.name for person in people]
        added = players.add_players(
            context, as_players(context, names, "sub" if "subs" in form else "member", "names")
        )
        told = {"done": ["added"], "retired": [p.id for p in added if p.retired][:MAX_OFFERED]}
        if any(person.has_more for person in people):
            told["left_out"] = ["yes"]
        return redirect(call, f"{call.here}?{urlencode(told, doseq=True)}")

    return attempt(form, act, lambda trouble: roster(call, context, trouble))


def _bring_back(call: Call, context: Context, form: Form) -> Reply:
    if not form.all("back"):
        raise Impossible("Tick who is playing again.", "back")
    for player in form.all("back")[:MAX_OFFERED]:
        players.edit_player(context, player, players.PlayerEdit(retired=False))
    return redirect(call, call.here, "saved")
