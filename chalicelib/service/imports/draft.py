"""What an import would store, and which evening each row belongs to. A wrong guess would double a night."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from chalicelib.club.cards import Card
from chalicelib.club.evening import Evening
from chalicelib.club.periods import check_room, periods_holding
from chalicelib.club.rounds import Place
from chalicelib.club.tallies import ByPlayer
from chalicelib.core.wording import spoken
from chalicelib.game.limits import GHOST, MAX_ROUNDS
from chalicelib.game.results import Result
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import free_id
from chalicelib.service.roster.players import NewPlayer
from chalicelib.sheets.dates import readings
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.rows import Row, When

REPLACE = "Confirm that the sheet should replace it, or mend the sheet."


@dataclass
class Plan:
    seen: Context  # with the documents as they were planned on
    new_players: dict[str, NewPlayer] = field(default_factory=dict)  # by stand-in id
    new_evenings: dict[str, Evening] = field(default_factory=dict)
    rounds: dict[tuple[str, Place], dict[int, Result | None]] = field(default_factory=dict)
    cards: dict[str, dict[str, Card | None]] = field(default_factory=dict)
    moves: dict[str, date] = field(default_factory=dict)  # stored evenings, and their corrected dates
    years: dict[str, ByPlayer] = field(default_factory=dict)  # by year or season: whole, as they would be
    year_changes: Counter[str] = field(default_factory=Counter)
    spellings: dict[str, str] = field(default_factory=dict)  # to remember, and whose they are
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

    def day_of(self, evening_id: str) -> date:
        evening = self.new_evenings.get(evening_id) or self.seen.evening(evening_id)
        return self.moves.get(evening_id, evening.date)


class Draft:
    def __init__(self, context: Context, plan: Plan, new_names: set[str]) -> None:
        """`new_names` mean somebody new, though a guest bears them."""
        self._context, self.plan = context, plan
        bearers = {player.name: i for i, player in context.roster.players.items()} | {GHOST: GHOST}
        self.ids = {name: i for name, i in bearers.items() if name not in new_names}

    def id(self, name: str, is_sub: bool) -> str:
        if name not in self.ids:
            self.ids[name] = f"new-{len(self.ids)}"
            self.plan.new_players[self.ids[name]] = NewPlayer(name=name, status="sub" if is_sub else "member")
        return self.ids[name]

    def name(self, player: str) -> str:
        new = self.plan.new_players.get(player)
        return new.name if new else self._context.roster.name(player)

    def differs(self, row: Row, about: str, old: str | None, new: str) -> None:
        message = f"{about}. Stored: {old or 'voided'}. In the sheet: {new}."
        self.plan.differences.append(row.problem(None, message, REPLACE, kind="different"))

    def refuse(self, row: Row, message: str, fix: str, cell: str | None = None) -> None:
        if not row.in_doubt:
            self.plan.problems.append(row.problem(cell, message, fix))


class SheetEvenings:
    def __init__(self, context: Context, rows: Iterable[Row], answers: Answers) -> None:
        self._context, self._answers = context, answers
        stored = context.stored_evenings()
        self.all = {i: evening for i, evening in stored.items() if not evening.deleted_at}
        self._deleted = stored.keys() - self.all.keys()
        self.new: dict[str, Evening] = {}
        self.ids: dict[When, str] = {}
        self.problems: list[Problem] = []
        self.notes: list[str] = []
        self._stored_on: dict[date, list[str]] = defaultdict(list)
        for evening_id, evening in self.all.items():
            self._stored_on[evening.date].append(evening_id)
        firsts: dict[When, Row] = {}
        for row in rows:
            firsts.setdefault(row.when, row)
        self._named = {self._labelled(when) for when in firsts if when.evening}
        for when, row in firsts.items():
            self.ids[when] = self._open(self._labelled_row(row) if when.evening else self._dated(row), row)
        periods = periods_holding((evening.date for evening in self.new.values()), context.club.seasons)
        check_room(periods, [evening.date for evening in self.all.values()], "date")

    def _open(self, evening_id: str, row: Row) -> str:
        counts, day = row.says("in_standings"), row.when.day
        if evening_id in self._deleted:  # it keeps its id, so that it can be brought back
            return self._open(self._dated(row), row)
        if evening_id not in self.all:
            rules = self._context.club.settings.rules.without_money()  # a sheet says nothing of who paid
            if row.says("ties_stand") or self._answers.ties:
                rules = rules.but(ties="stand")
            if re.fullmatch(f"[1-6]( [1-6]){{0,{MAX_ROUNDS - 1}}}", row.text("targets")):
                rules = rules.but(targets=list(map(int, row.text("targets").split())))
            evening = Evening(
                date=day,
                rules=rules,
                closed=True,
                in_standings=counts is not False,
                currency=self._context.club.settings.currency,
            )
            self.all[evening_id] = self.new[evening_id] = evening
        elif counts not in (None, self.all[evening_id].in_standings):
            stays = "out of" if counts else "in"
            self.notes.append(
                f"The night of {spoken(day)} stays {stays} the standings. Its own page changes that."
            )
        return evening_id

    def _was_on(self, evening_id: str, day: date) -> bool:
        evening = self.all.get(evening_id)
        return evening is not None and day in (evening.date, *evening.former_dates)

    def _labelled(self, when: When) -> str:
        # An evening that has moved since the sheet was made is still that evening.
        if self._was_on(when.evening, when.day):
            return when.evening
        if when.day in readings(when.evening).values() and not when.is_id:
            return str(when.day)
        plain = when.is_id and when.evening not in self.all
        return when.evening if plain else f"{when.day}-{when.evening}"[:40]

    def _labelled_row(self, row: Row) -> str:
        when, evening_id = row.when, self._labelled(row.when)
        others = [other for other in self._stored_on[when.day] if other not in self._named]
        # Otherwise it is asked, even of an id: a spreadsheet turns 3-9 into 9-Mar.
        if evening_id in self.all or evening_id in self._deleted or not others:
            return evening_id
        return self._ask(row, f"The club already has a night on {spoken(when.day)}.", [*others, evening_id])

    def _dated(self, row: Row) -> str:
        day = row.when.day
        stored, fresh = self._stored_on[day], free_id(day, self.all.keys() | self._deleted)
        if len(stored) > 1:
            return self._ask(row, f"The club has {len(stored)} nights on {spoken(day)}.", stored)
        if not stored and str(day) not in self.new and self._was_on(str(day), day):
            message = f"The night of {spoken(day)} has been moved to {spoken(self.all[str(day)].date)}."
            return self._ask(row, message, [str(day), fresh])
        return stored[0] if stored else fresh

    def _ask(self, row: Row, message: str, choices: list[str]) -> str:
        answer = next((choice for choice in choices if choice in self._answers.evening), None)
        if answer is None:
            fix = f"Say which night these rows belong to: {' or '.join(choices)}."
            self.problems.append(row.problem(None, message, fix, *choices, kind="evening"))
        return answer or choices[0]
