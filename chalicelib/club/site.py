"""What belongs to the whole site and to no club."""

from datetime import datetime, timedelta

from chalicelib.core.model import Model

INVITATIONS_LAST = timedelta(days=30)


class Invitation(Model):
    """Named by the start of its key's hash."""

    hash: str
    label: str
    expires_at: datetime
    used: bool = False


class Site(Model):
    contact: str | None = None


class Pulse(Model):
    """The heal function writes one as a fact, and the stream handler copies it.

    A lag shows between the two.
    """

    at: datetime
    to_rebuild: list[str] = []  # the clubs whose records may have left the stream unseen
