"""Read the standings of a period, and say when it is over."""

import math
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import TypeVar

from pydantic import Field

from chalicelib.club.index import NIGHT_LINGERS, Listed, is_day_over
from chalicelib.club.periods import ALL_TIME, Period, find_period, month_of, named, year_of
from chalicelib.club.ranking import BoardPlace, Boards, PlayerLine, board, boards, player_lines
from chalicelib.club.tallies import ByPlayer, PeriodTotals
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import evenings_within, read_calendar
from chalicelib.service.responses import Listing, Paging
from chalicelib.service.standings.counting import basis, count_period
from chalicelib.service.standings.history import all_time
from chalicelib.store import kinds

T = TypeVar("T")


class Standings(Model):
    period: str
    title: str
    start: date
    end: date
    evenings: int = Field(description="Those with a result or a card.")
    updated_at: datetime
    players: list[PlayerLine]
    boards: Boards
    best_win_rate: list[BoardPlace]
    min_evenings: int = Field(description="To be ranked by win rate.")
    from_totals: list[int] = Field(
        [], description="Years kept only as totals, which are added to the evenings."
    )


class PeriodList(Listing):
    periods: list[Period]


def read_standings(context: Context, period_id: str) -> Standings:
    period = context.period(period_id)
    totals = period_totals(context, period)
    standings = ranked(context, period, totals.players, totals.evenings, totals.updated_at)
    return standings.but(from_totals=totals.from_totals)


def period_totals(context: Context, period: Period) -> PeriodTotals:
    if period is ALL_TIME:
        return _of_all_time(context)
    stored = context.read(kinds.STANDINGS.all(context.generation).at(period.id))
    if stored and stored.basis == basis(context.club, period):
        return stored
    # Counted for other dates or merges, or never: count now rather than show that under this title.
    return count_period(context, period).but(
        updated_at=stored.updated_at if stored else context.club.created_at
    )


def _of_all_time(context: Context) -> PeriodTotals:
    """From the summary that the hall of fame shows."""
    summary, changes = all_time(context), context.read(kinds.CHANGES.of(context.generation))
    return PeriodTotals(
        basis=summary.basis,
        updated_at=(changes and changes.public_at) or context.club.created_at,
        evenings=summary.evenings,
        players=summary.players,
        from_totals=summary.from_totals,
        has_results=bool(summary.nights),
        has_cards=bool(summary.nights),
    )


def ranked(
    context: Context, period: Period, totals: ByPlayer, evenings: int, updated_at: datetime
) -> Standings:
    lines = player_lines(totals, context.shown.as_of(period.end))
    running = list(ranked_only(context, period, {line.id: line for line in lines}).values())
    minimum = min_evenings(context, period)
    return Standings(
        period=period.id,
        title=period.title,
        start=period.start,
        end=period.end,
        evenings=evenings,
        updated_at=updated_at,
        players=lines,
        boards=boards(running),
        best_win_rate=board(_with_a_win_rate(running, minimum), "win_rate"),
        min_evenings=minimum,
    )


def _with_a_win_rate(lines: list[PlayerLine], min_evenings: int) -> list[PlayerLine]:
    """Totals may not say how often she came, and a sheet without losses would give everyone 100%."""
    if not any(line.losses for line in lines):
        return []
    rounds = {line.id: line.wins + line.losses for line in lines}
    enough = max(rounds.values()) / 4 if not all(line.evenings for line in lines) else math.inf
    return [line for line in lines if line.evenings >= min_evenings or rounds[line.id] >= enough]


def ranked_only(context: Context, period: Period, figures: Mapping[str, T]) -> dict[str, T]:
    """Never guests, and subs in a season or a year only if the club ranks them."""
    subs_too = period.kind == "month" or context.club.settings.subs_on_boards
    return context.roster.as_of(period.end).ranked(figures, subs_too)


def min_evenings(context: Context, period: Period) -> int:
    return 1 if period.kind == "month" else context.club.settings.min_evenings


def club_periods(context: Context) -> list[Period]:
    """Months and years that have an evening or totals, and the named seasons; each kind oldest first."""
    calendar = read_calendar(context)
    years = sorted({*calendar.years, *(day.year for day in calendar.months)})
    seasons = sorted((named(*item) for item in context.club.seasons.items()), key=lambda season: season.start)
    return [*map(month_of, calendar.months), *(year_of(date(year, 1, 1)) for year in years), *seasons]


def list_periods(context: Context, paging: Paging) -> PeriodList:
    periods, following = paging.of({period.id: period for period in club_periods(context)})
    return PeriodList(periods=periods, next=following)


def latest_month(context: Context) -> Period:
    """The newest month with something to show. Tonight's may have no result yet."""
    today, calendar = context.today(), read_calendar(context)
    begun = [first for first in calendar.months if first <= today]
    months = list(map(month_of, begun[-3:]))
    shown = (month for month in reversed(months) if period_totals(context, month).evenings)
    return next(shown, months[-1] if months else month_of(today))


def latest_period(context: Context) -> Period:
    """The newest month; for a club that has no results but totals, the newest year or season of those."""
    calendar, month = read_calendar(context), latest_month(context)
    kept = [*map(str, calendar.years), *(each for each in calendar.seasons if each in context.club.seasons)]
    if kept and not period_totals(context, month).evenings:
        return max((find_period(each, context.club.seasons) for each in kept), key=lambda period: period.end)
    return month


def is_finished(context: Context, period: Period, lately: Sequence[Listed] | None = None) -> bool:
    """`lately` saves a query for a caller who has read yesterday's and today's evenings."""
    today, last = context.today(), period.end
    if not today - NIGHT_LINGERS <= last <= today:
        return last < today
    found = evenings_within(context, last, last) if lately is None else lately
    return is_day_over((evening for evening in found if evening.date == last), has_passed=last < today)
