"""What a use case works with: one club's documents, who is asking, and the time."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple, TypeVar, cast

from chalicelib.club.cards import Cards
from chalicelib.club.club import Club
from chalicelib.club.evening import Evening
from chalicelib.club.jobs import Job, JobKind
from chalicelib.club.keys import key_ids
from chalicelib.club.ledger import Cash
from chalicelib.club.merges import Merges, Person
from chalicelib.club.night import UNPLAYED, Night
from chalicelib.club.periods import Period, period_to_read
from chalicelib.club.register import Filed, Register
from chalicelib.club.roster import Roster
from chalicelib.club.rounds import FIRST, Place, Round
from chalicelib.core.errors import Impossible, NotFound, Unavailable
from chalicelib.core.model import Model
from chalicelib.core.names import alphabetical
from chalicelib.core.versions import Stamp
from chalicelib.game.limits import GHOST
from chalicelib.service.facts import BooksWritten, EveningEdited, Fact, HostessChanged
from chalicelib.service.responses import Named
from chalicelib.store import kinds
from chalicelib.store.addresses import Generation, Ref
from chalicelib.store.documents import Documents
from chalicelib.store.unit_of_work import UnitOfWork

Role = Literal["operator", "invited", "organiser", "host", "scorer", "member", "viewer", "feed", "public"]
T = TypeVar("T", bound=Model)

V = TypeVar("V")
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


class Wiring(NamedTuple):
    """The two tables of `consequences.py`, which stands above every subject."""

    consequences: Mapping[type[Fact], Sequence[Callable[["Context", Any], None]]]
    workers: Mapping[JobKind, Callable[["Context", Job], Iterator[tuple[int, int]]]]


@dataclass(frozen=True)
class Context:
    docs: Documents
    generation: Generation
    caller: Caller
    wiring: Wiring
    clock: Clock = utc_now
    # Raises unless the caller is still let in. An act that runs again asks it first.
    readmit: Callable[["Context"], object] = lambda _: None

    @property
    def club_id(self) -> str:
        return self.generation.club

    def afresh(self) -> "Context":
        """With nothing read yet, and outside any act."""
        return replace(self, docs=self.docs.afresh())

    def snapshot(self) -> "Context":
        return replace(self, docs=self.docs.snapshot())

    def in_club(self, club_id: str) -> "Context":
        """For the generation that this id has now. It never reads or writes a later one."""
        club = self.docs.read(kinds.club(club_id))
        return replace(self, generation=Generation(club_id, club.generation if club else ""))

    @cached_property
    def club_ref(self) -> Ref[Club]:
        return kinds.club(self.club_id)

    @cached_property
    def roster_ref(self) -> Ref[Roster]:
        return kinds.ROSTER.of(self.generation)

    @property
    def club(self) -> Club:
        club = self.read(self.club_ref)
        if club is None or club.generation != self.generation.tag:
            raise NotFound(f"There is no club with the id {self.club_id}.", "club")
        return club

    @property
    def roster(self) -> Roster:
        return self.read(self.roster_ref) or Roster()

    @property
    def merges(self) -> Merges:
        return self._made_of(self.club, "merges", lambda: Merges(self.club.merges))

    @property
    def shown(self) -> Roster:
        """The roster as this caller may see it. Whatever displays a name takes it from here."""
        roster = self.roster
        if self._sees_initials:
            return self._made_of(roster, "shown", lambda: roster.with_initials(self.known_to_scorer()))
        return roster

    def shown_text(self, text: str | None) -> str | None:
        """A title, which may name someone."""
        if text and self._sees_initials:
            return self._made_of(self.roster, "shown text", self.roster.without_surnames)(text)
        return text

    @property
    def _sees_initials(self) -> bool:
        return self.caller.role in ("public", "scorer") and self.club.settings.initials_in_public

    @property
    def is_volunteer(self) -> bool:
        """A fundraiser's host link goes to whoever minds the door, who need not be of the club."""
        evening_id = self.caller.evening
        return self.caller.role == "host" and evening_id is not None and self.evening(evening_id).fundraiser

    def known_to_scorer(self) -> set[str]:
        """Who an organiser said came. Not who has a result, since a scorer can give anyone one."""
        if self.caller.evening is None:
            return set()
        evening = self.evening(self.caller.evening)
        came = evening.players + evening.left
        return {*came, *self.merges.people(came)}

    def named(self, player: str) -> Named:
        """The person, after merges."""
        person = self.merges.person(player)
        return Named(id=person, name=self.shown.name(person))

    def by_name(self, players: Iterable[str]) -> list[Named]:
        shown, people = self.shown, map(self.merges.person, players)
        named = [Named(id=person, name=shown.name(person)) for person in people]
        return sorted(named, key=lambda each: (alphabetical(each.name), each.id))

    def real_person(self, player: str, field: str = "player") -> Person:
        """For an id that a request has sent."""
        if player == GHOST:
            raise Impossible("This must be a real player, not a ghost.", field)
        self.roster.check_known([player], field)
        return self.merges.person(player)

    def today(self) -> date:
        return self.club.today(self.clock())

    def period(self, period_id: str) -> Period:
        """For reading."""
        return period_to_read(period_id, self.club.seasons, self.today())

    def now(self) -> datetime:
        return self.clock().replace(microsecond=0)

    def stamp(self) -> Stamp:
        """For a score. It is exact, to tell one from just before a merge from one just after."""
        return Stamp(self.clock(), self.caller.label)

    def find_evening(self, evening_id: str) -> Evening | None:
        """Even a deleted one."""
        return self.read(kinds.evening(self.generation, evening_id))

    def stored_evening(self, evening_id: str) -> Evening:
        """Even a deleted one."""
        evening = self.find_evening(evening_id)
        if evening is None:
            raise NotFound(f"There is no night with the id {evening_id}.", "evening")
        return evening

    def evening(self, evening_id: str) -> Evening:
        evening = self.stored_evening(evening_id)
        if evening.deleted_at:
            raise NotFound(
                "This night has been deleted. An organiser can bring it back, under Nights.",
                "evening",
                code="evening_deleted",
            )
        return evening

    @property
    def register(self) -> Register:
        return self.read(kinds.REGISTER.of(self.generation)) or Register.of(self.stored_evenings())

    def evenings(self, first: date, last: date = date.max) -> dict[str, Evening]:
        """Oldest first."""
        return self.evenings_where(lambda filed: filed.state != "deleted" and first <= filed.day <= last)

    def evenings_where(self, wanted: Callable[[Filed], bool]) -> dict[str, Evening]:
        """Oldest first."""
        found = self.evenings_called([i for i, filed in self.register.in_order().items() if wanted(filed)])
        return {i: evening for i, evening in found.items() if wanted(Filed.of(evening))}

    def evenings_called(self, ids: Sequence[str]) -> dict[str, Evening]:
        self.docs.fetch(*(kinds.evening(self.generation, each) for each in ids))
        return {each: evening for each in ids if (evening := self.find_evening(each))}

    def evenings_naming(self, players: Collection[str]) -> list[str]:
        """The ids of all that may, deleted ones too, newest first."""
        named_in, ids = self.roster.named_in, reversed(self.register.in_order())
        if not named_in.keys() >= set(players):
            return list(ids)
        return [each for each in ids if any(each in named_in[player] for player in players)]

    def stored_evenings(self) -> dict[str, Evening]:
        """The whole history, with those that are deleted. It is for backups and jobs."""
        found = self.docs.each(kinds.EVENING.all(self.generation))
        return dict(sorted(found.items(), key=lambda item: (item[1].date, item[0])))

    def round(self, evening_id: str, place: Place) -> Round:
        return self.read(kinds.round_at(self.generation, evening_id, place)) or UNPLAYED

    def rounds(self, evening_id: str, first: Place = FIRST) -> dict[Place, Round]:
        found = self.docs.each(kinds.rounds_from(self.generation, evening_id, first))
        return {kinds.place_of(name): played for name, played in found.items()}

    def cards(self, evening_id: str) -> Cards:
        return self.read(kinds.CARDS.of(self.generation, evening_id)) or Cards()

    def cash(self, evening_id: str) -> Cash:
        return self.read(kinds.cash(self.generation, evening_id)) or Cash()

    def night(self, evening_id: str, first: Place = FIRST) -> Night:
        return Night(self.evening(evening_id), self.rounds(evening_id, first), self.merges)

    def has_scores(self, evening_id: str) -> bool:
        has_results = any(played.has_results for played in self.rounds(evening_id).values())
        return has_results or bool(self.cards(evening_id).current())

    def read(self, ref: Ref[T]) -> T | None:
        return self.docs.read(ref)

    @property
    def unit(self) -> UnitOfWork:
        assert isinstance(self.docs, UnitOfWork), "Only an act writes."
        return self.docs

    def save(self, ref: Ref[T], document: T | None) -> None:
        """The way to write a fact, or with None to delete it. It is stored when the act ends."""
        before = self.read(ref)
        if document == before:
            return
        self.check_writable()
        self.unit.stage(ref, document)
        if ref.kind in kinds.BOOKS:
            self.announce(BooksWritten(name=ref.name, versions=[each for each in (before, document) if each]))
        if ended := key_ids(before) - key_ids(document):  # or a restore would bring them back
            self.unit.afterwards.append(partial(self.docs.store.note_ended_keys, self.club_id, ended))

    def save_club(self, club: Club) -> None:
        self.save(self.club_ref, club.following(self.club))

    def save_roster(self, roster: Roster) -> None:
        before = self.roster.players
        self.save(self.roster_ref, roster.but(edition=self.roster.edition + (roster.players != before)))
        both = ((before[each], player) for each, player in roster.players.items() if each in before)
        if any((old.name, old.retired) != (new.name, new.retired) for old, new in both):
            self.announce(HostessChanged())

    def save_evening(self, evening_id: str, evening: Evening) -> None:
        before = self.find_evening(evening_id)
        if before:
            evening = evening.following(before, self.now())
        if evening != before:
            self.save(kinds.evening(self.generation, evening_id), evening)
            if before is None or Filed.of(before) != Filed.of(evening):
                self.file_evening(evening_id)
            self.announce(EveningEdited(evening=evening_id, before=before))

    def file_evening(self, evening_id: str) -> None:
        register = self.register.filing(evening_id, self.find_evening(evening_id), self.today())
        self.save(kinds.REGISTER.of(self.generation), register)

    def announce(self, fact: Fact) -> None:
        for follow in self.wiring.consequences[type(fact)]:
            follow(self, fact)

    def check_readable(self) -> None:
        if self.club.state == "abandoned":
            raise NotFound(f"The club {self.club_id} was left half restored or half deleted.", "club")
        if not self.club.is_readable:
            raise Unavailable("This club is being restored or upgraded. Try again in a moment.")

    def check_writable(self) -> None:
        if self.club.state == "replacing":
            raise Unavailable(
                "This club is being replaced from a backup, so this was not saved. Try again in a moment. "
                "If it lasts, the restore was cut short and must be run again."
            )
        self.check_readable()

    def _made_of(self, source: Model, name: str, make: Callable[[], V]) -> V:
        """Made once for each version of its source."""
        if name not in self._made or self._made[name][0] is not source:
            self._made[name] = source, make()
        return cast(V, self._made[name][1])

    @cached_property
    def _made(self) -> dict[str, tuple[Model, object]]:
        return {}
