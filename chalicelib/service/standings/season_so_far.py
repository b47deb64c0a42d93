"""The season that a period reports on, with its evenings up to the period's end."""

from dataclasses import dataclass, field
from datetime import date

from chalicelib.club.index import Calendar
from chalicelib.club.leads import Measure, Played, Stage, measured, stages
from chalicelib.club.periods import Period, seasons_around
from chalicelib.club.ranking import BoardPlace
from chalicelib.club.tallies import ByPlayer, add_up
from chalicelib.club.years import YearTotals
from chalicelib.service.context import Context
from chalicelib.service.standings.counting import tallies_between, years_within
from chalicelib.store import kinds


@dataclass(frozen=True)
class SoFar:
    period: Period
    season: Period
    nights: list[Played]  # the season's
    own_nights: list[Played]  # the period's: a season may begin or end within a month
    years: dict[int, YearTotals]
    carried: ByPlayer  # what those years add up to
    _races: dict[Measure, list[Stage]] = field(default_factory=dict, init=False, compare=False)

    def race(self, measure: Measure, board: list[BoardPlace]) -> list[Stage]:
        """`board` is the season's for that measure."""
        if measure not in self._races:
            start = {place.id: 0 for place in board}
            self._races[measure] = stages(
                self.nights, measure, start | measured(self.carried, measure, start)
            )
        return self._races[measure]


def played_between(context: Context, first: date, last: date) -> list[Played]:
    aliases = context.club.aliases()
    return [Played(t.evening, t.day, t.totals(aliases)) for t in tallies_between(context, first, last)]


def season_so_far(context: Context, period: Period) -> SoFar:
    calendar = context.read(kinds.CALENDAR.of(context.life))
    candidates = [period]
    if period.kind == "month":
        candidates = seasons_around(period, context.club.seasons, (calendar or Calendar()).months)
    played = played_between(context, min(each.start for each in [period, *candidates]), period.end)
    with_results = (each for each in candidates if any(each.holds(night.day) for night in played))
    season = next(with_results, candidates[-1])
    nights = [night for night in played if season.holds(night.day)]
    years = {}
    if calendar is None or calendar.years:  # few clubs have any
        years = _years_so_far(years_within(context, season), nights, period.end)
    return SoFar(
        period=period,
        season=season,
        nights=nights,
        own_nights=[night for night in played if period.holds(night.day)],
        years=years,
        carried=add_up(kept.totals(context.club.aliases()) for kept in years.values()),
    )


def _years_so_far(years: dict[int, YearTotals], nights: list[Played], until: date) -> dict[int, YearTotals]:
    """A year's totals come before any evenings that it has, and otherwise at its end."""
    begun = {night.day.year for night in nights}
    return {year: kept for year, kept in years.items() if year in begun or date(year, 12, 31) <= until}
