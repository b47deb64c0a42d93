"""What each field of a page shows, and what it tells the next request that it was drawn with."""

import secrets
from dataclasses import dataclass

from chalicelib.gateway.forms import DRAWN
from chalicelib.gateway.merging import as_text
from chalicelib.web.trouble import Trouble


@dataclass(frozen=True)
class Field:
    name: str
    shown: str
    drawn: str
    error: str = ""
    theirs: str | None = None  # what is saved, where she must see it before hers replaces it


class Drawing:
    """One page being drawn. The macros of forms.html tell it where each form starts."""

    def __init__(self, trouble: Trouble | None) -> None:
        self._page_trouble = trouble
        self._trouble: Trouble | None = None  # only in the form that was sent
        self._posts = False
        self._whole = False
        self._focused = False

    def start(self, name: str, whole: bool) -> str:
        """Returns an id for this drawing of the form."""
        trouble = self._page_trouble
        self._trouble = trouble if trouble and trouble.form["form"] == name else None
        self._posts, self._whole = True, whole
        return secrets.token_hex(16)

    def start_query(self) -> None:
        self._trouble, self._posts = None, False

    def takes_focus(self) -> bool:
        """True once, so that a long page opens at its first marked field."""
        first, self._focused = not self._focused, True
        return first

    def error(self, name: str) -> str:
        return self._trouble.beside(name) if self._trouble else ""

    def clashes(self, name: str) -> bool:
        return self._trouble is not None and name in self._trouble.clashes

    def field(self, name: str, value: object) -> Field:
        today = as_text(value)
        if self._trouble is None or name not in self._trouble.form:
            return self._fresh(name, today)
        form = self._trouble.form
        return self._again(self._trouble, name, today, form[name], form.drawn(name))

    def box(self, name: str, value: str, on: object) -> Field:
        today = value if on else ""
        if self._trouble is None:
            return self._fresh(name, today)
        form = self._trouble.form
        typed = value if value in form.fields.get(name, ()) else ""
        drawn = value if value in form.fields.get(DRAWN + name, ()) else ""
        return self._again(self._trouble, name, today, typed, drawn)

    def _fresh(self, name: str, today: str) -> Field:
        return Field(name, today, today if self._posts else "", self.error(name))

    def _again(self, trouble: Trouble, name: str, today: str, typed: str, drawn: str) -> Field:
        if typed == today:
            return self._fresh(name, today)
        if name in trouble.clashes:
            return Field(name, typed, today, theirs=today)
        if trouble.old_page:
            return Field(name, typed, today, theirs=today or None)
        if typed == drawn and not self._whole:
            return self._fresh(name, today)
        # Still drawn with the old value, so that a change which she has not been shown clashes next time.
        return Field(name, typed, drawn, self.error(name))
