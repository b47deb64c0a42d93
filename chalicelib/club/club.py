"""A club: its settings, seasons, merges and keys."""

from datetime import date, datetime
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field

from chalicelib.club.keys import KeyRecord
from chalicelib.club.periods import MAX_EVENINGS, StoredSeason
from chalicelib.core.model import Editable, Flag, Model
from chalicelib.core.names import Name, check_visible
from chalicelib.game.rules import HouseRules, SensibleRules

MAX_SEASONS = 100
DateOrder = Literal["dmy", "mdy"]
Scoring = Literal["paper", "phones"]


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    # A name may lead to a folder or a module. Any other OSError is the computer's trouble, not the name's.
    except (KeyError, ValueError, TypeError, IsADirectoryError, NotADirectoryError, PermissionError):
        raise ValueError("This is not a time zone. Use a name such as America/Chicago") from None
    return name


TimeZone = Annotated[str, Field(pattern=r"^[A-Za-z0-9_+/-]+$", max_length=64), AfterValidator(_known_zone)]


class ClubSettings(Editable):
    read_only = frozenset({"id", "created_at"})

    name: Name
    timezone: TimeZone
    public: Flag = False
    initials_in_public: Flag = Field(False, description="Readers without a key see Ann L. for Ann Lee.")
    scoring: Scoring = Field("phones", description="How the club keeps score, which its pages lead to.")
    subs_on_boards: Flag = Field(True, description="Whether subs are ranked in years and named seasons.")
    min_evenings: int = Field(
        3, strict=True, ge=1, le=MAX_EVENINGS, description="For a season's win-rate board."
    )
    currency: Annotated[Name, Field(max_length=4)] = "$"
    date_order: DateOrder | None = Field(None, description="How the club's sheets write 03/04/2026.")
    rules: SensibleRules = Field(default_factory=HouseRules)


class Settings(Model):
    """As stored. The checks are in ClubSettings, so that tightening one cannot spoil what is here."""

    name: str
    timezone: str
    public: bool
    initials_in_public: bool
    scoring: Scoring = "phones"
    subs_on_boards: bool
    min_evenings: int
    currency: str
    date_order: DateOrder | None = None
    rules: HouseRules

    @property
    def on_paper(self) -> bool:
        return self.scoring == "paper"


class Club(Model):
    settings: Settings
    created_at: datetime
    generation: str  # its random tag
    # `outdated` waits for its upgrade. `abandoned` was half restored or deleted by an earlier version.
    state: Literal["open", "restoring", "replacing", "upgrading", "outdated", "abandoned"] = "open"
    restored_from: str | None = None
    restored_at: datetime | None = None
    seasons: dict[str, StoredSeason] = {}
    merges: dict[str, str] = {}
    keys: list[KeyRecord] = []
    books_shown: bool = False  # to members
    note: str | None = None  # on How we play, for members
    reissues: int = 0  # rises with whatever a calendar shows of every night, such as the zone or an address
    edition: int = 0  # rises when the standings must follow, so that a key or a setting recounts nothing

    @property
    def is_readable(self) -> bool:
        return self.state in ("open", "replacing")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.settings.timezone)

    def today(self, now: datetime) -> date:
        return now.astimezone(self.zone).date()

    def following(self, before: "Club") -> "Club":
        self.check_names(before)
        is_reissued = self._in_calendars() != before._in_calendars()
        club = self.but(reissues=max(self.reissues, before.reissues + is_reissued))
        if (self.seasons, self.merges) == (before.seasons, before.merges):
            return club
        return club.but(edition=before.edition + 1)

    def _in_calendars(self) -> object:
        return self.settings.name, self.settings.timezone, self.merges

    def check_names(self, before: "Club | None") -> None:
        check_visible(self.settings.name, before.settings.name if before else None, "name")
        check_visible(self.settings.currency, before.settings.currency if before else None, "currency")
        for season_id, season in self.seasons.items():
            earlier = before.seasons.get(season_id) if before else None
            check_visible(season.name, earlier.name if earlier else None, "name")


class DirectoryEntry(Model):
    """That a club exists, for listing."""

    generations: list[str]  # the tags of its documents, in case the club's own cannot be read
