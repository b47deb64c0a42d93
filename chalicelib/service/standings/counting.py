"""A period's totals, from the tallies of its evenings and from years that were kept only as totals."""

from datetime import date

from pydantic import Field

from chalicelib.club.club import Club
from chalicelib.club.periods import Period, find_period
from chalicelib.club.ranking import PlayerLine, player_lines
from chalicelib.club.summaries import PlayedNight
from chalicelib.club.tallies import ByPlayer, PeriodTotals, Tally, YearTotals, add_up
from chalicelib.core.errors import NotFound
from chalicelib.core.model import Model
from chalicelib.core.versions import etag_of
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.store import kinds


def basis(club: Club, period: Period) -> str:
    return etag_of((period.start, period.end, sorted(club.merges.items())))


def tallies_between(context: Context, first: date, last: date) -> list[Tally]:
    found = context.docs.each(kinds.TALLY.all(context.generation).between(first, last)).values()
    return [tally for tally in found if tally.rounds or tally.cards]


def played_between(context: Context, first: date, last: date) -> list[PlayedNight]:
    """Oldest first, and without their details."""
    tallies = tallies_between(context, first, last)
    return [PlayedNight(tally.evening, tally.day, tally.totals(context.merges)) for tally in tallies]


def kept_years(context: Context) -> dict[int, YearTotals]:
    found = context.docs.each(kinds.YEAR_TOTALS.all(context.generation))
    return {int(year): kept for year, kept in found.items() if kept.players}


def years_within(context: Context, period: Period) -> dict[int, YearTotals]:
    """A year's totals cannot be divided, so they count only where the whole year does."""
    whole = list(filter(period.holds_year, range(period.start.year, period.end.year + 1)))
    if not whole:
        return {}
    return {year: kept for year, kept in kept_years(context).items() if year in whole}


def count_period(context: Context, period: Period) -> PeriodTotals:
    tallies, merges = tallies_between(context, period.start, period.end), context.merges
    years = years_within(context, period)
    parts: list[Tally | YearTotals] = [*years.values(), *tallies]
    return PeriodTotals(
        basis=basis(context.club, period),
        updated_at=context.now(),
        evenings=len(tallies) + sum(kept.evenings for kept in years.values()),
        players=add_up(part.totals(merges) for part in parts),
        from_totals=list(years),
        has_results=any(tally.rounds for tally in tallies),
        has_cards=any(tally.cards for tally in tallies),
    )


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
