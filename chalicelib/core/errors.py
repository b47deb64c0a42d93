"""Every way in which the service says no. The message is written for the person who asked."""

from typing import Literal

# Club apps test for these, so a code is never renamed. docs/api.md lists them.
Code = Literal[
    "malformed",
    "key_needed",
    "forbidden",
    "not_found",
    "wrong_method",
    "conflict",
    "gone",
    "stale",
    "too_large",
    "invalid",
    "version_needed",
    "unavailable",
    "server_error",
    "too_many_requests",
    "already_stored",
    "voided",
    "seated_elsewhere",
    "seats_changed",
    "round_not_ready",
    "evening_closed",
    "evening_cancelled",
    "evening_deleted",
    "replies_closed",
    "name_taken",
    "import_problems",
    "date_taken",
    "date_past",
    "seat_at_stake",
    "whose_scores",
    "unseen_warnings",
]


class Refusal(Exception):
    code: Code

    def __init__(
        self, message: str, field: str | None = None, *, code: Code | None = None, **details: object
    ) -> None:
        """`code` is for a case that an app must tell from others of its kind."""
        super().__init__(message)
        if code:
            self.code = code
        self.message = message
        self.field = field
        self.details = details


class Malformed(Refusal):
    """The request cannot be read at all."""

    code = "malformed"


class Impossible(Refusal):
    """Readable, but against the rules or past a limit."""

    code = "invalid"


class NotFound(Refusal):
    code = "not_found"


class Conflict(Refusal):
    """Something else is stored."""

    code = "conflict"


class Gone(Refusal):
    code = "gone"


class Stale(Refusal):
    """The version that the caller wants to replace has been replaced already."""

    code = "stale"


class VersionNeeded(Refusal):
    code = "version_needed"


class KeyNeeded(Refusal):
    code = "key_needed"


class Forbidden(Refusal):
    code = "forbidden"


class TooLarge(Refusal):
    code = "too_large"


class TooMany(Refusal):
    code = "too_many_requests"


class Unavailable(Refusal):
    """The store cannot do it now. The same request is safe to send again."""

    code = "unavailable"
