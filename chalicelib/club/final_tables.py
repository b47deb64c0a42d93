"""One table of a final: three rounds, with each partner once, so that one person comes out ahead."""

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
