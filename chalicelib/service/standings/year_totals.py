"""Store, read and remove a year that was kept only as totals."""

from pydantic import Field

from chalicelib.club.periods import find_period
from chalicelib.club.ranking import PlayerLine, player_lines
from chalicelib.club.tallies import ByPlayer
from chalicelib.club.years import YearTotals
from chalicelib.core.errors import Conflict, NotFound
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.store import kinds


class YearTotalsView(Model):
    year: int
    evenings: int = Field(description="The most that any player came to.")
    players: list[PlayerLine]


def stored_year_totals(context: Context, year: int) -> ByPlayer:
    """By player id, before merges. Empty if the year has none."""
    return (context.read(kinds.year_totals(context.life, year)) or YearTotals()).players


def put_year_totals(context: Context, year: int, players: ByPlayer, expected: ByPlayer | None = None) -> None:
    """Make these the year's totals, in place of all that it had. They add to its evenings.

    `expected` is what the caller read: if the year has changed since, nothing is stored.
    """

    def replaced(stored: YearTotals | None) -> YearTotals:
        before = (stored or YearTotals()).players
        if expected is not None and before not in (expected, players):
            raise Conflict(f"Someone changed the totals of {year} meanwhile. Look at them, and try again.")
        return YearTotals(players=players)

    for player_id in players:
        context.roster.player(player_id)
    context.change(kinds.year_totals(context.life, year), replaced)


def read_year_totals(context: Context, period_id: str) -> YearTotalsView:
    period = find_period(period_id, context.club.seasons)
    kept = YearTotals(players=stored_year_totals(context, period.start.year))
    if period.kind != "year" or not kept.players:
        raise NotFound(f"{period.title} is not a year that is kept as totals.", "period")
    lines = player_lines(kept.totals(context.club.aliases()), context.shown)
    return YearTotalsView(year=period.start.year, evenings=kept.evenings, players=lines)


def remove_year_totals(context: Context, year: int, expected: ByPlayer | None = None) -> None:
    """The year's evenings stay."""
    put_year_totals(context, year, {}, expected)
