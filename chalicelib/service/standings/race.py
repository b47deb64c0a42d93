"""The season so far, as of a month: who has moved, how each race has run, and who topped each night."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date

from pydantic import Field

from chalicelib.club.index import Calendar, Listed
from chalicelib.club.periods import Period, seasons_around
from chalicelib.club.ranking import (
    MEASURES,
    BoardPlace,
    Measure,
    Stage,
    Top,
    by_date,
    last_of_each_date,
    measured,
    ranks,
    stages,
    top_of,
)
from chalicelib.club.summaries import PlayedNight
from chalicelib.club.tallies import ByPlayer, YearTotals, add_up
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.service.responses import Named
from chalicelib.service.standings.counting import Kept, by_year, kept_within, played_between
from chalicelib.service.standings.standings import Standings, period_totals, ranked
from chalicelib.store import kinds


@dataclass(frozen=True)
class SoFar:
    period: Period
    season: Period
    nights: list[PlayedNight]  # the season's
    own_nights: list[PlayedNight]  # the period's: a season may begin or end within a month
    years: dict[int, YearTotals]
    carried: ByPlayer  # what those years add up to
    _races: dict[object, list[Stage]] = field(default_factory=dict)  # the chart and the story share them

    def start(self, measure: Measure, board: list[BoardPlace]) -> dict[str, int]:
        """What everyone on the season's board for that measure had before its first evening."""
        carried = measured(self.carried, measure)
        return {place.id: carried.get(place.id, 0) for place in board}

    def race(self, measure: Measure, board: list[BoardPlace]) -> list[Stage]:
        key = measure, *(place.id for place in board)
        if key not in self._races:
            self._races[key] = stages(self.nights, measure, self.start(measure, board))
        return self._races[key]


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
    if calendar is None or calendar.years or calendar.seasons:  # few clubs have any
        years = by_year(each for each in kept_within(context, season) if _is_so_far(each, nights, period.end))
    return SoFar(
        period=period,
        season=season,
        nights=nights,
        own_nights=[night for night in played if period.holds(night.day)],
        years=years,
        carried=add_up(kept.totals(context.merges) for kept in years.values()),
    )


def _is_so_far(kept: Kept, nights: list[PlayedNight], until: date) -> bool:
    """Totals come before any evenings of their own time, and otherwise at its end."""
    first, last = kept.days
    return last <= until or any(first <= night.day <= last for night in nights)


MOST_NAMED = 12  # of a tie, or an answer would grow with players times nights
RUNNERS, FRONT_RANKS = 6, 3
KEPT_FOR_THE_FRONT = 4


class Runner(Named):
    wins: list[int] = Field(description="Her running total after each evening.")


class PlayedEvening(Model):
    id: str
    date: date


class Contender(Named):
    rank: int
    tied: bool
    totals: list[int] = Field(description="Her running total after each evening.")


class Leading(Model):
    value: int
    players: list[Named] = Field(description="Who shares it, up to twelve. Empty while nobody has any.")
    sharing: int = Field(description="How many do.")

    @classmethod
    def of(cls, top: Top, named: Callable[[list[str]], list[Named]]) -> "Leading":
        return cls(value=top.value, players=named(top.players[:MOST_NAMED]), sharing=len(top.players))


class TitleRace(Model):
    measure: Measure
    leads: list[Leading] = Field(description="After each evening. Of one date's, show only the last.")
    contenders: list[Contender] = Field(description="Up to six: the first three places and past leaders.")
    also_level: list[BoardPlace] = Field(description="Those left out who are level with a contender.")


class Race(Model):
    standings: Standings
    until: date
    movement: dict[str, int | None] = Field(
        description="Places gained on the wins board during the month; null for a new entry."
    )
    evenings: list[PlayedEvening] = Field(description="Oldest first. Those of one date are in order of id.")
    leaders: list[Runner] = Field(description="The first six by wins, or up to twelve who share first place.")
    titles: list[TitleRace] = []

    def steps(self) -> list[int]:
        return last_of_each_date(evening.date for evening in self.evenings)


def read_race(context: Context, period_id: str) -> Race:
    return race_of(context, season_so_far(context, context.period(period_id)))


