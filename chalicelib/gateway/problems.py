"""The one place where an error becomes HTTP (RFC 9457)."""

from http import HTTPStatus

from pydantic import ConfigDict, Field, ValidationError

from chalicelib.core import errors
from chalicelib.core.model import Model
from chalicelib.gateway.reply import Reply

PROBLEM_JSON = "application/problem+json"
MAX_FIELD_ERRORS = 50


class WrongMethod(errors.Refusal):
    code = "wrong_method"


STATUS: dict[type[errors.Refusal], int] = {
    errors.Malformed: 400,
    errors.KeyNeeded: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    WrongMethod: 405,
    errors.Conflict: 409,
    errors.Gone: 410,
    errors.Stale: 412,
    errors.TooLarge: 413,
    errors.Impossible: 422,
    errors.VersionNeeded: 428,
    errors.TooMany: 429,
    errors.Unavailable: 503,
}


class FieldError(Model):
    field: str
    message: str


class Failure(Model):
    """A 409 or 412 adds `stored` and `etag`. A refused import adds `problems`."""

    model_config = ConfigDict(extra="allow")

    type: str = "about:blank"
    title: str
    status: int
    code: str = Field(
        "server_error", description="Test for this, not for the words. More codes may be added."
    )
    detail: str
    errors: list[FieldError] = Field([], description="The fields at fault, as dotted paths.")
    request_id: str


def failure_of(error: Exception, request_id: str = "") -> Failure:
    status, detail, fields, more = 500, "Something went wrong on our side. It is safe to try again.", [], {}
    code: errors.Code = "server_error"
    if isinstance(error, ValidationError):
        code = "invalid"
        fields = _field_errors(error)
        status, detail = 422, " ".join(f"{each.field}: {each.message}" for each in fields[:3])
    elif isinstance(error, errors.Refusal):
        code = error.code
        status = next(number for kind, number in STATUS.items() if isinstance(error, kind))
        detail, more = _printable(error.message), error.details
        fields = [FieldError(field=_printable(error.field), message=detail)] if error.field else []
    title = HTTPStatus(status).phrase
    return Failure.model_validate(
        {
            "title": title,
            "status": status,
            "code": code,
            "detail": detail,
            "errors": fields,
            "request_id": request_id,
            **more,
        }
    )


def failure_headers(failure: Failure) -> dict[str, str]:
    allowed = (failure.model_extra or {}).get("allow", [])
    by_status = {
        401: {"WWW-Authenticate": "Bearer"},
        405: {"Allow": ", ".join(allowed)},
        429: {"Retry-After": "2"},
        503: {"Retry-After": "2"},
    }
    return by_status.get(failure.status, {})


def as_problem(failure: Failure) -> Reply:
    return Reply(failure.model_dump_json().encode(), PROBLEM_JSON, failure.status, failure_headers(failure))


def _field_errors(error: ValidationError) -> list[FieldError]:
    found = []
    for each in error.errors(include_url=False, include_input=False)[:MAX_FIELD_ERRORS]:
        message = each["msg"].removeprefix("Value error, ")
        if each["type"] == "extra_forbidden":
            message = "There is no such field"
        elif each["type"] == "string_pattern_mismatch" and "[a-z0-9-]" in message:
            message = "An id has only lower-case letters, digits and hyphens"
        field = ".".join(str(part)[:80] for part in each["loc"]) or "body"
        found.append(FieldError(field=_printable(field), message=_printable(message) + "."))
    return found


def _printable(text: str) -> str:
    return text.encode(errors="replace").decode()
