"""Every way in which the service says no. The message is written for the person who asked."""


class Refusal(Exception):
    def __init__(self, message: str, field: str | None = None, **details: object) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.details = details


class Malformed(Refusal):
    """The request cannot be read at all."""


class Impossible(Refusal):
    """Readable, but against the rules or past a limit."""


class NotFound(Refusal):
    pass


class Conflict(Refusal):
    """Something else is stored."""


class Stale(Refusal):
    """The version that the caller wants to replace has been replaced already."""


class VersionNeeded(Refusal):
    pass


class KeyNeeded(Refusal):
    pass


class Forbidden(Refusal):
    pass


class TooLarge(Refusal):
    pass


class Unavailable(Refusal):
    """The store cannot do it now. The same request is safe to send again."""
