"""Why a form came back, in the club's words, and what each of its fields then shows."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from chalicelib.core.errors import Refusal
from chalicelib.gateway.forms import DRAWN, Clash, Form, as_text
from chalicelib.gateway.problems import MAX_FIELD_ERRORS, Failure, failure_of

# By pydantic's type of error. Its own sentences are for programmers.
WORDS = {
    "value_error": "{error}.",
    "less_than_equal": "This can be at most {le:,}.",
    "greater_than_equal": "This must be at least {ge:,}.",
    "too_long": "That is too long. There is room for {max_length:,}.",
    "string_too_long": "That is too long. There is room for {max_length:,} characters.",
    "date_from_datetime_parsing": "Type a date such as 2026-03-14.",
    "literal_error": "Choose one from the list.",
}


@dataclass(frozen=True)
class FormErrors:
    form: Form
    failure: Failure
    cause: Exception
    messages: Mapping[str, str]  # by dotted path

    @property
    def is_question(self) -> bool:
        """Nothing is wrong: she is only shown how a list was read."""
        return hasattr(self.cause, "people") and self.failure.status == HTTPStatus.UNPROCESSABLE_ENTITY

    @property
    def clashes(self) -> frozenset[str]:
        return self.cause.names if isinstance(self.cause, Clash) else frozenset()

    def beside(self, name: str) -> str:
        """The message for one field. `rules.targets.0` belongs to the field `targets`."""
        for path, message in self.messages.items():
            if name in path.split("."):
                return message
        return ""

    @property
    def message(self) -> str:
        return " ".join(dict.fromkeys(self.messages.values())) or self.failure.detail


def form_errors(form: Form, error: Refusal | ValidationError, fields: Mapping[str, str]) -> FormErrors:
    failure = failure_of(error)
    if isinstance(error, ValidationError):
        found = error.errors(include_url=False)[:MAX_FIELD_ERRORS]
        by_path = {".".join(map(str, each["loc"])): _words(each) for each in found}
    else:
        by_path = {each.field: each.message for each in failure.errors}
    messages = {fields.get(path, path): message for path, message in by_path.items()}
    return FormErrors(form, failure, error, messages)


def _words(error: ErrorDetails) -> str:
    if error["input"] in ("", None):
        return "This cannot be left empty."
    kind = error["type"]
    if kind == "too_long" and isinstance(error["input"], str):
        kind = "string_too_long"
    words = WORDS.get(kind, "That does not fit here. Please check it.")
    return words.format_map(error.get("ctx", {}))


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
