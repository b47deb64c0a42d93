"""Where in an evening a round comes."""

from typing import NamedTuple

from chalicelib.game.rules import HouseRules


class Place(NamedTuple):
    game: int
    round: int

    def before(self, rules: HouseRules) -> "Place | None":
        if self.round > 1:
            return Place(self.game, self.round - 1)
        if self.game > 1:
            return Place(self.game - 1, len(rules.targets))
        return None

    def after(self, rules: HouseRules) -> "Place":
        if self.round < len(rules.targets):
            return Place(self.game, self.round + 1)
        return Place(self.game + 1, 1)

    @property
    def spoken(self) -> str:
        return f"game {self.game}, round {self.round}"


FIRST = Place(1, 1)
