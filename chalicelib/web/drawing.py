"""What each field of a page shows, and what it tells the next request that it was drawn with."""

import secrets
from dataclasses import dataclass

from chalicelib.gateway.forms import DRAWN, as_text
from chalicelib.web.form_errors import FormErrors


@dataclass(frozen=True)
class Field:
    name: str
    shown: str
    drawn: str
    error: str = ""
    theirs: str | None = None  # what is saved, where she must see it before hers replaces it


class Drawing:
    """One page being drawn. The macros of forms.html tell it where each form starts."""

    def __init__(self, errors: FormErrors | None) -> None:
        self._page_errors = errors
        self._errors: FormErrors | None = None  # only in the form that was sent
        self._posts = False
        self._whole = False
        self._focused = False

    def start(self, name: str, whole: bool) -> str:
        """Returns an id for this drawing of the form."""
        errors = self._page_errors
        self._errors = errors if errors and errors.form["form"] == name else None
        self._posts, self._whole = True, whole
        return secrets.token_hex(16)

    def start_query(self) -> None:
        self._errors, self._posts = None, False

    def takes_focus(self) -> bool:
        """True once, so that a long page opens at its first marked field."""
        first, self._focused = not self._focused, True
        return first

    def error(self, name: str) -> str:
        return self._errors.beside(name) if self._errors else ""

    def clashes(self, name: str) -> bool:
        return self._errors is not None and name in self._errors.clashes

    def field(self, name: str, value: object) -> Field:
        today = as_text(value)
        if self._errors is None or name not in self._errors.form:
            return self._fresh(name, today)
        form = self._errors.form
        return self._again(self._errors, name, today, form[name], form.drawn(name))

    def box(self, name: str, value: str, on: object) -> Field:
        today = value if on else ""
        if self._errors is None:
            return self._fresh(name, today)
        form = self._errors.form
        typed = value if value in form.fields.get(name, ()) else ""
        drawn = value if value in form.fields.get(DRAWN + name, ()) else ""
        return self._again(self._errors, name, today, typed, drawn)

    def _fresh(self, name: str, today: str) -> Field:
        return Field(name, today, today if self._posts else "", self.error(name))

    def _again(self, errors: FormErrors, name: str, today: str, typed: str, drawn: str) -> Field:
        if typed == today:
            return self._fresh(name, today)
        if name in errors.clashes:
            return Field(name, typed, today, theirs=today)
        if typed == drawn and not self._whole:
            return self._fresh(name, today)
        # Still drawn with the old value, so that a change which she has not been shown clashes next time.
        return Field(name, typed, drawn, self.error(name))
