"""What a use case works with: one club's documents, who is asking, and the time."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from functools import cached_property
from typing import Literal

from chalicelib.club.cards import Cards
from chalicelib.club.club import Club
from chalicelib.club.evening import Evening
from chalicelib.club.night import Night
from chalicelib.club.roster import Roster
from chalicelib.club.rounds import Place, Round
from chalicelib.core.errors import NotFound
from chalicelib.core.versions import Stamp
from chalicelib.store import layout
from chalicelib.store.documents import Documents

Role = Literal["operator", "organiser", "scorer", "viewer", "public"]
Clock = Callable[[], datetime]


def utc_now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Caller:
    role: Role
    label: str = ""  # as a history names her
    key: str = field(default="", repr=False)
    key_id: str | None = None
    key_label: str = ""
    evening: str | None = None  # for a key that opens one evening only
    player: str | None = None  # for a key that acts as one player


COMMAND_LINE = Caller("organiser", "the bunco command")


@dataclass(frozen=True)
class Context:
    docs: Documents
    club_id: str
    caller: Caller = COMMAND_LINE
    clock: Clock = utc_now

    def afresh(self) -> "Context":
        return replace(self, docs=self.docs.afresh())

    @property
    def club(self) -> Club:
        return self.existing(self.docs.read(layout.club(self.club_id)))

    def existing(self, club: Club | None) -> Club:
        if club is None:
            raise NotFound(f"There is no club with the id {self.club_id}.", "club")
        return club

    @property
    def roster(self) -> Roster:
        return self.docs.read(layout.roster(self.club_id)) or Roster()

    @cached_property
    def shown(self) -> Roster:
        """The roster as this caller may see it. Whatever displays a name takes it from here."""
        if self.caller.role in ("public", "scorer") and self.club.settings.initials_in_public:
            return self.roster.with_initials(but_for=self.known_to_scorer)
        return self.roster

    @cached_property
    def known_to_scorer(self) -> set[str]:
        """Who an organiser said came. Not who has a result, since a scorer can give anyone one."""
        if self.caller.evening is None:
            return set()
        evening = self.evening(self.caller.evening)
        came = evening.players + evening.left
        return {*came, *map(self.club.person, came)}

    def today(self) -> date:
        return self.club.today(self.clock())

    def stamp(self) -> Stamp:
        return Stamp(self.clock().replace(microsecond=0), self.caller.label)

    def evening(self, evening_id: str) -> Evening:
        return existing_evening(self.docs.read(layout.evenings(self.club_id).at(evening_id)), evening_id)

    def evenings(self) -> dict[str, Evening]:
        """Oldest first."""
        found = self.docs.each(layout.evenings(self.club_id))
        return dict(sorted(found.items(), key=lambda item: (item[1].date, item[0])))

    def round(self, evening_id: str, place: Place) -> Round:
        return self.docs.read(layout.round_at(self.club_id, evening_id, place)) or Round()

    def rounds(self, evening_id: str) -> dict[Place, Round]:
        found = self.docs.each(layout.rounds(self.club_id, evening_id))
        return {layout.place_of(name): played for name, played in found.items()}

    def cards(self, evening_id: str) -> Cards:
        return self.docs.read(layout.cards(self.club_id, evening_id)) or Cards()

    def night(self, evening_id: str) -> Night:
        return Night(self.evening(evening_id), self.rounds(evening_id), self.club.aliases())

    def change_club(self, change: Callable[[Club], Club]) -> Club:
        return self.docs.update(layout.club(self.club_id), lambda club: change(self.existing(club)))

    def change_roster(self, change: Callable[[Roster], Roster]) -> Roster:
        return self.docs.update(layout.roster(self.club_id), lambda roster: change(roster or Roster()))

    def change_evening(self, evening_id: str, change: Callable[[Evening], Evening]) -> Evening:
        ref = layout.evenings(self.club_id).at(evening_id)
        return self.docs.update(ref, lambda evening: change(existing_evening(evening, evening_id)))


def existing_evening(evening: Evening | None, evening_id: str) -> Evening:
    if evening is None:
        raise NotFound(f"There is no evening with the id {evening_id}.", "evening")
    return evening
