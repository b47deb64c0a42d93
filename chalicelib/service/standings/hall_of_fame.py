"""The hall of fame: champions by season, all-time totals and club records."""

from datetime import date

from pydantic import Field

from chalicelib.club.index import Calendar
from chalicelib.club.periods import Period, month_of, named, year_of
from chalicelib.club.ranking import PlayerLine, player_lines
from chalicelib.core.model import Model
from chalicelib.core.names import alphabetical
from chalicelib.service.context import Context
from chalicelib.service.evenings.final_places import champion
from chalicelib.service.responses import Named
from chalicelib.service.standings.finish import is_finished
from chalicelib.service.standings.history import all_time
from chalicelib.service.standings.records import ClubRecord, club_records
from chalicelib.service.standings.standings import period_totals, unranked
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
    context.docs.fetch(kinds.CALENDAR.of(context.life), kinds.ALL_TIME.of(context.life))
    periods = seasons_played(context)[:latest]
    standings, finals = kinds.STANDINGS.all(context.life), kinds.CHAMPIONSHIPS.all(context.life)
    context.docs.fetch(*(span.at(period.id) for period in periods for span in (standings, finals)))
    summary, roster = all_time(context), context.roster
    members = {player: totals for player, totals in summary.players.items() if not roster.is_guest(player)}
    left_out = unranked(context, "season", summary.players)
    seasons = [_champions(context, period, left_out) for period in periods]
    return HallOfFame(
        seasons=[season for season in seasons if season],
        records=club_records(context, summary),
        evenings=summary.evenings,
        players=player_lines(members, context.shown),
        from_totals=summary.from_totals,
    )


def seasons_played(context: Context) -> list[Period]:
    """Newest first. A year stands in for a season where it has play, by month, that none covers."""
    calendar = context.read(kinds.CALENDAR.of(context.life)) or Calendar()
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


def _champions(context: Context, period: Period, left_out: set[str]) -> SeasonChampions | None:
    totals = period_totals(context, period).players
    running = {player: each for player, each in totals.items() if player not in left_out}
    winner = champion(context, period.id)
    if not running and not winner:
        return None
    return SeasonChampions(
        period=period.id,
        title=period.title,
        finished=is_finished(context, period),
        most_wins=_crown(context, {player: each.wins for player, each in running.items()}),
        most_buncos=_crown(context, {player: each.buncos for player, each in running.items()}),
        most_losses=_crown(context, {player: each.losses for player, each in running.items()}),
        championship=context.named(winner) if winner else None,
    )


def _crown(context: Context, values: dict[str, int]) -> Crown | None:
    best = max(values.values(), default=0)
    if not best:
        return None
    holders = [context.named(p) for p, value in values.items() if value == best]
    if len(holders) > 1:
        holders.sort(key=lambda holder: alphabetical(holder.name))
    return Crown(value=best, holders=holders)
