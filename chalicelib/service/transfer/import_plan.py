"""Lay a sheet beside what is stored: what is new, the same, different or impossible. Writes nothing."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from chalicelib.club.cards import MAX_CARDS, Card
from chalicelib.club.describing import describe, describe_card
from chalicelib.club.evening import Evening
from chalicelib.club.places import Place
from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.core.errors import Impossible
from chalicelib.game.judging import UnbrokenTie, judge
from chalicelib.game.limits import GHOST
from chalicelib.game.results import SEATS, Report, Result, Team
from chalicelib.service.context import Context
from chalicelib.service.roster.players import NewPlayer
from chalicelib.service.transfer.import_evenings import SheetEvenings
from chalicelib.sheets.entries import CardEntry, TableEntry
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.reading import Reading
from chalicelib.sheets.rows import Row
from chalicelib.store import kinds

REPLACE = "Confirm that the sheet should replace it, or mend the sheet."


@dataclass
class Plan:
    new_players: dict[str, NewPlayer] = field(default_factory=dict)  # by stand-in id
    new_evenings: dict[str, Evening] = field(default_factory=dict)
    rounds: dict[tuple[str, Place], dict[int, Result]] = field(default_factory=dict)
    cards: dict[str, dict[str, Card]] = field(default_factory=dict)
    moves: dict[str, date] = field(default_factory=dict)  # stored evenings, and their corrected dates
    days: set[date] = field(default_factory=set)
    new: int = 0
    same: int = 0
    differences: list[Problem] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Planner:
    def __init__(self, context: Context, reading: Reading, answers: Answers) -> None:
        self._context, self._reading = context, reading
        self._aliases = context.club.aliases()
        self._ids = {player.name: i for i, player in context.roster.players.items()} | {GHOST: GHOST}
        rows = [*(table.row for table in reading.tables), *(card.row for card in reading.cards)]
        self._evenings = found = SheetEvenings(context, rows, answers)
        days = {found.all[evening_id].date for evening_id in found.ids.values()}
        self._plan = Plan(new_evenings=found.new, days=days, problems=found.problems, notes=found.notes)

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
        if len(self._context.roster.players) + len(self._plan.new_players) > MAX_PLAYERS:
            raise Impossible(f"With this sheet the club would pass its limit of {MAX_PLAYERS:,} players.")
        return self._plan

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
        stored, changes, rows = played.results(self._aliases), dict[int, Result](), dict[int, Row]()
        for entry in entries:
            row, table = entry.row, entry.table
            if (first := rows.setdefault(table, row)) is not row:
                message = f"Table {table} of this round is on line {first.line} already."
                self._refuse(row, message, "Check the game, round and table, or remove one of the rows.")
            elif result := self._judged(entry, evening_id):
                if table in stored and stored[table].same_score(result.with_players(self._aliases)):
                    self._plan.same += 1
                    continue
                changes[table] = result
                old = describe(stored[table], self._name) if table in stored else None
                self._count(row, old, describe(result, self._name), played.was_voided(table, result))
        self._check_seats(
            stored | {t: r.with_players(self._aliases) for t, r in changes.items()}, changes, rows
        )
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

    def _check_seats(
        self, results: dict[int, Result], changes: dict[int, Result], rows: dict[int, Row]
    ) -> None:
        seated: dict[str, int] = {}
        for table in sorted(results, key=changes.__contains__):
            for player in results[table].players:
                if player in seated and table in changes:
                    message = f"{self._name(player)} already sits at table {seated[player]} in this round."
                    self._refuse(rows[table], message, "Check the names, the round and the table.")
                seated[player] = table

    def _plan_cards(self, evening_id: str, entries: list[CardEntry]) -> None:
        cards, changes, seen = self._context.cards(evening_id), dict[str, Card](), set[str]()
        holders = {self._aliases.get(player, player): player for player in cards.current()}
        for entry in entries:
            player = self._id(entry.name, entry.row.text("subs").lower() in ("yes", "y", "x"))
            person = self._aliases.get(player, player)
            history = cards.history(player := holders.get(person, player))
            if person in seen:
                self._refuse(
                    entry.row, f"{self._name(person)} has two cards for this evening.", "Remove one."
                )
            elif history.current == entry.card:
                self._plan.same += 1
            else:
                changes[player] = entry.card
                old = describe_card(history.current) if history.current else None
                self._count(entry.row, old, describe_card(entry.card), cards.was_voided(player, entry.card))
            seen.add(person)
        if len({*cards.players, *changes}) > MAX_CARDS:
            self._refuse(
                entries[-1].row, f"An evening can have at most {MAX_CARDS} cards.", "Check the dates."
            )
        if changes:
            self._plan.cards[evening_id] = changes

    def _count(self, row: Row, old: str | None, new: str, was_voided: bool) -> None:
        if old or was_voided:
            message = f"Stored: {old or 'voided'}. In the sheet: {new}."
            self._plan.differences.append(row.problem(None, message, REPLACE, kind="different"))
        else:
            self._plan.new += 1

    def _refuse(self, row: Row, message: str, fix: str, cell: str | None = None) -> None:
        if not row.in_doubt:
            self._plan.problems.append(row.problem(cell, message, fix))
