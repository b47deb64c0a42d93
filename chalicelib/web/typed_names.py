"""Names that are typed or pasted into a form, for the roster or as walk-ins."""

from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.core.errors import Impossible
from chalicelib.core.pasted_people import PastedPerson, pasted_people
from chalicelib.gateway.forms import Form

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
