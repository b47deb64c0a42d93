"""Names that are suspiciously alike."""

from collections import defaultdict
from collections.abc import Iterable

from chalicelib.core.names import unaccented


class Lookalikes:
    """Finds names one slip of the finger apart, or one the start of the other (Mab, Mabel)."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_slip: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._by_start: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._whole: dict[tuple[str, str], list[str]] = defaultdict(list)
        for name in names:
            self._whole[_shape(name)].append(name)
            for slip in _slips(name):
                self._by_slip[slip].append(name)
            for start in _starts(name):
                self._by_start[start].append(name)

    def of(self, name: str) -> list[str]:
        found = [other for slip in _slips(name) for other in self._by_slip.get(slip, ())]
        found += self._by_start.get(_shape(name), ())
        found += [other for start in _starts(name) for other in self._whole.get(start, ())]
        return [other for other in dict.fromkeys(found) if other != name]


def _shape(name: str) -> tuple[str, str]:
    # Numbers tell people apart on purpose: Guest 1 is not a slip for Guest 2.
    plain = unaccented(name)
    return "".join(filter(str.isalpha, plain)) or plain, "".join(filter(str.isdigit, plain))


def _slips(name: str) -> list[tuple[str, str]]:
    letters, digits = _shape(name)
    shorter = [letters[:i] + letters[i + 1 :] for i in range(len(letters))] if len(letters) > 3 else []
    return [(variant, digits) for variant in (letters, *shorter)]


def _starts(name: str) -> list[tuple[str, str]]:
    letters, digits = _shape(name)
    return [(letters[:end], digits) for end in range(3, len(letters))]
