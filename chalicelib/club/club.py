"""A club: its settings, seasons, merges and keys."""

from datetime import date, datetime
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field

from chalicelib.club.keys import KeyRecord
from chalicelib.club.periods import MAX_EVENINGS, Season
from chalicelib.core.model import Editable, Flag, Model
from chalicelib.core.names import Name
from chalicelib.game.rules import HouseRules

MAX_SEASONS = 100
DateOrder = Literal["dmy", "mdy"]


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
    subs_on_boards: Flag = Field(True, description="Whether subs are ranked in years and named seasons.")
    min_evenings: int = Field(
        3, strict=True, ge=1, le=MAX_EVENINGS, description="For a season's win-rate board."
    )
    currency: Annotated[Name, Field(max_length=4)] = "$"
    date_order: DateOrder | None = Field(None, description="How the club's sheets write 03/04/2026.")
    rules: HouseRules = Field(default_factory=HouseRules)


class Club(Model):
    settings: ClubSettings
    created_at: datetime
    # Tells this club from an earlier one of the same id, whose derived documents may linger.
    epoch: str
    state: Literal["open", "restoring", "deleting"] = "open"
    restored_from: str | None = None
    seasons: dict[str, Season] = {}
    merges: dict[str, str] = {}
    keys: list[KeyRecord] = []

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.settings.timezone)

    def today(self, now: datetime) -> date:
        return now.astimezone(self.zone).date()

    def person(self, player: str) -> str:
        while player in self.merges:
            player = self.merges[player]
        return player

    def aliases(self) -> dict[str, str]:
        """Each merged spelling's id, and the id that it counts for in the end."""
        return {player: self.person(player) for player in self.merges}


class DirectoryEntry(Model):
    """Written before its club, so that no club exists that cannot be listed."""
