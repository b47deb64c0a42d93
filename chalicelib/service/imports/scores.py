"""Lay a sheet's results, cards and years of totals beside the stored ones."""

from collections import Counter, defaultdict
from datetime import date

from chalicelib.club.cards import MAX_CARDS, Card, describe_card
from chalicelib.club.merges import card_holders
from chalicelib.club.periods import Period, find_period
from chalicelib.club.rounds import Place, describe
from chalicelib.club.tallies import ByPlayer, Totals
from chalicelib.core.errors import Impossible
from chalicelib.core.wording import spoken
from chalicelib.game.judging import UnbrokenTie, judge
from chalicelib.game.results import SEATS, Report, Result, Team
from chalicelib.service.context import Context
from chalicelib.service.imports.copies import Score, SheetNight, Slot
from chalicelib.service.imports.draft import Draft, SheetEvenings
from chalicelib.service.imports.questions import Questions, told_totals, where
from chalicelib.service.standings.counting import kept_totals, stored_totals
from chalicelib.sheets.checks import same_wins
from chalicelib.sheets.entries import CardEntry, TableEntry, YearEntry
from chalicelib.sheets.reading import Reading
from chalicelib.sheets.rows import Row


class ScorePlanner:
    def __init__(self, context: Context, draft: Draft, evenings: SheetEvenings) -> None:
        self._context, self._merges = context, context.merges
        self._draft, self._plan, self._evenings = draft, draft.plan, evenings
        self._rows: dict[tuple[str, Place], dict[int, Row]] = {}
        self.nights: dict[str, SheetNight] = {}

    def plan_round(self, evening_id: str, place: Place, entries: list[TableEntry]) -> None:
        played = self._context.round(evening_id, place)
        stored, changes, rows = played.results(self._merges), dict[int, Result | None](), dict[int, Row]()
        for entry in entries:
            row, table = entry.row, entry.table
            if (first := rows.setdefault(table, row)) is not row:
                message = f"Table {table} of this round is on line {first.line} already."
                self._draft.refuse(
                    row, message, "Check the game, round and table, or remove one of the rows."
                )
            elif result := self._judged(entry, evening_id):
                self._saw(evening_id, row, (place, table), result)
                if table in stored and stored[table].same_score(result.with_players(self._merges)):
                    self._plan.same += 1
                    continue
                changes[table] = result
                old = describe(stored[table], self._draft.name) if table in stored else None
                if old or played.was_voided(table, result):
                    self._draft.differs(
                        row, self._about(evening_id, (place, table)), old, describe(result, self._draft.name)
                    )
                else:
                    self._plan.new += 1
        self._rows[evening_id, place] = rows
        if changes:
            self._plan.rounds[evening_id, place] = changes

    def plan_cards(self, evening_id: str, entries: list[CardEntry]) -> None:
        cards, changes, seen = self._context.cards(evening_id), dict[str, Card | None](), set[str]()
        holders = card_holders(cards, self._merges)
        for entry in entries:
            player = self._draft.id(
                entry.name, entry.row.text("subs").lower() in ("yes", "y", "x") or bool(entry.row.subs)
            )
            person = self._merges.get(player, player)
            history = cards.history(player := holders.get(person, player))
            self._saw(evening_id, entry.row, player, entry.card)
            if person in seen:
                self._draft.refuse(
                    entry.row, f"{self._draft.name(person)} has two cards for this night.", "Remove one."
                )
            elif history.current == entry.card:
                self._plan.same += 1
            else:
                changes[player] = entry.card
                old = describe_card(history.current) if history.current else None
                if old or cards.was_voided(player, entry.card):
                    self._draft.differs(
                        entry.row, self._about(evening_id, player), old, describe_card(entry.card)
                    )
                else:
                    self._plan.new += 1
            seen.add(person)
        if len({*cards.players, *changes}) > MAX_CARDS:
            self._draft.refuse(
                entries[-1].row, f"A night can have at most {MAX_CARDS} cards.", "Check the dates."
            )
        if changes:
            self._plan.cards[evening_id] = changes

    def check_seats(self, evening_id: str, place: Place) -> None:
        changes, rows = self._plan.rounds[evening_id, place], self._rows.get((evening_id, place), {})
        planned = self._context.round(evening_id, place).results() | changes
        results = {table: result.with_players(self._merges) for table, result in planned.items() if result}
        seated: dict[str, int] = {}
        for table in sorted(results, key=changes.__contains__):
            for player in results[table].players:
                if player in seated and table in changes:
                    message = (
                        f"{self._draft.name(player)} already sits at table {seated[player]} in this round."
                    )
                    self._draft.refuse(rows[table], message, "Check the names, the round and the table.")
                seated[player] = table

    def _judged(self, entry: TableEntry, evening_id: str) -> Result | None:
        subs = {*entry.row.text("subs").split(), *entry.row.subs}
        ids = [self._draft.id(name, seat in subs) for seat, name in zip(SEATS, entry.names, strict=True)]
        report = Report(
            a=Team(players=ids[:2], points=entry.points[0]),
            b=Team(players=ids[2:], points=entry.points[1]),
            winner=entry.winner,
            buncos=dict(zip(SEATS, entry.buncos, strict=True)),
            mini_buncos=dict(zip(SEATS, entry.mini_buncos, strict=True)),
        )
        try:
            return judge(
                report, self._evenings.all[evening_id].rules, entry.place.round, entry.table, self._draft.name
            )
        except Impossible as error:
            if not isinstance(error, UnbrokenTie):
                fix = "Mend the row" + (", or change the house rules." if error.field == "round" else ".")
                self._draft.refuse(entry.row, error.message, fix, error.field)
            elif evening_id in self._plan.new_evenings:
                fix = "Put the winner of the roll-off in the sheet, or let ties stand."
                self._plan.problems.append(entry.row.problem(None, "The teams are level.", fix, kind="tie"))
            else:
                self._draft.refuse(
                    entry.row, error.message, "Name the winner, or change that night's rules.", "winner"
                )
            return None

    def _saw(self, evening_id: str, row: Row, slot: Slot, score: Score) -> None:
        if evening_id not in self.nights:
            self.nights[evening_id] = SheetNight(row)
        self.nights[evening_id].scores[slot] = score

    def _about(self, evening_id: str, slot: Slot) -> str:
        what = where(slot, self._draft.name)
        return f"{what[0].upper()}{what[1:]}, {spoken(self._evenings.all[evening_id].date)}"


