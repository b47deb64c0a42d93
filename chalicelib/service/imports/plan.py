"""Lay a sheet beside what is stored: what is new, the same, different or impossible. Writes nothing."""

from collections import defaultdict

from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.club.rounds import Place
from chalicelib.core.errors import Impossible
from chalicelib.core.names import match_key
from chalicelib.core.wording import counted, spoken
from chalicelib.game.limits import GHOST
from chalicelib.service.context import Context
from chalicelib.service.imports.copies import Copies, SheetNight
from chalicelib.service.imports.draft import Draft, Plan, SheetEvenings
from chalicelib.service.imports.questions import (
    Questions,
    former_name_questions,
    guests_namesakes,
    lacks,
    told,
)
from chalicelib.service.imports.scores import ScorePlanner, YearPlanner
from chalicelib.service.standings.counting import kept_totals
from chalicelib.sheets.checks import leave_out
from chalicelib.sheets.entries import CardEntry, TableEntry
from chalicelib.sheets.problems import Answers
from chalicelib.sheets.reading import Reading
from chalicelib.store import kinds


class Planner:
    def __init__(
        self, context: Context, reading: Reading, answers: Answers, same_nights: dict[str, str] | None = None
    ) -> None:
        """`same_nights` gives the stored evening for each that would be new only by its corrected date."""
        self._answers = answers
        self._context, self._reading = context, reading
        rows = [*(table.row for table in reading.tables), *(card.row for card in reading.cards)]
        self._evenings = found = SheetEvenings(context, rows, answers)
        moves = {stored: found.new.pop(new).date for new, stored in (same_nights or {}).items()}
        found.ids = {when: (same_nights or {}).get(i, i) for when, i in found.ids.items()}
        found.all |= {i: found.all[i].but(date=day) for i, day in moves.items()}
        days = {found.all[evening_id].date for evening_id in found.ids.values()}
        self._plan = Plan(
            context,
            new_evenings=found.new,
            days=days,
            problems=found.problems,
            notes=found.notes,
            moves=moves,
        )
        self._questions, self._copies = Questions(answers, self._plan.problems), Copies(context)
        new_names, self._about_guests = guests_namesakes(context, reading, answers, found)
        self._left_out: set[str] = set()  # new evenings that she says the club has already
        self._is_second_look = same_nights is not None
        self._draft = Draft(context, self._plan, new_names)
        self._scores = ScorePlanner(context, self._draft, found)
        self._years = YearPlanner(context, self._draft, reading, found, self._questions)

    def plan(self) -> Plan:
        rounds: dict[tuple[str, Place], list[TableEntry]] = defaultdict(list)
        cards: dict[str, list[CardEntry]] = defaultdict(list)
        for table in self._reading.tables:
            rounds[self._evenings.ids[table.row.when], table.place].append(table)
        for card in self._reading.cards:
            cards[self._evenings.ids[card.row.when]].append(card)
        generation = self._context.generation
        refs = [
            *(kinds.round_at(generation, *key) for key in rounds),
            *(kinds.CARDS.of(generation, e) for e in cards),
        ]
        self._context.docs.fetch(*refs)
        for (evening_id, place), tables in rounds.items():
            self._scores.plan_round(evening_id, place, tables)
        for evening_id, entries in cards.items():
            self._scores.plan_cards(evening_id, entries)
        in_doubt = former_name_questions(self._context, self._reading, self._answers) + self._about_guests
        self._plan.problems += in_doubt
        if not self._reading.problems and not in_doubt:  # or a row in doubt would seem to be missing
            same_nights = self._same_nights()
            if same_nights or self._left_out:
                return self._replanned(same_nights)
            for evening_id in sorted(self._scores.nights.keys() - self._plan.new_evenings.keys()):
                self._plan_missing(evening_id)
        for key in self._plan.rounds:
            self._scores.check_seats(*key)
        self._years.plan_years()

        self._plan_spellings()
        if len(self._context.roster.players) + len(self._plan.new_players) > MAX_PLAYERS:
            raise Impossible(f"With this sheet the club would pass its limit of {MAX_PLAYERS:,} players.")
        return self._plan

    def _same_nights(self) -> dict[str, str]:
        """Asks about each new evening that the club may have already: by its scores, month or year."""
        if self._is_second_look:
            return {}
        found = self._evenings
        new = {i: night for i, night in self._scores.nights.items() if i in found.new}
        others = [i for i in found.all if i not in set(found.ids.values())]
        twins, answers = self._copies.twins(new, others), dict[str, str | None]()
        months = {found.all[i].date.replace(day=1): found.all[i].date for i in others if found.all[i].is_held}
        for evening_id, night in new.items():
            row, twin = night.row, twins.get(evening_id)
            if twin and row.when.day not in (found.all[twin].date, *found.all[twin].former_dates):
                answers[evening_id] = self._questions.moved(row, twin, found.all[twin].date)
            elif row.is_month and row.when.day in months:
                answers[evening_id] = self._questions.same_month(row, months[row.when.day])
            elif (
                not twin and not row.header.exported and (alike := self._copies.told_otherwise(night, others))
            ):
                answers[evening_id] = self._questions.same_wins(row, found.all[alike].date)
        self._left_out = {i for i, answer in answers.items() if answer == "skip"} | self._in_kept_totals(new)
        return {i: twins[i] for i, answer in answers.items() if answer == "replace"}

    def _in_kept_totals(self, new: dict[str, SheetNight]) -> set[str]:
        exported = {each.period for each in self._reading.year_totals if each.row.header.is_kept_totals}
        included: set[str] = set()
        for kept in kept_totals(self._context):
            first, last = kept.days
            within = [
                i for i in new if first <= new[i].row.when.day <= last and self._evenings.new[i].in_standings
            ]
            if within and kept.period not in exported:
                what = f"{counted(len(within), 'new night')} here"
                if self._questions.beside_totals(new[within[0]].row, kept.period, what) == "skip":
                    included.update(within)
        return included

    def _replanned(self, same_nights: dict[str, str]) -> Plan:
        entries: list[TableEntry | CardEntry] = [*self._reading.tables, *self._reading.cards]
        leave_out(each.row for each in entries if self._evenings.ids[each.row.when] in self._left_out)
        self._reading.drop_skipped()
        moved = {new: stored for new, stored in same_nights.items() if new not in self._left_out}
        plan = Planner(self._context, self._reading, self._answers, moved).plan()
        plan.problems += [problem for problem in self._plan.problems if problem.kind == "corrected"]
        if self._left_out:
            plan.notes.append(
                f"Left out, since the club has it already: {counted(len(self._left_out), 'night')}."
            )
        return plan

    def _plan_missing(self, evening_id: str) -> None:
        night, day = self._scores.nights[evening_id], spoken(self._evenings.all[evening_id].date)
        missing = self._copies.missing(evening_id, night)
        lacking = [told(slot, score, self._draft.name) for slot, score in missing.scores.items()]
        if not lacking:
            return
        asked = missing.corrected or evening_id in self._questions.given
        if not asked or self._questions.missing(night.row, evening_id, day, lacking) == "keep":
            self._plan.notes.append(f"{lacks(day, lacking)} Nothing is taken away.")
            return
        self._plan.removed += len(lacking)
        for slot in missing.scores:
            if isinstance(slot, str):
                self._plan.cards.setdefault(evening_id, {})[slot] = None
            else:
                self._plan.rounds.setdefault((evening_id, slot[0]), {})[slot[1]] = None

    def _plan_spellings(self) -> None:
        pairs = [answer.partition("::") for answer in self._answers.same]
        if not pairs:
            return
        known = {match_key(spelling): name for spelling, name in self._context.roster.spellings().items()}
        known |= {match_key(name): name for name in self._draft.ids}
        meant = {match_key(spelling): match_key(name) for spelling, _, name in pairs}
        for spelling, _, _ in pairs:
            key = match_key(spelling)
            for _ in pairs:  # one answer may lead to another
                key = meant.get(key, key)
            if match_key(spelling) not in known and known.get(key, GHOST) != GHOST:
                self._plan.spellings[" ".join(spelling.split())] = self._draft.ids[known[key]]
