"""The season that a period reports on, with its evenings up to the period's end."""

from dataclasses import dataclass
from datetime import date

from chalicelib.club.details import PlayedNight
from chalicelib.club.index import Calendar
from chalicelib.club.leads import Measure, Stage, measured, stages
from chalicelib.club.periods import Period, seasons_around
from chalicelib.club.ranking import BoardPlace
from chalicelib.club.tallies import ByPlayer, add_up
from chalicelib.club.years import YearTotals
from chalicelib.service.context import Context
from chalicelib.service.standings.counting import played_between, years_within
from chalicelib.store import kinds


@dataclass(frozen=True)
class SoFar:
    period: Period
    season: Period
    nights: list[PlayedNight]  # the season's
    own_nights: list[PlayedNight]  # the period's: a season may begin or end within a month
    years: dict[int, YearTotals]
    carried: ByPlayer  # what those years add up to

    def start(self, measure: Measure, board: list[BoardPlace]) -> dict[str, int]:
        """What everyone on the season's board for that measure had before its first evening."""
        carried = measured(self.carried, measure)
        return {place.id: carried.get(place.id, 0) for place in board}

    def race(self, measure: Measure, board: list[BoardPlace]) -> list[Stage]:
        return stages(self.nights, measure, self.start(measure, board))


def season_so_far(context: Context, period: Period) -> SoFar:
    calendar = context.read(kinds.CALENDAR.of(context.generation))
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
        carried=add_up(kept.totals(context.merges) for kept in years.values()),
    )


def _years_so_far(
    years: dict[int, YearTotals], nights: list[PlayedNight], until: date
) -> dict[int, YearTotals]:
    """A year's totals come before any evenings that it has, and otherwise at its end."""
    begun = {night.day.year for night in nights}
    return {year: kept for year, kept in years.items() if year in begun or date(year, 12, 31) <= until}
