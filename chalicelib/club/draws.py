"""A random draw, as it is kept on record."""

from datetime import datetime

from chalicelib.core.model import Model

MAX_DRAWS = 60


class Draw(Model):
    title: str  # the prize may be renamed or taken off the list afterwards
    winner: str
    among: list[str]
    at: datetime
