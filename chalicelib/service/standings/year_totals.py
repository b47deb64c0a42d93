"""Store, read and remove a year that was kept only as totals."""

from pydantic import Field

from chalicelib.club.periods import find_period
from chalicelib.club.ranking import PlayerLine, player_lines
from chalicelib.club.tallies import ByPlayer
from chalicelib.club.years import YearTotals
from chalicelib.core.errors import NotFound
from chalicelib.core.model import Model
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.store import kinds


class YearTotalsView(Model):
    year: int
    evenings: int = Field(description="The most that any player came to.")
    players: list[PlayerLine]


def stored_year_totals(context: Context, year: int) -> ByPlayer:
    """By player id, before merges. Empty if the year has none."""
    return (context.read(kinds.year_totals(context.generation, year)) or YearTotals()).players


@act
def put_year_totals(context: Context, year: int, players: ByPlayer) -> None:
    """Make these the year's totals, in place of all that it had. They add to its evenings."""
    for player_id in players:
        context.roster.player(player_id)
    context.save(kinds.year_totals(context.generation, year), YearTotals(players=players))


def read_year_totals(context: Context, period_id: str) -> YearTotalsView:
    period = find_period(period_id, context.club.seasons)
    kept = YearTotals(players=stored_year_totals(context, period.start.year))
    if period.kind != "year" or not kept.players:
        raise NotFound(f"{period.title} is not a year that is kept as totals.", "period")
    lines = player_lines(kept.totals(context.merges), context.shown)
    return YearTotalsView(year=period.start.year, evenings=kept.evenings, players=lines)


@act
def remove_year_totals(context: Context, period_id: str) -> YearTotalsView:
    """Gives what they were. The year's evenings stay."""
    removed = read_year_totals(context, period_id)
    put_year_totals(context, removed.year, {})
    return removed