class YearPlanner:
    def __init__(
        self, context: Context, draft: Draft, reading: Reading, evenings: SheetEvenings, questions: Questions
    ) -> None:
        self._context, self._merges = context, context.merges
        self._draft, self._plan, self._reading = draft, draft.plan, reading
        self._evenings, self._questions = evenings, questions
        self._counted: list[
            tuple[tuple[date, date], Counter[str]]
        ] = []  # other totals: days, and wins by name

    def plan_years(self) -> None:
        periods: dict[str, list[YearEntry]] = defaultdict(list)
        for entry in self._reading.year_totals:
            periods[entry.period].append(entry)
        for kept in kept_totals(self._context) if periods else ():
            wins = {
                self._draft.name(self._merges.person(p)): each.wins for p, each in kept.totals.players.items()
            }
            self._counted.append((kept.days, Counter(wins)))
        # The largest last, since only it can be the sum of the rest.
        for period_id, entries in sorted(periods.items(), key=lambda each: _wins(each[1]).total()):
            period, stored = (
                find_period(period_id, self._context.club.seasons),
                stored_totals(self._context, period_id),
            )
            if not stored and self._would_count_twice(period, entries):
                self._plan.notes.append(f"The totals of {period.title} were left out.")
            else:
                self._plan_year(period, entries, stored)
                if not stored and not entries[0].row.header.is_kept_totals:
                    self._counted.append(((period.start, period.end), _wins(entries)))

    def _would_count_twice(self, period: Period, entries: list[YearEntry]) -> bool:
        evenings, row = self._evenings, entries[0].row
        beside = [
            i
            for i, each in evenings.all.items()
            if each.in_standings and each.is_held and period.holds(each.date)
        ]
        if row.header.is_kept_totals:  # they were exported beside the sheet's own evenings
            beside = [each for each in beside if each not in evenings.ids.values()]
        if beside and self._questions.beside_evenings(row, period, len(beside)) == "skip":
            return True
        if any(first <= period.end and period.start <= last for (first, last), _ in self._counted):
            return self._questions.beside_totals(row, f"with-{period.id}", period.title) == "skip"
        others = [wins for _, wins in self._counted]
        is_again = any(same_wins(_wins(entries), wins) for wins in [*others, sum(others, Counter[str]())])
        return (
            is_again and not row.header.is_kept_totals and self._questions.same_totals(row, period) == "skip"
        )

    def _plan_year(self, period: Period, entries: list[YearEntry], stored: ByPlayer) -> None:
        year = period.title
        totals, seen, before = dict(stored), set[str](), self._plan.changes
        holders = {self._merges.get(player, player): player for player in stored}
        for entry in entries:
            player = self._draft.id(entry.name, is_sub=False)
            person = self._merges.get(player, player)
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
            if self._questions.missing(entries[0].row, f"totals.{period.id}", year, names) != "keep":
                totals = {player: counts for player, counts in totals.items() if player in seen}
                self._plan.removed += len(lacking)
        if self._plan.changes > before:
            self._plan.years[period.id] = totals
            self._plan.year_changes[period.id] = self._plan.changes - before


def _wins(entries: list[YearEntry]) -> Counter[str]:
    return Counter({entry.name: entry.counts["wins"] for entry in entries})
