"""What a written fact means. A stream record says only its key, and whether it is new."""

from dataclasses import dataclass

from chalicelib.club.places import FIRST, Place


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
        return int(self.evening)  # the document's name, as for an evening
