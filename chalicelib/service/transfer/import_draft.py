"""What an import would store, and what every part of its planning adds to that."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from chalicelib.club.cards import Card
from chalicelib.club.evening import Evening
from chalicelib.club.places import Place
from chalicelib.club.tallies import ByPlayer
from chalicelib.game.limits import GHOST
from chalicelib.game.results import Result
from chalicelib.service.context import Context
from chalicelib.service.roster.players import NewPlayer
from chalicelib.sheets.problems import Problem
from chalicelib.sheets.rows import Row

REPLACE = "Confirm that the sheet should replace it, or mend the sheet."


@dataclass
class Plan:
    seen: Context  # with the documents as they were planned on
    new_players: dict[str, NewPlayer] = field(default_factory=dict)  # by stand-in id
    new_evenings: dict[str, Evening] = field(default_factory=dict)
    rounds: dict[tuple[str, Place], dict[int, Result | None]] = field(default_factory=dict)
    cards: dict[str, dict[str, Card | None]] = field(default_factory=dict)
    moves: dict[str, date] = field(default_factory=dict)  # stored evenings, and their corrected dates
    years: dict[int, ByPlayer] = field(default_factory=dict)  # whole, as they would be
    year_changes: Counter[int] = field(default_factory=Counter)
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
