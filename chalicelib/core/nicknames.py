"""Given names and their common short forms: Peggy for Margaret."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from chalicelib.core.names import first_name_first, unaccented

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
