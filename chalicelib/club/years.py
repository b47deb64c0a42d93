"""A year that was kept only as totals. It counts for the year, and never as a night or in a month."""

from collections.abc import Mapping

from chalicelib.club.tallies import ByPlayer, add_up
from chalicelib.core.model import Model

MAX_TOTAL = 99_999_999


class YearTotals(Model):
    """By player id, before merges. Removing a year leaves it empty, so that the stream hears of it."""

    players: ByPlayer = {}

    @property
    def evenings(self) -> int:
        """The club met at least as often as its keenest player came."""
        return max((totals.evenings for totals in self.players.values()), default=0)

    def totals(self, aliases: Mapping[str, str]) -> ByPlayer:
        return add_up({aliases.get(player, player): totals} for player, totals in self.players.items())
