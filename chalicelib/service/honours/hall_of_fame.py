"""The hall of fame: champions by season, all-time totals and club records."""

from datetime import date

from pydantic import Field

from chalicelib.club.periods import Period, month_of, named, year_of
from chalicelib.club.ranking import PlayerLine, measured, player_lines, top_of
from chalicelib.club.tallies import ByPlayer
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import read_calendar
from chalicelib.service.finals.seeding import champion
from chalicelib.service.responses import Named
from chalicelib.service.standings.history import all_time
from chalicelib.service.standings.records import ClubRecord, club_records
from chalicelib.service.standings.standings import is_finished, period_totals, ranked_only
from chalicelib.store import kinds


class Crown(Model):
    value: int
    holders: list[Named] = Field(description="Everyone who is level at the top.")


class SeasonChampions(Model):
    period: str
    title: str
    finished: bool = Field(description="Until it is, these only lead.")
    most_wins: Crown | None
    most_buncos: Crown | None
    most_losses: Crown | None
    championship: Named | None = Field(description="Who won its championship final.")


class HallOfFame(Model):
    seasons: list[SeasonChampions] = Field(
        description="Newest first: the named seasons, and each year that has play outside them."
    )
    records: list[ClubRecord] = Field(description="Of single nights. One that nobody holds is left out.")
    evenings: int
    players: list[PlayerLine] = Field(description="All-time totals, without guests.")
    from_totals: list[int] = Field(description="Years kept only as totals. They set no record.")


def read_hall_of_fame(context: Context, latest: int | None = None) -> HallOfFame:
    """`latest` limits the seasons."""
    context.docs.fetch(kinds.CALENDAR.of(context.generation), kinds.ALL_TIME.of(context.generation))
    periods = seasons_played(context)[:latest]
    standings, finals = kinds.STANDINGS.all(context.generation), kinds.CHAMPIONSHIPS.all(context.generation)
    context.docs.fetch(*(span.at(period.id) for period in periods for span in (standings, finals)))
    summary = all_time(context)
    seasons = [_champions(context, period) for period in periods]
    return HallOfFame(
        seasons=[season for season in seasons if season],
        records=club_records(context, summary),
        evenings=summary.evenings,
        players=player_lines(context.roster.ranked(summary.players), context.shown),
        from_totals=summary.from_totals,
    )


def seasons_played(context: Context) -> list[Period]:
    """Newest first. A year stands in for a season where it has play, by month, that none covers."""
    calendar = read_calendar(context)
    seasons = [named(*item) for item in context.club.seasons.items()]
    spans = [(season.start.replace(day=1), season.end) for season in seasons]
    years = {year for year in calendar.years if not any(season.holds_year(year) for season in seasons)}
    shared = {year for season in seasons for year in range(season.start.year, season.end.year + 1)}
    for month in calendar.months:
        if month.year in years or any(first <= month <= last for first, last in spans):
            continue
        # A year without a season needs no look: if nobody has played in it, it has no champions.
        if month.year not in shared or period_totals(context, month_of(month)).evenings:
            years.add(month.year)
    periods = seasons + [year_of(date(year, 1, 1)) for year in years]
    return sorted(periods, key=lambda period: (period.end, period.start, period.id), reverse=True)


def _champions(context: Context, period: Period) -> SeasonChampions | None:
    running = ranked_only(context, period, period_totals(context, period).players)
    winner = champion(context, period.id)
    if not running and not winner:
        return None
    return SeasonChampions(
        period=period.id,
        title=period.title,
        finished=is_finished(context, period),
        most_wins=_crown(context, running, "wins"),
        most_buncos=_crown(context, running, "buncos"),
        most_losses=_crown(context, running, "losses"),
        championship=context.named(winner) if winner else None,
    )


def _crown(context: Context, running: ByPlayer, measure: str) -> Crown | None:
    top = top_of(measured(running, measure))
    return Crown(value=top.value, holders=context.by_name(top.players)) if top.players else None
