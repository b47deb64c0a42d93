"""Plan the years that a sheet has only as totals."""

from collections import defaultdict

from chalicelib.club.tallies import ByPlayer, Totals
from chalicelib.service.context import Context
from chalicelib.service.standings.year_totals import stored_year_totals
from chalicelib.service.transfer.import_draft import Draft
from chalicelib.service.transfer.import_evenings import SheetEvenings
from chalicelib.service.transfer.import_questions import Questions, told_totals
from chalicelib.sheets.entries import YearEntry
from chalicelib.sheets.reading import Reading


class YearPlanner:
    def __init__(
        self, context: Context, draft: Draft, reading: Reading, evenings: SheetEvenings, questions: Questions
    ) -> None:
        self._context, self._aliases = context, context.merges
        self._draft, self._plan, self._reading = draft, draft.plan, reading
        self._evenings, self._questions = evenings, questions

    def plan_years(self) -> None:
        years: dict[int, list[YearEntry]] = defaultdict(list)
        for entry in self._reading.year_totals:
            years[entry.year].append(entry)
        for year, entries in years.items():
            stored = stored_year_totals(self._context, year)
            beside = sum(e.in_standings and e.date.year == year for e in self._evenings.all.values())
            if (
                beside
                and not stored
                and self._questions.beside_evenings(entries[0].row, year, beside) == "skip"
            ):
                self._plan.notes.append(f"The totals of {year} were left out: its evenings count instead.")
            else:
                self._plan_year(year, entries, stored)

    def _plan_year(self, year: int, entries: list[YearEntry], stored: ByPlayer) -> None:
        totals, seen, before = dict(stored), set[str](), self._plan.changes
        holders = {self._aliases.get(player, player): player for player in stored}
        for entry in entries:
            player = self._draft.id(entry.name, is_sub=False)
            person = self._aliases.get(player, player)
            player = player if player in stored else holders.get(person, player)
            totals[player] = new = Totals(entry.evenings or 0, **entry.counts)
            if player in seen:
                self._draft.refuse(
                    entry.row, f"{entry.name} has two rows of totals for {year}.", "Remove one."
                )
            elif stored.get(player) == new:
                self._plan.same += 1
            elif player in stored:
                self._draft.differs(
                    entry.row, f"{entry.name}, {year}", told_totals(stored[player]), told_totals(new)
                )
            else:
                self._plan.new += 1
            seen.add(player)
        lacking = [player for player in stored if player not in seen]
        if lacking and len(stored) >= 2 * len(lacking) and not self._reading.problems:
            names = [f"{self._draft.name(player)}'s totals" for player in lacking]
            if self._questions.missing(entries[0].row, f"totals.{year}", str(year), names) != "keep":
                totals = {player: counts for player, counts in totals.items() if player in seen}
                self._plan.removed += len(lacking)
        if self._plan.changes > before:
            self._plan.years[year], self._plan.year_changes[year] = totals, self._plan.changes - before

    def note_evenings_beside_totals(self) -> None:
        for year in sorted({e.date.year for e in self._plan.new_evenings.values() if e.in_standings}):
            if stored_year_totals(self._context, year):
                self._plan.notes.append(
                    f"{year} is already kept as totals. If they include these evenings, "
                    "undo the import of the totals, or the evenings count twice."
                )
