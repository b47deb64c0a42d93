"""What a written fact means. A stream record has only the key, so that is all that a change knows."""

from dataclasses import dataclass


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


class YearChanged(Change):
    @property
    def year(self) -> int:
        return int(self.evening)  # the document's name, as for an evening
