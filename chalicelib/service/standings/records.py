"""Club records, and those that a night has broken. Guests neither hold one nor stand in the way of one."""

from datetime import date

from pydantic import Field

from chalicelib.club.night import Night
from chalicelib.club.ranking import top_of
from chalicelib.club.summaries import (
    SHORTEST_STREAK,
    Best,
    BestOf,
    Figures,
    Summary,
    figures,
    longest_streaks,
)
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.service.responses import Named
from chalicelib.service.standings.history import all_time, before_year, nights_between

TITLES: dict[BestOf, str] = {
    "wins": "Most wins in a night",
    "buncos": "Most buncos in a night",
    "streak": "Most wins in a row",
    "losses": "Most losses in a night",
}
LEAST: dict[BestOf, int] = {"streak": SHORTEST_STREAK}


class Holder(Named):
    evening: str = Field(description="The first on which she did it.")
    date: date
    times: int


class ClubRecord(Model):
    id: BestOf
    title: str
    value: int
    holders: list[Holder] = Field(description="Everyone who shares it, earliest first.")


class NewRecord(Model):
    id: BestOf
    title: str
    value: int
    previous: int
    holders: list[Named]


def club_records(context: Context, summary: Summary) -> list[ClubRecord]:
    records = []
    for measure, title in TITLES.items():
        bests = _members_bests(context, summary, measure)
        top = top_of({player: best.value for player, best in bests.items()})
        holders = []
        for her in context.by_name(top.players):
            best = bests[her.id]
            holders.append(Holder(**dict(her), evening=best.evening, date=best.day, times=best.times))
        holders.sort(key=lambda holder: holder.date)
        if holders:
            records.append(ClubRecord(id=measure, title=title, value=top.value, holders=holders))
    return records


def new_records(context: Context, evening_id: str, night: Night) -> list[NewRecord]:
    """What beat every other night up to its date. It stays on that sheet when it is beaten in turn."""
    totals, day = night.totals(context.cards(evening_id)), night.evening.date
    if not totals or not night.evening.in_standings:
        return []
    tonights = figures(totals, longest_streaks(night, context.cards(evening_id)))
    ever = all_time(context)
    if all(_was_matched(context, ever, measure, tonights, evening_id, day) for measure in TITLES):
        return []  # as on most nights, and without reading the year's others
    others = [n for n in nights_between(context, date(day.year, 1, 1), day) if n.evening != evening_id]
    earlier_years = before_year(context, day.year)
    if not earlier_years.nights and all(other.day == day for other in others):
        return []
    ranked = context.roster.ranked
    this_year = [figures(ranked(other.totals), ranked(other.detail.streaks)) for other in others]
    records = []
    for measure, title in TITLES.items():
        bests = [best.value for best in _members_bests(context, earlier_years, measure).values()]
        previous = max([0, *bests, *(max(each[measure].values(), default=0) for each in this_year)])
        top = top_of(ranked(tonights[measure]))
        if top.value > previous >= LEAST.get(measure, 1):
            holders = context.by_name(top.players)
            records.append(
                NewRecord(id=measure, title=title, value=top.value, previous=previous, holders=holders)
            )
    return records


def _was_matched(
    context: Context, ever: Summary, measure: BestOf, tonights: Figures, evening_id: str, day: date
) -> bool:
    top = max(tonights[measure].values(), default=0)
    return not top or any(
        best.value >= top and best.day <= day and best.evening != evening_id
        for best in _members_bests(context, ever, measure).values()
    )


def _members_bests(context: Context, summary: Summary, measure: BestOf) -> dict[str, Best]:
    bests = context.roster.ranked(summary.bests.get(measure, {}))
    return {player: best for player, best in bests.items() if best.value >= LEAST.get(measure, 1)}
