"""What a period's page leads with: its story, its evenings and the next night."""

from dataclasses import dataclass, field
from datetime import date

from pydantic import Field

from chalicelib.club.index import NIGHT_LINGERS, Listed
from chalicelib.club.periods import Period
from chalicelib.club.ranking import by_date
from chalicelib.club.story import Teller
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import LOOKED_AHEAD, evenings_onward, read_calendar
from chalicelib.service.finals.seeding import champion
from chalicelib.service.standings.race import PastEvening, Race, SoFar, past_evenings, race_of, season_so_far
from chalicelib.service.standings.standings import Standings, is_finished, read_standings

SENTENCES = 4


class NextNight(Model):
    date: date
    id: str | None = Field(None, description="Like the time and hostess, for members and organisers only.")
    time: str | None = None
    hostess: str | None = Field(None, description="Her name.")


class Story(Model):
    period: str
    is_over: bool = Field(description="Its last day has passed, or that day's evenings are closed.")
    sentences: list[str] = Field(description="The headline comes first.")
    evenings: list[PastEvening]
    next_night: NextNight | None = Field(description="Left out once two later months have been played.")


@dataclass
class Diary:
    played: list[Listed] = field(default_factory=list)  # in the period
    lately: list[Listed] = field(default_factory=list)  # yesterday and today
    following: Listed | None = None


def read_story(context: Context, period_id: str) -> Story:
    so_far = season_so_far(context, context.period(period_id))
    return story_of(context, so_far, read_standings(context, period_id), race_of(context, so_far))


def story_of(context: Context, so_far: SoFar, standings: Standings, race: Race) -> Story:
    diary = _diary(context, so_far)
    period, season = so_far.period, so_far.season
    is_over = is_finished(context, period, diary.lately)
    # "The last night" must be the page's as well as the season's.
    ends_together = season.end <= period.end and all(night.day <= season.end for night in so_far.own_nights)
    is_decided = ends_together and is_finished(context, season, diary.lately)
    return Story(
        period=so_far.period.id,
        is_over=is_over,
        sentences=_sentences(context, so_far, standings, race, is_over, is_decided),
        evenings=past_evenings(context, so_far.own_nights, diary.played),
        next_night=_next_night(context, diary.following) if diary.following else None,
    )


def _sentences(
    context: Context, so_far: SoFar, standings: Standings, race: Race, is_over: bool, is_decided: bool
) -> list[str]:
    teller = Teller(context.shown.name)
    period, season, boards = so_far.period, so_far.season, race.standings.boards
    the_season = f"the {season.kind}"
    wins = by_date(so_far.race("wins", boards.most_wins))
    buncos = by_date(so_far.race("buncos", boards.most_buncos))
    own_wins = {place.id: int(place.value) for place in standings.boards.most_wins}
    told = [teller.standing(own_wins, is_over)]
    if period.kind != "month" and (winner := champion(context, period.id)):
        told.insert(0, f"{context.shown.name(winner)} wins the championship at the final table.")
    if any(season.holds(night.day) for night in so_far.own_nights):
        turn = teller.turn(wins, "wins", the_season, period.start, is_decided)
        told.append(turn or teller.unbroken_lead(wins, the_season))
        told.append(teller.turn(buncos, "buncos", the_season, period.start, is_decided))
    told.append(teller.best_night(so_far.own_nights, {place.id for place in standings.boards.most_buncos}))
    if period.kind == "month":
        told.append(teller.climb(race.movement, the_season))
    return list(filter(None, told))[:SENTENCES]


def _diary(context: Context, so_far: SoFar) -> Diary:
    """From one read of the index."""
    period, today = so_far.period, context.today()
    yesterday, wants_next = today - NIGHT_LINGERS, _is_recent(context, period)
    played = {night.evening for night in so_far.own_nights}
    diary = Diary()
    for evening in evenings_onward(context, min(period.start, yesterday), len(played) + LOOKED_AHEAD):
        if evening.date > today and diary.following:
            break
        if evening.date > period.end and not wants_next:
            break
        if yesterday <= evening.date <= today:
            diary.lately.append(evening)
        if evening.id in played:
            diary.played.append(evening)
        elif wants_next and evening.is_to_come(today) and not diary.following:
            diary.following = evening
    return diary


def _is_recent(context: Context, period: Period) -> bool:
    """From an old page, the way to the next night would lead through all the years between."""
    calendar = read_calendar(context)
    today = context.today()
    return sum(period.end < month <= today for month in calendar.months) < 2


def _next_night(context: Context, night: Listed) -> NextNight:
    if not context.caller.sees_private:
        return NextNight(date=night.date)
    hostess = context.shown.name(night.host) if night.host else None
    return NextNight(date=night.date, id=night.id, time=night.time, hostess=hostess)
