"""Why a form came back, in the club's words and by the name of the field at fault."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from chalicelib.core.errors import Refusal
from chalicelib.gateway.forms import Clash, Form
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
