"""A list of people in a form: typed, pasted or chosen as a file, and then checked in a table."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest

from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.core.errors import Impossible
from chalicelib.core.names import tidy
from chalicelib.gateway.forms import Form
from chalicelib.service.roster.people import checked
from chalicelib.sheets.people_lists import MAX_QUANTITY, People, Person, people_in_file, people_in_text
from chalicelib.web.shell.forms import FormErrors

MAX_PASTED = 100 * MAX_PLAYERS  # characters
_PLAIN_NAME = re.compile(r"[^\W_]+(?:[ .'’-]+[^\W_]+){0,3}\.?")
_COLUMNS = ("name", "phone", "email", "address", "status", "quantity")


class CheckThePeople(Impossible):
    """Nothing but a single plain name is saved unseen. The form comes back with the reading in a table."""

    def __init__(self, people: People) -> None:
        super().__init__(
            "Nothing is saved yet. Check how the names were read, then press the button again.", "people"
        )
        self.people = people


def _table_in(form: Form) -> list[Person]:
    """As she has corrected it."""
    people = []
    for cells in zip_longest(*(form.fields.get(f"person_{name}", []) for name in _COLUMNS), fillvalue=""):
        name, phone, email, address, status, quantity = map(tidy, cells)
        count = Form({"people": [quantity]}).number("people", most=MAX_QUANTITY)
        people += [Person(name, phone, email, address, status, 1 if count is None else count)] * bool(name)
    return people


def typed_people(form: Form) -> list[Person]:
    """What she types or chooses beside a table joins the table."""
    seen, typed = _table_in(form), form["names"]
    if len(typed) > MAX_PASTED:
        raise Impossible(f"That is too much text. A club can have at most {MAX_PLAYERS:,} players.", "names")
    in_file, in_text = people_in_file(form.file) if form.file else People(), people_in_text(typed)
    new = checked(People(in_file.found + in_text.found, in_file.left_out + in_text.left_out))
    if (form.file and not in_file.found) or (new.left_out and not new.found):
        raise Impossible(next(iter(new.left_out), "No people were found in this file."), "names")
    is_plain = _PLAIN_NAME.fullmatch(tidy(typed)) and new == People([Person(tidy(typed))])
    if new.found and (seen or not is_plain):
        raise CheckThePeople(People(seen + new.found, new.left_out))
    if left_out := checked(People(seen)).left_out:
        raise Impossible(left_out[0].replace(" was left out.", " cannot be saved."), "people")
    return seen + new.found


def typed_names(form: Form) -> list[str]:
    return [person.name for person in typed_people(form)]


@dataclass(frozen=True)
class PeopleTable:
    people: People
    is_new: bool  # it holds what was typed, so the box starts empty

    @classmethod
    def of(cls, errors: FormErrors | None) -> "PeopleTable | None":
        """For a form that has come back, to be checked or for any other reason."""
        if errors and isinstance(errors.cause, CheckThePeople):
            return cls(errors.cause.people, is_new=True)
        with suppress(Impossible):
            if errors and (corrected := _table_in(errors.form)):
                return cls(People(corrected), is_new=False)
        return None
