"""Which document lives under which key."""

from dataclasses import dataclass
from datetime import date
from typing import Generic, NamedTuple, TypeVar

from chalicelib.club.cards import Cards
from chalicelib.club.club import Club, DirectoryEntry
from chalicelib.club.evening import Evening
from chalicelib.club.roster import Roster
from chalicelib.club.rounds import Place, Round
from chalicelib.club.tallies import Calendar, PeriodTotals, Tally
from chalicelib.core.model import Model
from chalicelib.store.protocol import Key

FACT = "f#"  # the stream's filter passes these and nothing else
DERIVED = "d#"
LAST = "~"  # sorts after every character of an id

T_co = TypeVar("T_co", bound=Model, covariant=True)


@dataclass(frozen=True)
class Ref(Generic[T_co]):
    key: Key
    model: type[T_co]


@dataclass(frozen=True)
class Span(Generic[T_co]):
    """Documents whose sort key is the prefix and then a name from `first` to `last`."""

    pk: str
    prefix: str
    model: type[T_co]
    first: str = ""
    last: str = ""

    def at(self, name: str) -> Ref[T_co]:
        return Ref(Key(self.pk, self.prefix + name), self.model)


def directory() -> Span[DirectoryEntry]:
    return Span(FACT, "club#", DirectoryEntry)


def club(club_id: str) -> Ref[Club]:
    return Ref(Key(FACT + club_id, "club"), Club)


def roster(club_id: str) -> Ref[Roster]:
    return Ref(Key(FACT + club_id, "roster"), Roster)


def evenings(club_id: str) -> Span[Evening]:
    return Span(FACT + club_id, "evening#", Evening)


def rounds(club_id: str, evening_id: str) -> Span[Round]:
    return Span(f"{FACT}{club_id}#{evening_id}", "round#", Round)


def round_at(club_id: str, evening_id: str, place: Place) -> Ref[Round]:
    return rounds(club_id, evening_id).at(f"{place.game:02}#{place.round:02}")


def place_of(name: str) -> Place:
    return Place(*map(int, name.split("#")))


def cards(club_id: str, evening_id: str) -> Ref[Cards]:
    return Ref(Key(f"{FACT}{club_id}#{evening_id}", "cards"), Cards)


def tallies(club_id: str, first: date = date.min, last: date = date.max) -> Span[Tally]:
    return Span(DERIVED + club_id, "tally#", Tally, first.isoformat(), last.isoformat())


def tally(club_id: str, day: date, evening_id: str) -> Ref[Tally]:
    return tallies(club_id).at(f"{day}#{evening_id}")


def standings(club_id: str) -> Span[PeriodTotals]:
    return Span(DERIVED + club_id, "standings#", PeriodTotals)


def calendar(club_id: str) -> Ref[Calendar]:
    return Ref(Key(DERIVED + club_id, "calendar"), Calendar)


class Change(NamedTuple):
    """What a written key means for the standings."""

    club: str
    evening: str | None  # None: the club itself
    scores_only: bool = False


def change_of(key: Key) -> Change | None:
    if not key.pk.startswith(FACT):
        return None
    club_id, _, evening_id = key.pk.removeprefix(FACT).partition("#")
    if evening_id:
        return Change(club_id, evening_id, scores_only=True)
    if key.sk.startswith("evening#"):
        return Change(club_id, key.sk.removeprefix("evening#"))
    return Change(club_id, None) if key.sk == "club" else None
