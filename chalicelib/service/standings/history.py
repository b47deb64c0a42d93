"""Nights, years and all time. What is missing, or was counted for other merges, is counted on the spot."""

from datetime import date

from chalicelib.club.club import Club
from chalicelib.club.periods import year_of
from chalicelib.club.summaries import (
    AllTime,
    NightDetail,
    PlayedNight,
    Summary,
    combine,
    longest_streaks,
    summarise,
)
from chalicelib.core.versions import etag_of
from chalicelib.service.context import Context
from chalicelib.service.play.live import settlement
from chalicelib.service.standings.counting import by_year, kept_totals, played_between
from chalicelib.store import kinds


def merges_basis(club: Club) -> str:
    return etag_of(sorted(club.merges.items()))


def nights_between(context: Context, first: date, last: date) -> list[PlayedNight]:
    """With their details, oldest first, in two queries."""
    played = played_between(context, first, last)
    if not played:
        return []
    details = context.docs.each(kinds.DETAIL.all(context.generation).between(first, last))
    basis, nights = merges_basis(context.club), []
    for night in played:
        detail = details.get(kinds.dated(night.day, night.evening))
        if detail is None or detail.basis != basis:
            detail = count_detail(context, night.evening, night.day)
        nights.append(night._replace(detail=detail))
    return nights


def all_time(context: Context) -> Summary:
    return combine(all_time_parts(context))


def all_time_parts(context: Context) -> list[Summary]:
    """Two documents, however old the club is."""
    stored = stored_all_time(context) or count_all_time(context)
    return [stored.earlier, year_summary(context, stored.latest_year)]


def before_year(context: Context, year: int) -> Summary:
    stored = stored_all_time(context)
    if stored and year == stored.latest_year:
        return stored.earlier
    if stored and year > stored.latest_year:
        return all_time(context)
    return combine(list(_year_summaries(context, date(year - 1, 12, 31)).values()))


def year_summary(context: Context, year: int) -> Summary:
    stored = context.read(kinds.SUMMARY.all(context.generation).at(str(year)))
    if stored and stored.basis == merges_basis(context.club):
        return stored
    return count_year(context, year)


def stored_all_time(context: Context) -> AllTime | None:
    stored = context.read(kinds.ALL_TIME.of(context.generation))
    if stored and stored.earlier.basis == merges_basis(context.club):
        return stored
    return None


def count_detail(context: Context, evening_id: str, day: date) -> NightDetail:
    ref = kinds.evening(context.generation, evening_id)
    context.docs.fetch(ref, kinds.CARDS.of(context.generation, evening_id))
    evening, detail = context.read(ref), NightDetail(basis=merges_basis(context.club))
    if evening is None or evening.deleted_at or evening.date != day or not evening.in_standings:
        return detail
    night = context.night(evening_id)
    prizes: dict[str, list[str]] = {}
    if evening.closed:
        settled = settlement(context, evening_id)
        for award in settled.awards:
            if not award.with_place_above:
                for winner in award.payouts:
                    prizes.setdefault(winner, []).append(settled.title(award.prize))
    return detail.with_pairs(night).but(
        host=context.merges.person_if_any(evening.host),
        prizes=prizes,
        streaks=longest_streaks(night, context.cards(evening_id)),
    )


def count_year(context: Context, year: int) -> Summary:
    period = year_of(date(year, 1, 1))
    summary = summarise(nights_between(context, period.start, period.end))
    if kept := by_year(kept_totals(context)).get(year):
        players = kept.totals(context.merges)
        summary = combine([Summary(evenings=kept.evenings, from_totals=[year], players=players), summary])
    return summary.but(basis=merges_basis(context.club))


def count_all_time(context: Context) -> AllTime:
    years = _year_summaries(context, date.max)
    latest = max(years, default=context.club.created_at.year)
    earlier = combine([summary for year, summary in years.items() if year < latest])
    return AllTime(latest_year=latest, earlier=earlier.but(basis=merges_basis(context.club)))


def _year_summaries(context: Context, last: date) -> dict[int, Summary]:
    """Of the years that have anything, oldest first."""
    names = context.docs.names(kinds.TALLY.all(context.generation).between(date.min, last))
    names += context.docs.names(kinds.YEAR_TOTALS.all(context.generation).between("", last.year))
    years = sorted({int(name[:4]) for name in names})
    context.docs.fetch(*(kinds.SUMMARY.all(context.generation).at(str(year)) for year in years))
    summaries = {year: year_summary(context, year) for year in years}
    return {year: summary for year, summary in summaries.items() if summary.players}
