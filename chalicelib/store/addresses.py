"""Where a document is, and what a write to it means. A stream record says only its key."""

from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from chalicelib.club.rounds import FIRST, Place
from chalicelib.core.model import Model
from chalicelib.store.protocol import Key


@dataclass(frozen=True)
class Change:
    club: str
    evening: str = ""


class ClubChanged(Change):
    pass


class EveningChanged(Change):
    pass


class ScoresChanged(Change):
    pass


@dataclass(frozen=True)
class RoundAdded(Change):
    """Most often by its start, before it has any result."""

    place: Place = FIRST


class YearChanged(Change):
    @property
    def year(self) -> int:
        return int(self.evening[:4])  # the document's name, as for an evening


FACT = "f#"  # the stream's filter passes these and nothing else
DERIVED = "d#"
LAST = "~"  # sorts after every character of an id

T_co = TypeVar("T_co", bound=Model, covariant=True)
Json = dict[str, Any]
# What a document belongs to: the service, a club's id, one generation of that club, or one of its evenings.
Owner = Literal["service", "id", "generation", "evening"]


class Generation(NamedTuple):
    """A club from its creation, restore or upgrade until it is deleted or replaced. Each has its own keys."""

    club: str
    tag: str = ""  # random; empty where no generation is meant

    @property
    def name(self) -> str:
        return f"{self.club}.{self.tag}" if self.tag else self.club


@dataclass(frozen=True, eq=False)
class Kind(Generic[T_co]):
    name: str  # in a backup
    model: type[T_co]
    owner: Owner
    sort_key: str  # with a final #, the prefix of many
    change: type[Change] | None = None
    derived: bool = False
    backed_up: bool = True
    mentions_only: bool = False  # it stays sound when a player whom it names is deleted

    @property
    def keeps_players(self) -> bool:
        return self.backed_up and not self.mentions_only

    @property
    def many(self) -> bool:
        return self.sort_key.endswith("#")

    def of(self, generation: Generation, evening: str = "") -> "Ref[T_co]":
        return Ref(Key(self._partition(generation, evening), self.sort_key), self)

    def all(self, generation: Generation, evening: str = "") -> "Span[T_co]":
        return Span(self._partition(generation, evening), self)

    def _partition(self, generation: Generation, evening: str) -> str:
        prefix = DERIVED if self.derived else FACT
        match self.owner:
            case "evening":
                return f"{prefix}{generation.name}#{evening}"
            case "generation":
                return prefix + generation.name
            case "id":
                return prefix + generation.club
        return prefix


class Ref(NamedTuple, Generic[T_co]):
    key: Key
    kind: Kind[T_co]

    @property
    def name(self) -> str:
        return self.key.sk.removeprefix(self.kind.sort_key)


class Span(NamedTuple, Generic[T_co]):
    """The documents of one kind and owner whose names begin with `first`, `last` or something between."""

    pk: str
    kind: Kind[T_co]
    first: str = ""
    last: str = ""

    def at(self, name: str) -> Ref[T_co]:
        return Ref(Key(self.pk, self.kind.sort_key + name), self.kind)

    def between(self, first: object, last: object) -> "Span[T_co]":
        return self._replace(first=str(first), last=str(last))

    @property
    def sort_keys(self) -> tuple[str, str]:
        prefix = self.kind.sort_key
        if not self.kind.many:
            return prefix, prefix
        return prefix + self.first, prefix + self.last + LAST
