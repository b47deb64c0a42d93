"""A final: who is seated and why, and who has won. It adds nothing to anyone's totals."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from chalicelib.core.errors import Impossible
from chalicelib.core.model import Model
from chalicelib.game.limits import Points

PAIRINGS = (((0, 3), (1, 2)), ((0, 2), (1, 3)), ((0, 1), (2, 3)))


class FinalScore(Model):
    a: Points
    b: Points


class FinalMark(NamedTuple):
    wins: int
    points: int


class FinalTable(Model):
    players: list[str]  # best seed first
    scores: list[FinalScore | None] = [None, None, None]
    roll_off: list[str] = []  # who won it

    @property
    def is_played(self) -> bool:
        return all(self.scores)

    def teams(self) -> list[tuple[list[str], list[str]]]:
        seats = self.players
        return [([seats[i], seats[j]], [seats[k], seats[m]]) for (i, j), (k, m) in PAIRINGS]

    def marks(self) -> dict[str, FinalMark]:
        marks = dict.fromkeys(self.players, FinalMark(0, 0))
        for (a, b), score in zip(self.teams(), self.scores, strict=True):
            if score is None:
                continue
            for team, own, other in ((a, score.a, score.b), (b, score.b, score.a)):
                for player in team:
                    wins, points = marks[player]
                    marks[player] = FinalMark(wins + int(own > other), points + own)
        return marks

    def order(self) -> list[str]:
        """The sort is stable, so the better seed leads where no roll-off is needed."""
        marks = self.marks()
        return sorted(self.players, key=lambda player: (marks[player], player in self.roll_off), reverse=True)

    def level(self, places: int) -> list[str]:
        """Who must roll off, since only some of them can have one of the first `places`."""
        marks, order = self.marks(), self.order()
        last_in = marks[order[places - 1]]
        if not self.is_played or last_in != marks[order[places]]:
            return []
        return [player for player in self.players if marks[player] == last_in]

    def places_to_roll_for(self, places: int) -> int:
        return len(set(self.order()[:places]).intersection(self.level(places)))

    def is_decided(self, places: int) -> bool:
        return self.is_played and len(self.roll_off) == self.places_to_roll_for(places)

    def check(self, places: int) -> None:
        for number, score in enumerate(self.scores, 1):
            if score and score.a == score.b:
                message = f"Round {number} is tied. In a final, roll on until one team leads."
                raise Impossible(message, f"scores.{number - 1}")
        if not set(self.roll_off).issubset(self.level(places)):
            raise Impossible("Only someone who is level after three rounds can win the roll-off.", "roll_off")
        wanted = self.places_to_roll_for(places)
        if self.roll_off and not len(self.roll_off) == len(set(self.roll_off)) == wanted:
            raise Impossible(f"Name exactly {wanted} of those who rolled off.", "roll_off")


TIE_BREAK = "Seats go by most wins, then most buncos, then most points, then a draw that stays on record."
SHOWN_AS_MISSED = 3
# Seeds 1, 4, 5 and 8 against each other, and 2, 3, 6 and 7, so that both tables are as strong.
SEMI_FINALS = ((0, 3, 4, 7), (1, 2, 5, 6))


class Seed(Model):
    """Her totals when the final was seated."""

    player: str
    wins: int
    buncos: int
    points: int

    def why_behind(self, other: "Seed") -> str:
        if self.wins != other.wins:
            return "fewer wins"
        if self.buncos != other.buncos:
            return "level on wins, fewer buncos"
        if self.points != other.points:
            return "level on wins and buncos, fewer points"
        return "level on everything, lost the draw"


class Stage(NamedTuple):
    number: int
    table: FinalTable
    places: int  # two go through from a semi-final, and one wins the last table

    @property
    def is_decided(self) -> bool:
        return self.table.is_decided(self.places)


class Final(Model):
    draw: str  # random, and kept when it is seated again, so that nobody can draw until it suits her
    seeds: list[Seed]
    missed: list[Seed] = []
    passed_over: list[str] = []
    period: str | None = None  # a championship is seeded from this period's standings
    after_rounds: int = 0  # how many of the night's rounds had begun when it was seated
    tables: dict[int, FinalTable] = {}
    named: list[str] = []  # the first places of a final that was scored on paper
    undone: bool = False

    @property
    def finalists(self) -> list[str]:
        return [seed.player for seed in self.seeds]

    def stages(self) -> list[Stage]:
        """The tables whose players are known."""
        finalists = self.finalists
        if len(finalists) == 4:
            return [self._stage(1, finalists, places=1)]
        stages = []
        for number, seats in enumerate(SEMI_FINALS, 1):
            stages.append(self._stage(number, [finalists[seat] for seat in seats], places=2))
        if all(stage.is_decided for stage in stages):
            through = [player for stage in stages for player in stage.table.order()[:2]]
            stages.append(self._stage(3, sorted(through, key=finalists.index), places=1))
        return stages

    def has_results_set_aside(self) -> bool:
        """A corrected semi-final can send others to the last table than those who have results there."""
        counted = [stage.table for stage in self.stages()]
        return any(any(table.scores) and table not in counted for table in self.tables.values())

    def winner_by_results(self) -> str | None:
        last = self.stages()[-1]
        if last.places == 1 and last.is_decided:
            return last.table.order()[0]
        return None

    def places(self) -> list[str] | None:
        """Every finalist, the winner first. None until it is decided."""
        if not self.named and not self.winner_by_results():
            return None
        stages = self.stages()
        marks = {player: mark for stage in stages[:2] for player, mark in stage.table.marks().items()}
        order = sorted(self.finalists, key=marks.__getitem__, reverse=True)
        if stages[-1].places == 1:
            order = stages[-1].table.order() + order
        return list(dict.fromkeys(self.named + order))

    def _stage(self, number: int, players: list[str], places: int) -> Stage:
        table = self.tables.get(number)
        if table is None or table.players != players:
            table = FinalTable(players=players)
        return Stage(number, table, places)


class Championships(Model):
    """The evenings on which one period's championship was ever seated, the latest last."""

    evenings: list[str] = []


def in_seeding_order(seeds: Iterable[Seed], draw: str) -> list[Seed]:
    def merit(seed: Seed) -> tuple[int, int, int, bytes]:
        lot = hashlib.sha256(f"{draw} {seed.player}".encode()).digest()
        return seed.wins, seed.buncos, seed.points, lot

    return sorted(seeds, key=merit, reverse=True)
