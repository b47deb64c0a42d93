"""Where a document is: its kind, the life of the club that it belongs to, and its key."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from chalicelib.core.model import Model
from chalicelib.store.changes import Change
from chalicelib.store.protocol import Key

FACT = "f#"  # the stream's filter passes these and nothing else
DERIVED = "d#"
LAST = "~"  # sorts after every character of an id

T_co = TypeVar("T_co", bound=Model, covariant=True)
Json = dict[str, Any]
# What a document belongs to: the service, a club's id, one life of that club, or one of its evenings.
Owner = Literal["service", "id", "life", "evening"]


class Life(NamedTuple):
    """A club from its creation or restore until it is deleted or replaced. Each has keys of its own."""

    club: str
    tag: str = ""  # empty for a club of format 1

    @property
    def name(self) -> str:
        return f"{self.club}.{self.tag}" if self.tag else self.club


@dataclass(frozen=True, eq=False)
class Kind(Generic[T_co]):
    name: str  # in a backup
    model: type[T_co]
    owner: Owner
    sort_key: str  # with a final #, the prefix of many
    format: int  # the latest in which its shape changed
    upgrades: Mapping[int, Callable[[Json], Json]] = field(default_factory=dict)  # by the format they leave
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

    def of(self, life: Life, evening: str = "") -> "Ref[T_co]":
        return Ref(Key(self._partition(life, evening), self.sort_key), self)

    def all(self, life: Life, evening: str = "") -> "Span[T_co]":
        return Span(self._partition(life, evening), self)

    def upgraded(self, content: Json, stored_format: int) -> Json:
        for step in sorted(self.upgrades):
            if step >= stored_format:
                content = self.upgrades[step](content)
        return content

    def _partition(self, life: Life, evening: str) -> str:
        prefix = DERIVED if self.derived else FACT
        match self.owner:
            case "evening":
                return f"{prefix}{life.name}#{evening}"
            case "life":
                return prefix + life.name
            case "id":
                return prefix + life.club
        return prefix


@dataclass(frozen=True)
class Ref(Generic[T_co]):
    key: Key
    kind: Kind[T_co]

    @property
    def name(self) -> str:
        return self.key.sk.removeprefix(self.kind.sort_key)


@dataclass(frozen=True)
class Span(Generic[T_co]):
    """The documents of one kind and owner whose names begin with `first`, `last` or something between."""

    pk: str
    kind: Kind[T_co]
    first: str = ""
    last: str = ""

    def at(self, name: str) -> Ref[T_co]:
        return Ref(Key(self.pk, self.kind.sort_key + name), self.kind)

    def between(self, first: object, last: object) -> "Span[T_co]":
        return replace(self, first=str(first), last=str(last))

    @property
    def sort_keys(self) -> tuple[str, str]:
        prefix = self.kind.sort_key
        if not self.kind.many:
            return prefix, prefix
        return prefix + self.first, prefix + self.last + LAST
