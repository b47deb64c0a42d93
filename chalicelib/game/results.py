"""One table's result: as it is sent, and as it is kept once it has been judged."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field

from chalicelib.core.model import Editable, Id, Model
from chalicelib.game.limits import GHOST, Count, Points
from chalicelib.game.turns import MAX_ROLLS, Roll

Winner = Literal["a", "b", "tie"]
Pair = Annotated[list[Id], Field(min_length=2, max_length=2)]
Counts = Annotated[dict[Id, Count], Field(max_length=8)]
SEATS = ("a1", "a2", "b1", "b2")


class Team(Model):
    players: Pair
    points: Points | None = None


class Report(Editable):
    """A result as a scorekeeper sends it: points and counts, or the rolls."""

    read_only = frozenset({"table", "version", "etag", "recorded_at", "warnings"})

    a: Team
    b: Team
    winner: Winner | None = Field(None, description="Needed when points are equal or left out.")
    buncos: Counts = Field({}, description="By player id, or by seat (`a2`) to tell two ghosts apart.")
    mini_buncos: Counts = {}
    rolls: Annotated[list[Roll], Field(min_length=1, max_length=MAX_ROLLS)] | None = None
    roll_off: Annotated[list[Roll], Field(min_length=1, max_length=100)] | None = None


class Result(Model):
    a: Team
    b: Team
    winner: Winner
    buncos: dict[str, int] = {}
    mini_buncos: dict[str, int] = {}
    rolls: list[Roll] | None = None
    roll_off: list[Roll] | None = None

    @property
    def seats(self) -> list[str]:
        return self.a.players + self.b.players

    @property
    def players(self) -> list[str]:
        return [player for player in self.seats if player != GHOST]

    def sides(self) -> Iterator[tuple[str, Team]]:
        yield "a", self.a
        yield "b", self.b

    def same_score(self, other: "Result") -> bool:
        """Whether both say the same, whichever team is called `a` and whoever is named first."""
        return self._by_team() == other._by_team()

    def _by_team(self) -> object:
        teams = {(frozenset(t.players), t.points, self.winner == side) for side, t in self.sides()}
        return teams, self.buncos, self.mini_buncos

    def with_players(self, instead: Mapping[str, str]) -> "Result":
        if instead.keys().isdisjoint(self.seats):
            return self
        teams = {side: t.but(players=[instead.get(p, p) for p in t.players]) for side, t in self.sides()}
        return self.but(
            **teams,
            buncos={instead.get(p, p): n for p, n in self.buncos.items()},
            mini_buncos={instead.get(p, p): n for p, n in self.mini_buncos.items()},
        )
