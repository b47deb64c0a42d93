"""Names that may be one person's: a slip of the finger, or a nickname."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from chalicelib.core.names import first_name_first, unaccented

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


if TYPE_CHECKING:
    from nicknames import NickNamer

NAMES_A_GIVEN_NAME = 50
LONGEST_SHORT_FORM = 6


@cache
def _namer() -> "NickNamer":
    from nicknames import NickNamer

    return NickNamer()


def other_forms(given: str) -> set[str]:
    plain = unaccented(given)
    return _namer().nicknames_of(plain) | _namer().canonicals_of(plain)


class Namesakes:
    """Finds names whose given names are forms of one name, and whose surnames do not disagree."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_given: dict[str, list[tuple[str, str]]] = {}
        for name in names:
            given, surname = _parts(name)
            namesakes = self._by_given.setdefault(given, [])
            if len(namesakes) < NAMES_A_GIVEN_NAME:
                namesakes.append((name, surname))
        self._longer: dict[str, list[str]] = {}
        for given in self._by_given:
            for start in _starts(given):
                self._longer.setdefault(start, []).append(given)

    def of(self, name: str) -> list[str]:
        given, surname = _parts(name)
        return [
            other
            for form in sorted(other_forms(given) | self._cut_forms(given))
            for other, other_surname in self._by_given.get(form, ())
            if _agree(surname, other_surname) and _digits(name) == _digits(other)
        ]

    def _cut_forms(self, given: str) -> set[str]:
        """Barb for Barbara, and the other way round."""
        return {*_starts(given), *self._longer.get(given, [])[:NAMES_A_GIVEN_NAME]}


def _starts(given: str) -> list[str]:
    return [given[:end] for end in range(3, min(len(given), LONGEST_SHORT_FORM + 1))]


def _parts(name: str) -> tuple[str, str]:
    given, _, surname = unaccented(first_name_first(name)).partition(" ")
    return given, surname.rstrip(".")


def _digits(name: str) -> list[str]:
    """These tell people apart on purpose."""
    return list(filter(str.isdigit, name))


def _agree(one: str, other: str) -> bool:
    """A surname may be missing, or only an initial."""
    short, long = sorted((one, other), key=len)
    return short == long or (len(short) <= 1 and long.startswith(short))


@cache
def _given_names() -> frozenset[str]:
    """A name that the list has only once is as often a surname."""
    from nicknames import name_triplets

    times = Counter(name for each in name_triplets() for name in (each.name1, each.name2))
    return frozenset(name for name in times if times[name] > 1) - {"van", "von", "del", "dee", "lee", "mac"}


def is_given_name(word: str) -> bool:
    return word.lower() in _given_names()
