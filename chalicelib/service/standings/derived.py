"""The recipe of each derived document: where it is kept, and how it is counted."""

from collections.abc import Collection
from datetime import date

from chalicelib.club.index import Calendar, IndexEntry, listed
from chalicelib.club.periods import find_period, month_of
from chalicelib.club.summaries import AllTime, NightDetail, Summary
from chalicelib.club.tallies import PeriodTotals, Tally, count_cards, count_results
from chalicelib.core.errors import NotFound
from chalicelib.service.context import Context
from chalicelib.service.standings import history
from chalicelib.service.standings.counting import count_period, kept_totals
from chalicelib.service.standings.putting import Recipe
from chalicelib.store import kinds
from chalicelib.store.addresses import Generation


def tally(generation: Generation, evening_id: str, day: date) -> Recipe[Tally]:
    def count(fresh: Context) -> Tally:
        ref = kinds.evening(fresh.generation, evening_id)
        fresh.docs.fetch(ref, kinds.CARDS.of(fresh.generation, evening_id))
        evening = fresh.read(ref)
        empty = Tally(evening=evening_id, day=day)
        if evening is None or evening.deleted_at or evening.date != day or not evening.in_standings:
            return empty
        rounds = count_results(fresh.night(evening_id).as_recorded())
        cards = count_cards(fresh.cards(evening_id).current())
        # A result that was acknowledged counts, even if it raced with a cancellation.
        return empty.but(in_standings=evening.is_held or bool(rounds or cards), rounds=rounds, cards=cards)

    return Recipe(kinds.TALLY.all(generation).at(kinds.dated(day, evening_id)), count)


def standings(generation: Generation, period_id: str) -> Recipe[PeriodTotals]:
    def count(fresh: Context) -> PeriodTotals | None:
        try:
            return count_period(fresh, find_period(period_id, fresh.club.seasons))
        except NotFound:  # a season that has been deleted
            return None

    return Recipe(kinds.STANDINGS.all(generation).at(period_id), count)


def detail(generation: Generation, evening_id: str, day: date) -> Recipe[NightDetail]:
    ref = kinds.DETAIL.all(generation).at(kinds.dated(day, evening_id))
    return Recipe(ref, lambda fresh: history.count_detail(fresh, evening_id, day))


def summary(generation: Generation, year: int) -> Recipe[Summary]:
    ref = kinds.SUMMARY.all(generation).at(str(year))
    return Recipe(ref, lambda fresh: history.count_year(fresh, year))


def all_time(generation: Generation, changed_years: Collection[int], whole: bool) -> Recipe[AllTime]:
    def stands(fresh: Context, latest: int) -> bool:
        others = (year for year in changed_years if year != latest)
        return all(year > latest and not history.year_summary(fresh, year).players for year in others)

    def count(fresh: Context) -> AllTime:
        stored = None if whole else history.stored_all_time(fresh)
        # It is put even so: a slower run may be about to fold an older count of the latest year into it.
        if stored and stands(fresh, stored.latest_year):
            return stored
        return history.count_all_time(fresh)

    return Recipe(kinds.ALL_TIME.of(generation), count)


def index_entry(
    generation: Generation, evening_id: str, day: date, counted: int | None
) -> Recipe[IndexEntry]:
    def enter(fresh: Context) -> IndexEntry:
        evening = fresh.read(kinds.evening(fresh.generation, evening_id))
        if evening is None or evening.deleted_at or evening.date != day:
            return IndexEntry()
        return IndexEntry(evening=listed(evening_id, evening), counted=counted)

    return Recipe(kinds.INDEX.all(generation).at(kinds.dated(day, evening_id)), enter)


def calendar(generation: Generation, counted: int) -> Recipe[Calendar]:
    def list_months(fresh: Context) -> Calendar:
        months = sorted(_months_in_use(fresh, date.min, date.max))
        return _with_kept_totals(fresh, Calendar(months=months, counted=counted))

    return Recipe(kinds.CALENDAR.of(generation), list_months)


def calendar_months(generation: Generation, days: Collection[date]) -> Recipe[Calendar]:
    def look_again(fresh: Context) -> Calendar:
        stored = fresh.read(ref) or Calendar()
        months = set(stored.months)
        for month in set(map(month_of, days)):
            months.discard(month.start)
            months |= _months_in_use(fresh, month.start, month.end)
        return stored.but(months=sorted(months))

    ref = kinds.CALENDAR.of(generation)
    return Recipe(ref, look_again)


def calendar_years(generation: Generation) -> Recipe[Calendar]:
    def look_again(fresh: Context) -> Calendar:
        return _with_kept_totals(fresh, fresh.read(ref) or Calendar())

    ref = kinds.CALENDAR.of(generation)
    return Recipe(ref, look_again)


def _months_in_use(context: Context, first: date, last: date) -> set[date]:
    tallies = context.docs.each(kinds.TALLY.all(context.generation).between(first, last)).values()
    return {each.day.replace(day=1) for each in tallies if each.in_standings}


def _with_kept_totals(context: Context, calendar: Calendar) -> Calendar:
    kept = kept_totals(context)
    years = [each.year for each in kept if not each.totals.days]
    return calendar.but(years=years, seasons=[each.period for each in kept if each.totals.days])
