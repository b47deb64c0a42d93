"""A list of people in a form: typed, pasted or chosen as a file, and then checked in a table."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest

from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.core.errors import Impossible
from chalicelib.core.names import tidy
from chalicelib.core.versions import etag_of
from chalicelib.gateway.forms import Form
from chalicelib.service.roster.people import checked
from chalicelib.sheets.people_lists import MAX_QUANTITY, People, Person, people_in_file, people_in_text
from chalicelib.web.shell.forms import FormErrors

MAX_PASTED = 100 * MAX_PLAYERS  # characters


_COLUMNS = ("name", "phone", "email", "address", "status", "quantity")


class CheckThePeople(Impossible):
    """Nothing but a single plain name is saved unseen. The form comes back with the reading in a table."""

    def __init__(self, people: People) -> None:
        super().__init__(
            "Nothing is saved yet. Check how the names were read, then press the button again.", "people"
        )
        self.people = people


def _source(form: Form) -> str:
    return etag_of(form["names"])[1:9]


def _table_in(form: Form) -> list[Person] | None:
    """As she has corrected it, unless she has changed the list that it was read from."""
    if form["people_from"] != _source(form) or form.file:
        return None
    people = []
    for cells in zip_longest(*(form.fields.get(f"person_{name}", []) for name in _COLUMNS), fillvalue=""):
        name, phone, email, address, status, quantity = map(tidy, cells)
        count = Form({"people": [quantity]}).number("people", most=MAX_QUANTITY)
        people += [Person(name, phone, email, address, status, 1 if count is None else count)] * bool(name)
    return people


def typed_people(form: Form) -> list[Person]:
    if (corrected := _table_in(form)) is not None:
        if left_out := checked(People(corrected)).left_out:
            raise Impossible(left_out[0].replace(" was left out.", " cannot be saved."), "people")
        return corrected
    if len(form["names"]) > MAX_PASTED:
        raise Impossible(f"That is too much text. A club can have at most {MAX_PLAYERS:,} players.", "names")
    people = checked(people_in_file(form.file) if form.file else people_in_text(form["names"]))
    if not people.found and (people.left_out or form.file):
        raise Impossible(next(iter(people.left_out), "No people were found in this file."), "names")
    if people.found and (form.file or people != People([Person(tidy(form["names"]))])):
        raise CheckThePeople(people)
    return people.found


def typed_names(form: Form) -> list[str]:
    return [person.name for person in typed_people(form)]


@dataclass(frozen=True)
class PeopleTable:
    people: People
    source: str

    @classmethod
    def of(cls, errors: FormErrors | None) -> "PeopleTable | None":
        """For a form that has come back, to be checked or for any other reason."""
        if errors and isinstance(errors.cause, CheckThePeople):
            return cls(errors.cause.people, _source(errors.form))
        with suppress(Impossible):
            if errors and (corrected := _table_in(errors.form)) is not None:
                return cls(People(corrected), _source(errors.form))
        return None
