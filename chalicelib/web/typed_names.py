"""Names that are typed or pasted into a form, for the roster or as walk-ins."""

from collections.abc import Iterable

from chalicelib.club.roster import MAX_PLAYERS, Status
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.names import checked_new_name, first_name_first, match_key
from chalicelib.core.pasted_people import PastedPerson, pasted_people
from chalicelib.game.limits import GHOST
from chalicelib.gateway.forms import Form
from chalicelib.service.context import Context
from chalicelib.service.roster.players import NewPlayer

MAX_PASTED = 100 * MAX_PLAYERS  # characters


def typed_people(form: Form) -> list[PastedPerson]:
    if len(form["names"]) > MAX_PASTED:
        raise Impossible(f"That is too much text. A club can have at most {MAX_PLAYERS:,} players.", "names")
    try:
        return pasted_people(form["names"])
    except ValueError as error:
        raise Impossible(f"{error}.", "names") from None


def as_players(context: Context, names: Iterable[str], status: Status, field: str) -> list[NewPlayer]:
    """Mary Smith and "Smith, Mary" are one, whichever the roster has."""
    own = context.roster.without_guests()
    known = own.ids_by_name()
    turned = {match_key(first_name_first(p.name)): p.name for p in own.players.values()}
    players = []
    for name in names:
        try:
            checked_new_name(name)
        except ValueError as error:
            raise Impossible(f"“{name[:30]}”: {error}.", field) from None
        if match_key(name) not in known:
            name = turned.get(match_key(first_name_first(name)), name)
        players.append(NewPlayer(name=name, status=status))
    return players


def typed_walk_ins(context: Context, form: Form, present: Iterable[str]) -> list[NewPlayer]:
    return walk_ins(context, [person.name for person in typed_people(form)], present, "names")


def walk_ins(context: Context, names: list[str], present: Iterable[str], field: str) -> list[NewPlayer]:
    """A second Ann would silently become the first, and have no seat."""
    players, ids = as_players(context, names, "sub", field), context.roster.ids_by_name()
    here = set(map(context.club.person, present))
    for player in players:
        key = match_key(player.name)
        person = context.club.person(ids[key]) if key in ids else f"new {key}"
        if person in here and key != GHOST:
            raise Conflict(
                f"{player.name} is here already. Is this someone else? Then add her surname or an initial, "
                "to tell them apart. If it is the same person, take the name out.",
                field,
            )
        here.add(person)
    return players
