"""What a use case works with: one club's documents, who is asking, and the time."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from functools import cached_property
from typing import Literal, TypeVar

from chalicelib.club.cards import Cards
from chalicelib.club.club import Club
from chalicelib.club.evening import Evening
from chalicelib.club.night import Night
from chalicelib.club.places import FIRST, Place
from chalicelib.club.roster import Player, Roster
from chalicelib.club.rounds import Round
from chalicelib.core.errors import NotFound, Unavailable
from chalicelib.core.model import Model
from chalicelib.core.versions import Stamp
from chalicelib.service.responses import Named
from chalicelib.store import kinds, lives
from chalicelib.store.addresses import Life, Ref
from chalicelib.store.documents import Documents
from chalicelib.store.named_players import keep_named

Role = Literal["operator", "organiser", "host", "scorer", "member", "viewer", "feed", "public"]
T = TypeVar("T", bound=Model)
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
    player: str | None = None  # a personal key's, or on a page the name that was picked on this device
    is_personal: bool = False  # the key acts as `player` alone

    @property
    def sees_private(self) -> bool:
        """Places, notes, contacts and replies. A host is only ever let in to her own evening."""
        return self.role in ("organiser", "member", "host")

    @property
    def runs_evening(self) -> bool:
        return self.role in ("organiser", "host")


COMMAND_LINE = Caller("organiser", "the bunco command")
# Before a key has been checked, and for the workers, which show nothing to anyone.
NOBODY = Caller("public")


@dataclass(frozen=True)
class Context:
    docs: Documents
    life: Life
    caller: Caller
    clock: Clock = utc_now

    @property
    def club_id(self) -> str:
        return self.life.club

    def afresh(self) -> "Context":
        return replace(self, docs=self.docs.afresh())

    def snapshot(self) -> "Context":
        return replace(self, docs=self.docs.snapshot())

    def in_club(self, club_id: str) -> "Context":
        """For the life that this id has now. It never reads or writes a later one."""
        club = self.docs.read(kinds.club(club_id))
        return replace(self, life=Life(club_id, club.life_tag if club else ""))

    @property
    def club(self) -> Club:
        return self.existing(self.docs.read(self._club_ref))

    @cached_property
    def _club_ref(self) -> Ref[Club]:
        return kinds.club(self.club_id)

    @cached_property
    def _roster_ref(self) -> Ref[Roster]:
        return kinds.ROSTER.of(self.life)

    def existing(self, club: Club | None) -> Club:
        if club is None or club.life_tag != self.life.tag:
            raise NotFound(f"There is no club with the id {self.club_id}.", "club")
        return club

    @property
    def roster(self) -> Roster:
        return self.read(self._roster_ref) or Roster()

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

    def named(self, player: str) -> Named:
        return Named(id=player, name=self.shown.name(player))

    def today(self) -> date:
        return self.club.today(self.clock())

    def stamp(self) -> Stamp:
        return Stamp(self.clock().replace(microsecond=0), self.caller.label)

    def evening(self, evening_id: str) -> Evening:
        return existing_evening(self.read(kinds.evening(self.life, evening_id)), evening_id)

    def evenings(self) -> dict[str, Evening]:
        """Oldest first."""
        return {i: evening for i, evening in self.stored_evenings().items() if not evening.deleted_at}

    def stored_evenings(self) -> dict[str, Evening]:
        """With those that are deleted, which keep their ids and can be brought back."""
        found = self.docs.each(kinds.EVENING.all(self.life))
        return dict(sorted(found.items(), key=lambda item: (item[1].date, item[0])))

    def round(self, evening_id: str, place: Place) -> Round:
        return self.read(kinds.round_at(self.life, evening_id, place)) or Round()

    def rounds(self, evening_id: str, first: Place = FIRST) -> dict[Place, Round]:
        found = self.docs.each(kinds.rounds_from(self.life, evening_id, first))
        return {kinds.place_of(name): played for name, played in found.items()}

    def cards(self, evening_id: str) -> Cards:
        return self.read(kinds.CARDS.of(self.life, evening_id)) or Cards()

    def night(self, evening_id: str, first: Place = FIRST) -> Night:
        return Night(self.evening(evening_id), self.rounds(evening_id, first), self.club.aliases())

    def read(self, ref: Ref[T]) -> T | None:
        return self.docs.read(ref)

    def change(self, ref: Ref[T], change: Callable[[T | None], T]) -> T:
        """The way to write a fact. It returns only if the club was still open when the put was done."""
        self._check_open(self.club)
        document = self.docs.update(ref, change)
        self._check_open(self.existing(lives.club_after_put(self.docs, self.life, ref)))
        if ref.kind.keeps_players:
            keep_named(self.docs, self.life, document, self._players_seen)
        if _holds_scores(document) and (scored := kinds.change_of(ref.key)):
            self._note_played(scored.evening)
        return document

    def _note_played(self, evening_id: str) -> None:
        """However its scores arrived, an evening that has some was held."""
        evening = self.read(kinds.evening(self.life, evening_id))
        if evening and not evening.is_held and not evening.deleted_at:
            self.change_evening(evening_id, lambda old: old.but(is_planned=False, cancelled=False))

    def change_club(self, change: Callable[[Club], Club]) -> Club:
        def changed(stored: Club | None) -> Club:
            club = self.existing(stored)
            _check_not_being_replaced(club)
            return change(club).following(club)

        club = self.docs.update(kinds.club(self.club_id), changed)
        keep_named(self.docs, self.life, club, self._players_seen)
        return club

    @cached_property
    def _players_seen(self) -> dict[str, Player]:
        return {}

    def change_roster(self, change: Callable[[Roster], Roster]) -> Roster:
        return self.change(kinds.ROSTER.of(self.life), lambda roster: change(roster or Roster()))

    def change_evening(self, evening_id: str, change: Callable[[Evening], Evening]) -> Evening:
        def changed(stored: Evening | None) -> Evening:
            evening = existing_evening(stored, evening_id)
            return change(evening).following(evening, self.stamp().at)

        return self.change(kinds.evening(self.life, evening_id), changed)

    def change_round(self, evening_id: str, place: Place, change: Callable[[Round], Round]) -> Round:
        ref = kinds.round_at(self.life, evening_id, place)
        return self.change(ref, lambda played: change(played or Round()))

    def check_readable(self) -> None:
        if self.club.state in ("restoring", "deleting"):
            raise NotFound(f"The club {self.club_id} is in the middle of {self.club.state}.", "club")

    def _check_open(self, club: Club) -> None:
        self.check_readable()
        _check_not_being_replaced(club)


def outside_clubs(docs: Documents, caller: Caller, clock: Clock = utc_now) -> Context:
    return Context(docs, Life(""), caller, clock)


def _holds_scores(document: Model) -> bool:
    if isinstance(document, Cards):
        return bool(document.current())
    return isinstance(document, Round) and document.has_results


def _check_not_being_replaced(club: Club) -> None:
    if club.state == "replacing":
        raise Unavailable(
            "This club is being replaced from a backup, so this was not saved. Try again in a moment. "
            "If it lasts, the restore was cut short and must be run again."
        )


def existing_evening(evening: Evening | None, evening_id: str) -> Evening:
    if evening is None:
        raise NotFound(f"There is no evening with the id {evening_id}.", "evening")
    if evening.deleted_at:
        raise NotFound(
            "This evening has been deleted. An organiser can bring it back, under All evenings.",
            "evening",
            code="evening_deleted",
        )
    return evening
