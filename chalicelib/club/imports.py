"""What an import wrote, for its undo. Ids and marks only: erasing a player leaves no name here."""

from datetime import date, datetime

from chalicelib.club.evening import Evening
from chalicelib.club.tallies import ByPlayer
from chalicelib.core.model import Model
from chalicelib.core.versions import etag_of

KEPT_IMPORTS = 20


class Left(Model):
    """Something that an undo left, because it had been edited since."""

    evening: str | None = None
    game: int | None = None
    round: int | None = None
    table: int | None = None
    player: str | None = None
    year: int | None = None


class ImportRecord(Model):
    number: int
    at: datetime
    sheet: str  # a digest, by which the next call of a long import finds this record
    first_date: date | None = None
    last_date: date | None = None
    new: int = 0
    replaced: int = 0
    new_evenings: int = 0
    players: dict[str, str] = {}  # those that it added, and their marks
    spellings: dict[str, list[str]] = {}  # marks, by player
    state: str = "importing"  # then imported, undoing, undone
    left: list[Left] = []


class Step(Model):
    """One put. The values that it replaced are in the histories of the results and cards themselves."""

    evening: str = ""
    opened: str | None = None  # the mark of an evening that it added
    moved: list[date] = []  # from, to
    place: list[int] = []  # game and round; none for cards
    versions: dict[str, str] = {}  # by table or player: see `version_mark`
    dice: dict[int, list[str]] = {}  # of replaced results, since a history keeps none
    year: int | None = None
    before: ByPlayer = {}
    after: ByPlayer = {}


class ImportPart(Model):
    steps: list[Step] = []


def name_mark(name: str) -> str:
    """Long enough to notice another name, and far too short to tell which."""
    return etag_of(name)[1:5]


def version_mark(number: int, value: Model | None) -> str:
    return f"{number}:{etag_of(value)[1:9]}"


def evening_mark(evening: Evening) -> str:
    return etag_of(evening.but(deleted_at=None, edition=0, reseatings=0, former_dates=[]))[1:-1]
