"""The rounds that a player is there for."""

from chalicelib.club.places import FIRST, Place
from chalicelib.core.model import Model
from chalicelib.game.rules import HouseRules


class Stay(Model):
    first: Place = FIRST
    last: Place | None = None
    earlier: list[tuple[Place, Place]] = []  # first and last round of each time before she came back

    def holds(self, place: Place) -> bool:
        if any(first <= place <= last for first, last in self.earlier):
            return True
        return self.first <= place and (self.last is None or place <= self.last)

    def resumed(self, from_round: Place, rules: HouseRules) -> "Stay":
        """She is there `from_round` on."""
        so_far = self.ended(from_round, rules)
        if so_far is None or so_far.last is None:
            return Stay(first=from_round)
        if so_far.last == from_round.before(rules):  # she misses no round
            return so_far.but(last=None)
        return Stay(first=from_round, earlier=[*so_far.earlier, (so_far.first, so_far.last)])

    def ended(self, from_round: Place, rules: HouseRules) -> "Stay | None":
        """What is left of it if she is gone `from_round` on."""
        end = from_round.before(rules)
        if end is None:
            return None
        times = [*self.earlier, (self.first, self.last or end)]
        kept = [(first, min(last, end)) for first, last in times if first <= end]
        if not kept:
            return None
        first, last = kept.pop()
        return Stay(first=first, last=last, earlier=kept)
