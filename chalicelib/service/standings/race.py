"""The season so far, as of a month: who has moved, and how the race has run."""

from datetime import date
from itertools import accumulate

from pydantic import Field

from chalicelib.club.periods import Period, find_period, season_around
from chalicelib.club.ranking import ranks
from chalicelib.club.tallies import ByPlayer, Totals, add_up
from chalicelib.club.years import YearTotals
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.service.responses import Named
from chalicelib.service.standings.counting import tallies_between, years_within
from chalicelib.service.standings.standings import Standings, period_totals, ranked
from chalicelib.store import kinds

RUNNERS = 6


class Runner(Named):
    wins: list[int] = Field(description="Her running total after each evening.")


class PlayedEvening(Model):
    id: str
    date: date


class Race(Model):
    standings: Standings
    until: date
    movement: dict[str, int | None] = Field(
        description="Places gained on the wins board during the month; null for a new entry."
    )
    evenings: list[PlayedEvening]
    leaders: list[Runner]


def read_race(context: Context, period_id: str) -> Race:
    period = find_period(period_id, context.club.seasons)
    season = season_around(period, context.club.seasons) if period.kind == "month" else period
    until, aliases = min(period.end, season.end), context.club.aliases()
    tallies = tallies_between(context, season.start, until)
    nights = [tally.totals(aliases) for tally in tallies]
    # A year's totals come before any evenings that it has, and otherwise at its end.
    begun = {tally.day.year for tally in tallies}
    years = {
        year: kept
        for year, kept in _years(context, season).items()
        if year in begun or date(year, 12, 31) <= until
    }
    carried = add_up(kept.totals(aliases) for kept in years.values())
    evenings = len(nights) + sum(kept.evenings for kept in years.values())
    updated_at = period_totals(context, period).updated_at
    standings = ranked(context, season, add_up([carried, *nights]), evenings, updated_at)
    places = standings.boards.most_wins
    earlier = add_up(night for night, tally in zip(nights, tallies, strict=True) if tally.day < period.start)
    earlier = add_up([carried, earlier])
    was = ranks({place.id: earlier.get(place.id, Totals()).wins for place in places})
    return Race(
        standings=standings.but(from_totals=list(years)),
        until=until,
        movement={p.id: was[p.id] - p.rank if p.id in was else None for p in places} if was else {},
        evenings=[PlayedEvening(id=tally.evening, date=tally.day) for tally in tallies],
        leaders=[
            Runner(id=p.id, name=p.name, wins=_running_wins(p.id, carried, nights)) for p in places[:RUNNERS]
        ],
    )


def _years(context: Context, season: Period) -> dict[int, YearTotals]:
    """Few clubs have any, and the calendar, which a page has read already, says so."""
    calendar = context.read(kinds.CALENDAR.of(context.life))
    if calendar and not calendar.years:
        return {}
    return years_within(context, season)


def _running_wins(player: str, carried: ByPlayer, nights: list[ByPlayer]) -> list[int]:
    wins = [part.get(player, Totals()).wins for part in (carried, *nights)]
    return list(accumulate(wins))[1:]