def race_of(context: Context, so_far: SoFar) -> Race:
    totals = add_up([so_far.carried, *(night.totals for night in so_far.nights)])
    evenings = len(so_far.nights) + sum(kept.evenings for kept in so_far.years.values())
    updated_at = period_totals(context, so_far.period).updated_at
    standings = ranked(context, so_far.season, totals, evenings, updated_at)
    places = standings.boards.most_wins
    wins = so_far.race("wins", places)
    front = [place for position, place in enumerate(places) if position < RUNNERS or place.rank == 1][
        :MOST_NAMED
    ]
    return Race(
        standings=standings.but(from_totals=list(so_far.years)),
        until=min(so_far.period.end, so_far.season.end),
        movement=_movement(so_far, places, wins),
        evenings=[PlayedEvening(id=night.evening, date=night.day) for night in so_far.nights],
        leaders=[Runner(id=p.id, name=p.name, wins=_running(p, wins)) for p in front],
        titles=[_title_race(so_far, measure, standings.boards.of(measure)) for measure in MEASURES],
    )


def _movement(so_far: SoFar, places: list[BoardPlace], wins: list[Stage]) -> dict[str, int | None]:
    before = [stage.totals for stage in wins if stage.day < so_far.period.start]
    was = ranks(before[-1] if before else so_far.start("wins", places))
    if not was:
        return {}
    return {p.id: was[p.id] - p.rank if p.id in was else None for p in places}


def _title_race(so_far: SoFar, measure: Measure, board: list[BoardPlace]) -> TitleRace:
    race = so_far.race(measure, board)
    leaders = {player for stage in race for player in stage.top.players}
    named = {place.id: Named(id=place.id, name=place.name) for place in board if place.id in leaders}
    drawn = _contenders(race, board)
    drawn_ranks, drawn_ids = {place.rank for place in drawn}, {place.id for place in drawn}
    leads = [Leading.of(stage.top, lambda players: [named[p] for p in players]) for stage in race]
    contenders = [
        Contender(id=p.id, name=p.name, rank=p.rank, tied=p.tied, totals=_running(p, race)) for p in drawn
    ]
    also_level = [place for place in board if place.rank in drawn_ranks and place.id not in drawn_ids]
    return TitleRace(measure=measure, leads=leads, contenders=contenders, also_level=also_level)


def _contenders(race: list[Stage], board: list[BoardPlace]) -> list[BoardPlace]:
    """A crowd at the front leaves room for the latest leaders, or a change of lead could not be seen."""
    front = [place.id for place in board if place.rank <= FRONT_RANKS]
    led_alone = [stage.top.players[0] for stage in reversed(by_date(race)) if len(stage.top.players) == 1]
    chosen = list(dict.fromkeys(front[:KEPT_FOR_THE_FRONT] + led_alone + front))[:RUNNERS]
    return [place for place in board if place.id in chosen]


def _running(place: BoardPlace, race: list[Stage]) -> list[int]:
    return [stage.totals[place.id] for stage in race]


class PastEvening(Model):
    id: str
    date: date
    hostess: Named | None = Field(description="For members and organisers only.")
    most_wins: Leading
    most_buncos: Leading
    most_losses: Leading


def past_evenings(
    context: Context, nights: Sequence[PlayedNight], listed: Sequence[Listed]
) -> list[PastEvening]:
    hosts = {}
    if context.caller.sees_private:
        hosts = {each.id: context.named(each.host) for each in listed if each.host}

    def past(night: PlayedNight) -> PastEvening:
        running = context.roster.as_of(night.day).ranked(night.totals)
        wins, buncos, losses = (
            Leading.of(top_of(measured(running, each)), context.by_name) for each in MEASURES
        )
        return PastEvening(
            id=night.evening,
            date=night.day,
            hostess=hosts.get(night.evening),
            most_wins=wins,
            most_buncos=buncos,
            most_losses=losses,
        )

    return list(map(past, nights))


def outcomes_of(context: Context, listed: Sequence[Listed]) -> dict[str, PastEvening]:
    """By id, for those that count in the standings and have results."""
    if not listed:
        return {}
    days = [each.date for each in listed]
    nights = played_between(context, min(days), max(days))
    return {each.id: each for each in past_evenings(context, nights, listed)}
