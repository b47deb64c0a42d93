"""What an import wrote, for its undo. Ids and digests only: erasing a player leaves no name here."""

from datetime import date, datetime
from typing import Literal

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
    season: str | None = None


class ImportRecord(Model):
    number: int
    at: datetime
    sheet: str  # a digest, by which the next call of a long import finds this record
    file_name: str | None = None
    first_date: date | None = None
    last_date: date | None = None
    new: int = 0
    replaced: int = 0
    new_evenings: int = 0
    players: dict[str, str] = {}  # those that it added, and the digests of their names
    spellings: dict[str, list[str]] = {}  # digests, by player
    state: Literal["importing", "imported", "undoing", "undone"] = "importing"
    is_awaited: bool = False  # its client was told that some remains, and may ask again after the end
    overtaken: bool = False  # some of it was left out, since someone changed the same scores meanwhile
    left: list[Left] = []
    leftovers: dict[str, str] = {}  # evenings that its undo left to other scores, and their digests

    def builds_on(self, earlier: "ImportRecord") -> bool:
        if self.number <= earlier.number or self.state == "undone":
            return False
        if not (self.first_date and self.last_date and earlier.first_date and earlier.last_date):
            return False
        return self.first_date <= earlier.last_date and earlier.first_date <= self.last_date


class Step(Model):
    """One put. The values that it replaced are in the histories of the results and cards themselves."""

    evening: str = ""
    opened: str | None = None  # the digest of an evening that it added
    moved: list[date] = []  # from, to
    place: list[int] = []  # game and round; none for cards
    versions: dict[str, str] = {}  # by table or player: see `version_digest`
    dice: dict[int, list[str]] = {}  # of replaced results, since a history keeps none
    year: int | None = None
    season: str | None = None
    before: ByPlayer = {}
    after: ByPlayer = {}

    @property
    def period(self) -> str | None:
        """Of the totals that it put."""
        return self.season or (str(self.year) if self.year else None)


class ImportPart(Model):
    steps: list[Step] = []


def name_digest(name: str) -> str:
    """Long enough to notice another name, and far too short to tell which."""
    return etag_of(name)[1:5]


def version_digest(number: int, value: Model | None) -> str:
    return f"{number}:{etag_of(value)[1:9]}"


def evening_digest(evening: Evening) -> str:
    """Of what someone may have edited. A field that a later release adds does not change it."""
    bookkeeping = {"deleted_at", "edition", "reseatings", "former_dates", "sequence", "changed_at"}
    bookkeeping |= {"closed_at", "moves", "moved_from", "reseated_at"}
    return etag_of(evening.model_dump(exclude=bookkeeping, exclude_defaults=True))[1:-1]
