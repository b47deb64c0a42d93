"""What the books keep. Players are ids, so a rename, a merge or an erasure rewrites nothing here."""

from datetime import date as Date
from typing import Literal

from chalicelib.core.model import Model

EntryKind = Literal["income", "spending", "dues"]
MAX_HANDOUTS = 20
BUY_INS = "buy-ins"  # the id of an evening's entry for them


def handout_id(number: int) -> str:
    return f"prizes-{number + 1}"


class Mark(Model):
    player: str
    cents: int


class PaidMarks(Model):
    """An evening's buy-ins, each as it was paid."""

    cents: dict[str, int] = {}
    taken_off: list[Mark] = []  # they stay in the books, voided, until they are put back
    voided: bool = False  # holds only while the evening is deleted


class Handout(Model):
    """Prize money that changed hands. What a player gave back is negative."""

    cents: dict[str, int] = {}
    voided: bool = False


class PaidOut(Model):
    """An evening's prize money: first what was paid at closing, then each change that was settled."""

    handouts: list[Handout] = []
    came: list[str] = []  # who owed a buy-in, in the order of their names at closing
    # It was closed without scores. Until one is corrected, the first handout follows what is typed in.
    provisional: bool = False


class Entry(Model):
    """Written by hand. Each is a document, and is only ever voided."""

    kind: EntryKind
    date: Date
    cents: int
    text: str | None = None
    player: str | None = None
    period: str | None = None  # whose dues it pays
    voided: bool = False


class Dues(Model):
    """They keep their period's name and days, since a season can be removed."""

    title: str
    start: Date
    end: Date
    cents: int
    players: list[str]
