"""A period's totals, from the tallies of its evenings."""

from datetime import date

from chalicelib.club.club import Club
from chalicelib.club.details import PlayedNight
from chalicelib.club.periods import Period
from chalicelib.club.tallies import PeriodTotals, Tally, add_up
from chalicelib.club.years import YearTotals
from chalicelib.core.versions import etag_of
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
    tallies, aliases = tallies_between(context, period.start, period.end), context.merges
    years = years_within(context, period)
    parts: list[Tally | YearTotals] = [*years.values(), *tallies]
    return PeriodTotals(
        basis=basis(context.club, period),
        updated_at=context.now(),
        evenings=len(tallies) + sum(kept.evenings for kept in years.values()),
        players=add_up(part.totals(aliases) for part in parts),
        from_totals=list(years),
        has_results=any(tally.rounds for tally in tallies),
        has_cards=any(tally.cards for tally in tallies),
    )
