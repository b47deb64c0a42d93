"""Names that are suspiciously alike."""

from collections.abc import Iterable
from typing import NamedTuple

from chalicelib.core.names import unaccented

# The index grows with the square of a name's length, and a search with the names that share an entry.
LETTERS_COMPARED = 32
NAMES_AN_ENTRY = 12

Index = dict[str, list[str]]


class Lookalikes:
    """Finds names one slip of the finger apart, or one the start of the other (Mab, Mabel)."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_slip: Index = {}
        self._by_start: Index = {}
        self._whole: Index = {}
        for name in names:
            shape = _shape(name)
            _enter(self._whole, [shape.whole], name)
            _enter(self._by_slip, shape.slips(), name)
            _enter(self._by_start, shape.starts(), name)

    def of(self, name: str) -> list[str]:
        shape = _shape(name)
        found = _look_up(self._by_slip, shape.slips())
        found += _look_up(self._by_start, [shape.whole])
        found += _look_up(self._whole, shape.starts())
        return [other for other in dict.fromkeys(found) if other != name]


class _Shape(NamedTuple):
    letters: str
    digits: str  # these tell people apart on purpose: Guest 1 is not a slip for Guest 2

    @property
    def whole(self) -> str:
        return self._entry(self.letters)

    def slips(self) -> list[str]:
        letters = self.letters
        if len(letters) <= 3:
            return [self.whole]
        shorter = dict.fromkeys(letters[:i] + letters[i + 1 :] for i in range(len(letters)))
        return [self.whole, *map(self._entry, shorter)]

    def starts(self) -> list[str]:
        return [self._entry(self.letters[:end]) for end in range(3, len(self.letters))]

    def _entry(self, letters: str) -> str:
        return f"{self.digits} {letters}"


def _shape(name: str) -> _Shape:
    plain = unaccented(name)
    letters = "".join(filter(str.isalpha, plain)) or plain
    return _Shape(letters[:LETTERS_COMPARED], "".join(filter(str.isdigit, plain)))


def _enter(index: Index, entries: list[str], name: str) -> None:
    for entry in entries:
        names = index.setdefault(entry, [])
        if len(names) < NAMES_AN_ENTRY:
            names.append(name)


def _look_up(index: Index, entries: list[str]) -> list[str]:
    return [name for entry in entries for name in index.get(entry, ())]
