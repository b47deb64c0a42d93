"""Names in forms: those that can be chosen, and those that are typed or pasted."""

from collections.abc import Collection

from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.core.errors import Impossible
from chalicelib.core.pasted_people import PastedPerson, pasted_people
from chalicelib.gateway.forms import Form
from chalicelib.gateway.routes import Routes
from chalicelib.service.context import Context
from chalicelib.service.roster.players import PlayerView, all_players

MAX_PASTED = 100 * MAX_PLAYERS  # characters


def typed_people(form: Form) -> list[PastedPerson]:
    if len(form["names"]) > MAX_PASTED:
        raise Impossible(f"That is too much text. A club can have at most {MAX_PLAYERS:,} players.", "names")
    try:
        return pasted_people(form["names"])
    except ValueError as error:
        raise Impossible(f"{error}.", "names") from None


def typed_names(form: Form) -> list[str]:
    return [person.name for person in typed_people(form)]


route = Routes()


def choosable(context: Context, also: Collection[str] = ()) -> list[PlayerView]:
    playing = {*context.roster.members(context.merges), *context.roster.subs(context.merges), *also}
    return [player for player in all_players(context) if player.id in playing]
