"""A period's totals, from the tallies of its evenings and from years that were kept only as totals."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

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


class Kept(NamedTuple):
    """The totals of a year or a named season. A season's document is named as in 2026.last-season."""

    name: str
    totals: YearTotals

    @property
    def year(self) -> int:
        """Under which it counts for all time."""
        return int(self.name[:4])

    @property
    def period(self) -> str:
        return self.name[5:] or self.name

    @property
    def days(self) -> tuple[date, date]:
        return self.totals.days or (date(self.year, 1, 1), date(self.year, 12, 31))

    def counts_in(self, period: Period) -> bool:
        """Totals cannot be divided, so they count only where all their days do."""
        return self.period == period.id or all(map(period.holds, self.days))


def kept_totals(context: Context) -> list[Kept]:
    found = context.docs.each(kinds.YEAR_TOTALS.all(context.generation))
    return [Kept(name, totals) for name, totals in found.items() if totals.players]


def kept_within(context: Context, period: Period) -> list[Kept]:
    return [] if period.kind == "month" else [each for each in kept_totals(context) if each.counts_in(period)]


def by_year(kept: Iterable[Kept]) -> dict[int, YearTotals]:
    years: dict[int, YearTotals] = {}
    for each in kept:
        years[each.year] = YearTotals(
            players=add_up([years.get(each.year, YearTotals()).players, each.totals.players])
        )
    return years


def years_within(context: Context, period: Period) -> dict[int, YearTotals]:
    return by_year(kept_within(context, period))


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


def stored_totals(context: Context, period_id: str) -> ByPlayer:
    """By player id, before merges. Empty if the period has none."""
    return next((each.totals.players for each in kept_totals(context) if each.period == period_id), {})


@act
def put_totals(context: Context, period_id: str, players: ByPlayer) -> None:
    """Make these the totals of a year or a season, in place of all that it had. They add to its evenings."""
    for player_id in players:
        context.roster.player(player_id)
    kept = next((each for each in kept_totals(context) if each.period == period_id), None)
    if kept is None:
        period = find_period(period_id, context.club.seasons)
        kept = Kept(period.id, YearTotals())
        if period.kind != "year":
            kept = Kept(f"{period.end.year}.{period.id}", YearTotals(days=(period.start, period.end)))
    context.save(kinds.YEAR_TOTALS.all(context.generation).at(kept.name), kept.totals.but(players=players))


def read_year_totals(context: Context, period_id: str) -> YearTotalsView:
    kept = next((each for each in kept_totals(context) if each.period == period_id), None)
    if kept is None:
        raise NotFound(
            f"{find_period(period_id, context.club.seasons).title} is not kept as totals.", "period"
        )
    lines = player_lines(kept.totals.totals(context.merges), context.shown)
    return YearTotalsView(year=kept.year, evenings=kept.totals.evenings, players=lines)


@act
def remove_year_totals(context: Context, period_id: str) -> YearTotalsView:
    """Gives what they were. The period's evenings stay."""
    removed = read_year_totals(context, period_id)
    put_totals(context, period_id, {})
    return removed
