"""Lay a sheet beside what is stored: what is new, the same, different or impossible. Writes nothing."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date

from chalicelib.club.cards import MAX_CARDS, Card
from chalicelib.club.describing import describe, describe_card
from chalicelib.club.evening import Evening
from chalicelib.club.places import Place
from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.club.tallies import ByPlayer, Totals
from chalicelib.core.errors import Impossible
from chalicelib.core.names import match_key
from chalicelib.core.wording import spoken
from chalicelib.game.judging import UnbrokenTie, judge
from chalicelib.game.limits import GHOST
from chalicelib.game.results import SEATS, Report, Result, Team
from chalicelib.service.context import Context
from chalicelib.service.roster.players import NewPlayer
from chalicelib.service.standings.year_totals import stored_year_totals
from chalicelib.service.transfer.import_copies import Copies, Score, SheetNight, Slot
from chalicelib.service.transfer.import_evenings import SheetEvenings
from chalicelib.service.transfer.import_questions import Questions, lacks, told, told_totals, where
from chalicelib.sheets.entries import CardEntry, TableEntry, YearEntry
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.reading import Reading
from chalicelib.sheets.rows import Row
from chalicelib.store import kinds

REPLACE = "Confirm that the sheet should replace it, or mend the sheet."


@dataclass
class Plan:
    new_players: dict[str, NewPlayer] = field(default_factory=dict)  # by stand-in id
    new_evenings: dict[str, Evening] = field(default_factory=dict)
    rounds: dict[tuple[str, Place], dict[int, Result | None]] = field(default_factory=dict)
    cards: dict[str, dict[str, Card | None]] = field(default_factory=dict)
    moves: dict[str, date] = field(default_factory=dict)  # stored evenings, and their corrected dates
    years: dict[int, ByPlayer] = field(default_factory=dict)  # whole, as they would be
    year_changes: Counter[int] = field(default_factory=Counter)
    spellings: dict[str, str] = field(default_factory=dict)  # to remember, and whose they are
    sheet: str = ""  # a digest of the file
    removed: int = 0
    days: set[date] = field(default_factory=set)
    new: int = 0
    same: int = 0
    differences: list[Problem] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def changes(self) -> int:
        return self.new + len(self.differences) + self.removed + len(self.moves)


class Planner:
    def __init__(
        self, context: Context, reading: Reading, answers: Answers, same_nights: dict[str, str] | None = None
    ) -> None:
        """`same_nights` gives the stored evening for each that would be new only by its corrected date."""
        self._answers, self._nights = answers, dict[str, SheetNight]()
        self._rows: dict[tuple[str, Place], dict[int, Row]] = {}
        self._context, self._reading = context, reading
        self._aliases = context.club.aliases()
        self._ids = {player.name: i for i, player in context.roster.players.items()} | {GHOST: GHOST}
        rows = [*(table.row for table in reading.tables), *(card.row for card in reading.cards)]
        self._evenings = found = SheetEvenings(context, rows, answers)
        moves = {stored: found.new.pop(new).date for new, stored in (same_nights or {}).items()}
        found.ids = {when: (same_nights or {}).get(i, i) for when, i in found.ids.items()}
        found.all |= {i: found.all[i].but(date=day) for i, day in moves.items()}
        days = {found.all[evening_id].date for evening_id in found.ids.values()}
        self._plan = Plan(
            new_evenings=found.new, days=days, problems=found.problems, notes=found.notes, moves=moves
        )
        self._questions, self._copies = Questions(answers, self._plan.problems), Copies(context)

    def plan(self) -> Plan:
        rounds: dict[tuple[str, Place], list[TableEntry]] = defaultdict(list)
        cards: dict[str, list[CardEntry]] = defaultdict(list)
        for table in self._reading.tables:
            rounds[self._evenings.ids[table.row.when], table.place].append(table)
        for card in self._reading.cards:
            cards[self._evenings.ids[card.row.when]].append(card)
        life = self._context.life
        refs = [
            *(kinds.round_at(life, *key) for key in rounds),
            *(kinds.CARDS.of(life, e) for e in cards),
        ]
        self._context.docs.fetch(*refs)
        for (evening_id, place), tables in rounds.items():
            self._plan_round(evening_id, place, tables)
        for evening_id, entries in cards.items():
            self._plan_cards(evening_id, entries)
        if not self._reading.problems:  # or a row that could not be read would seem to be missing
            if same_nights := self._same_nights():
                return self._replanned(same_nights)
            for evening_id in sorted(self._nights.keys() - self._plan.new_evenings.keys()):
                self._plan_missing(evening_id)
        for key in self._plan.rounds:
            self._check_seats(*key)
        self._plan_years()
        self._plan_spellings()
        if len(self._context.roster.players) + len(self._plan.new_players) > MAX_PLAYERS:
            raise Impossible(f"With this sheet the club would pass its limit of {MAX_PLAYERS:,} players.")
        return self._plan

    def _same_nights(self) -> dict[str, str]:
        if self._plan.moves:
            return {}
        found = self._evenings
        new = {i: night for i, night in self._nights.items() if i in found.new}
        in_sheet = set(found.ids.values())
        same = {}
        for evening_id, twin in self._copies.twins(new, [i for i in found.all if i not in in_sheet]).items():
            row, was = new[evening_id].row, found.all[twin].date
            if row.when.day in (was, *found.all[twin].former_dates):
                continue  # SheetEvenings asks which of them is meant
            if self._questions.moved(row, twin, was) == "replace":
                same[evening_id] = twin
        return same

    def _replanned(self, same_nights: dict[str, str]) -> Plan:
        plan = Planner(self._context, self._reading, self._answers, same_nights).plan()
        plan.problems += [problem for problem in self._plan.problems if problem.kind == "corrected"]
        return plan

    def _plan_missing(self, evening_id: str) -> None:
        night, day = self._nights[evening_id], spoken(self._evenings.all[evening_id].date)
        missing = self._copies.missing(evening_id, night)
        lacking = [told(slot, score, self._name) for slot, score in missing.scores.items()]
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

    def _plan_years(self) -> None:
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
            player = self._id(entry.name, is_sub=False)
            person = self._aliases.get(player, player)
            player = player if player in stored else holders.get(person, player)
            totals[player] = new = Totals(entry.evenings or 0, **entry.counts)
            if player in seen:
                self._refuse(entry.row, f"{entry.name} has two rows of totals for {year}.", "Remove one.")
            elif stored.get(player) == new:
                self._plan.same += 1
            elif player in stored:
                self._differs(
                    entry.row, f"{entry.name}, {year}", told_totals(stored[player]), told_totals(new)
                )
            else:
                self._plan.new += 1
            seen.add(player)
        lacking = [player for player in stored if player not in seen]
        if lacking and len(stored) >= 2 * len(lacking) and not self._reading.problems:
            names = [f"{self._name(player)}'s totals" for player in lacking]
            if self._questions.missing(entries[0].row, f"totals.{year}", str(year), names) != "keep":
                totals = {player: counts for player, counts in totals.items() if player in seen}
                self._plan.removed += len(lacking)
        if self._plan.changes > before:
            self._plan.years[year], self._plan.year_changes[year] = totals, self._plan.changes - before

    def _plan_spellings(self) -> None:
        pairs = [answer.partition("::") for answer in self._answers.same]
        if not pairs:
            return
        known = {match_key(spelling): name for spelling, name in self._context.roster.spellings().items()}
        known |= {match_key(name): name for name in self._ids}
        meant = {match_key(spelling): match_key(name) for spelling, _, name in pairs}
        for spelling, _, _ in pairs:
            key = match_key(spelling)
            for _ in pairs:  # one answer may lead to another
                key = meant.get(key, key)
            if match_key(spelling) not in known and known.get(key, GHOST) != GHOST:
                self._plan.spellings[" ".join(spelling.split())] = self._ids[known[key]]

    def _saw(self, evening_id: str, row: Row, slot: Slot, score: Score) -> None:
        if evening_id not in self._nights:
            self._nights[evening_id] = SheetNight(row)
        self._nights[evening_id].scores[slot] = score

    def _about(self, evening_id: str, slot: Slot) -> str:
        what = where(slot, self._name)
        return f"{what[0].upper()}{what[1:]}, {spoken(self._evenings.all[evening_id].date)}"

    def _id(self, name: str, is_sub: bool) -> str:
        if name not in self._ids:
            self._ids[name] = f"new-{len(self._ids)}"
            self._plan.new_players[self._ids[name]] = NewPlayer(
                name=name, status="sub" if is_sub else "member"
            )
        return self._ids[name]

    def _name(self, player: str) -> str:
        new = self._plan.new_players.get(player)
        return new.name if new else self._context.roster.name(player)

    def _plan_round(self, evening_id: str, place: Place, entries: list[TableEntry]) -> None:
        played = self._context.round(evening_id, place)
        stored, changes, rows = played.results(self._aliases), dict[int, Result | None](), dict[int, Row]()
        for entry in entries:
            row, table = entry.row, entry.table
            if (first := rows.setdefault(table, row)) is not row:
                message = f"Table {table} of this round is on line {first.line} already."
                self._refuse(row, message, "Check the game, round and table, or remove one of the rows.")
            elif result := self._judged(entry, evening_id):
                self._saw(evening_id, row, (place, table), result)
                if table in stored and stored[table].same_score(result.with_players(self._aliases)):
                    self._plan.same += 1
                    continue
                changes[table] = result
                old = describe(stored[table], self._name) if table in stored else None
                if old or played.was_voided(table, result):
                    self._differs(
                        row, self._about(evening_id, (place, table)), old, describe(result, self._name)
                    )
                else:
                    self._plan.new += 1
        self._rows[evening_id, place] = rows
        if changes:
            self._plan.rounds[evening_id, place] = changes

    def _judged(self, entry: TableEntry, evening_id: str) -> Result | None:
        subs = entry.row.text("subs").split()
        ids = [self._id(name, seat in subs) for seat, name in zip(SEATS, entry.names, strict=True)]
        report = Report(
            a=Team(players=ids[:2], points=entry.points[0]),
            b=Team(players=ids[2:], points=entry.points[1]),
            winner=entry.winner,
            buncos=dict(zip(SEATS, entry.buncos, strict=True)),
            mini_buncos=dict(zip(SEATS, entry.mini_buncos, strict=True)),
        )
        try:
            return judge(
                report, self._evenings.all[evening_id].rules, entry.place.round, entry.table, self._name
            )
        except Impossible as error:
            if not isinstance(error, UnbrokenTie):
                fix = "Mend the row" + (", or change the house rules." if error.field == "round" else ".")
                self._refuse(entry.row, error.message, fix, error.field)
            elif evening_id in self._plan.new_evenings:
                fix = "Put the winner of the roll-off in the sheet, or let ties stand."
                self._plan.problems.append(entry.row.problem(None, "The teams are level.", fix, kind="tie"))
            else:
                self._refuse(
                    entry.row, error.message, "Name the winner, or change that evening's rules.", "winner"
                )
            return None

    def _check_seats(self, evening_id: str, place: Place) -> None:
        changes, rows = self._plan.rounds[evening_id, place], self._rows.get((evening_id, place), {})
        planned = self._context.round(evening_id, place).results() | changes
        results = {table: result.with_players(self._aliases) for table, result in planned.items() if result}
        seated: dict[str, int] = {}
        for table in sorted(results, key=changes.__contains__):
            for player in results[table].players:
                if player in seated and table in changes:
                    message = f"{self._name(player)} already sits at table {seated[player]} in this round."
                    self._refuse(rows[table], message, "Check the names, the round and the table.")
                seated[player] = table

    def _plan_cards(self, evening_id: str, entries: list[CardEntry]) -> None:
        cards, changes, seen = self._context.cards(evening_id), dict[str, Card | None](), set[str]()
        holders = {self._aliases.get(player, player): player for player in cards.current()}
        for entry in entries:
            player = self._id(entry.name, entry.row.text("subs").lower() in ("yes", "y", "x"))
            person = self._aliases.get(player, player)
            history = cards.history(player := holders.get(person, player))
            self._saw(evening_id, entry.row, player, entry.card)
            if person in seen:
                self._refuse(
                    entry.row, f"{self._name(person)} has two cards for this evening.", "Remove one."
                )
            elif history.current == entry.card:
                self._plan.same += 1
            else:
                changes[player] = entry.card
                old = describe_card(history.current) if history.current else None
                if old or cards.was_voided(player, entry.card):
                    self._differs(entry.row, self._about(evening_id, player), old, describe_card(entry.card))
                else:
                    self._plan.new += 1
            seen.add(person)
        if len({*cards.players, *changes}) > MAX_CARDS:
            self._refuse(
                entries[-1].row, f"An evening can have at most {MAX_CARDS} cards.", "Check the dates."
            )
        if changes:
            self._plan.cards[evening_id] = changes

    def _differs(self, row: Row, about: str, old: str | None, new: str) -> None:
        message = f"{about}. Stored: {old or 'voided'}. In the sheet: {new}."
        self._plan.differences.append(row.problem(None, message, REPLACE, kind="different"))

    def _refuse(self, row: Row, message: str, fix: str, cell: str | None = None) -> None:
        if not row.in_doubt:
            self._plan.problems.append(row.problem(cell, message, fix))
