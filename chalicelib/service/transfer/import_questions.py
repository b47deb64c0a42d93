"""The questions whose answer is `corrected=KEY:CHOICE`."""

from datetime import date

from chalicelib.club.cards import Card
from chalicelib.club.describing import describe, describe_card
from chalicelib.club.tallies import Totals
from chalicelib.core.errors import Impossible
from chalicelib.core.wording import counted, spoken
from chalicelib.game.judging import NameOf
from chalicelib.service.transfer.import_copies import Score, Slot
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.rows import Row

NAMED = 5


class Questions:
    """Each gives the answer. Without one it gives None, and has added its question to `problems`."""

    def __init__(self, answers: Answers, problems: list[Problem]) -> None:
        self._problems = problems
        self.given = {key: choice for key, _, choice in (a.rpartition(":") for a in answers.corrected)}

    def moved(self, row: Row, evening_id: str, was: date) -> str | None:
        day = spoken(row.when.day)
        message = f"The evening of {spoken(was)} has the same scores as this one of {day}."
        fix = f"Replace its date with {day}, or keep both evenings."
        return self._ask(row, f"{evening_id}.{row.when.day}", message, fix, "replace", "keep")

    def missing(self, row: Row, key: str, when: str, lacking: list[str]) -> str | None:
        fix = "Replace what is stored with the sheet, so that this goes, or keep it beside the sheet."
        return self._ask(row, key, lacks(when, lacking), fix, "replace", "keep")

    def beside_evenings(self, row: Row, year: int, evenings: int) -> str | None:
        message = f"{year} has {counted(evenings, 'evening')} as well as these totals."
        fix = "Add the totals if they leave those evenings out. Skip them if not, or they would count twice."
        return self._ask(row, f"year.{year}", message, fix, "add", "skip")

    def _ask(self, row: Row, key: str, message: str, fix: str, *choices: str) -> str | None:
        answer = self.given.get(key)
        if answer is None:
            self._problems.append(row.problem(None, message, fix, *choices, kind="corrected").but(value=key))
        elif answer not in choices:
            raise Impossible(f"Answer {key} with {' or '.join(choices)}.", "corrected")
        return answer


def lacks(when: str, lacking: list[str]) -> str:
    more = f"; and {len(lacking) - NAMED:,} more" if len(lacking) > NAMED else ""
    return f"Stored for {when}, but not in the sheet: {'; '.join(lacking[:NAMED])}{more}."


def told(slot: Slot, score: Score, name: NameOf) -> str:
    if isinstance(score, Card):
        return f"{name(str(slot))}'s card ({describe_card(score)})"
    return f"{where(slot, name)} ({describe(score, name)})"


def told_totals(totals: Totals) -> str:
    return ", ".join(
        f"{name.replace('_', ' ')} {count:,}" for name, count in totals._asdict().items() if count
    )


def where(slot: Slot, name: NameOf) -> str:
    if isinstance(slot, str):
        return name(slot)
    place, table = slot
    return f"game {place.game}, round {place.round}, table {table}"
