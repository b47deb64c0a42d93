"""Put one derived document, so that a slower run can never leave an older one behind."""

from collections.abc import Callable, Collection
from datetime import date
from typing import TypeVar

from chalicelib.club.club import Club
from chalicelib.club.index import Calendar, IndexEntry, listed
from chalicelib.club.periods import find_period, month_of
from chalicelib.club.summaries import AllTime
from chalicelib.club.tallies import PeriodTotals, Tally, count_cards, count_results
from chalicelib.core.errors import NotFound
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.service.standings import history
from chalicelib.service.standings.counting import count_period, kept_years
from chalicelib.store import kinds, lives
from chalicelib.store.addresses import Ref
from chalicelib.store.protocol import Outdated

T = TypeVar("T", bound=Model)


def living_club(context: Context) -> Club | None:
    club = context.read(kinds.club(context.club_id))
    return club if lives.is_living(club, context.life) else None


def put_tally(context: Context, evening_id: str, day: date) -> None:
    def count(fresh: Context) -> Tally:
        ref = kinds.evening(fresh.life, evening_id)
        fresh.docs.fetch(ref, kinds.CARDS.of(fresh.life, evening_id))
        evening = fresh.read(ref)
        tally = Tally(epoch=fresh.club.epoch, evening=evening_id, day=day)
        if evening is None or evening.deleted_at or evening.date != day or not evening.in_standings:
            return tally
        rounds = count_results(fresh.night(evening_id).as_recorded())
        cards = count_cards(fresh.cards(evening_id).current())
        # A result that was acknowledged counts, even if it raced with a cancellation.
        return tally.but(in_standings=evening.is_held or bool(rounds or cards), rounds=rounds, cards=cards)

    _derive(context, kinds.TALLY.all(context.life).at(kinds.dated(day, evening_id)), count)


def put_standings(context: Context, period_id: str) -> None:
    def count(fresh: Context) -> PeriodTotals | None:
        try:
            return count_period(fresh, find_period(period_id, fresh.club.seasons))
        except NotFound:  # a season that has been deleted
            return None

    _derive(context, kinds.STANDINGS.all(context.life).at(period_id), count)


def put_detail(context: Context, evening_id: str, day: date) -> None:
    ref = kinds.DETAIL.all(context.life).at(kinds.dated(day, evening_id))
    _derive(context, ref, lambda fresh: history.count_detail(fresh, evening_id, day))


def put_summary(context: Context, year: int) -> None:
    ref = kinds.SUMMARY.all(context.life).at(str(year))
    _derive(context, ref, lambda fresh: history.count_year(fresh, year))


def put_all_time(context: Context, changed_years: Collection[int], whole: bool) -> None:
    def stands(fresh: Context, latest: int) -> bool:
        others = (year for year in changed_years if year != latest)
        return all(year > latest and not history.year_summary(fresh, year).players for year in others)

    def count(fresh: Context) -> AllTime:
        stored = None if whole else history.stored_all_time(fresh)
        # It is put even so: a slower run may be about to fold an older count of the latest year into it.
        if stored and stands(fresh, stored.latest_year):
            return stored
        return history.count_all_time(fresh)

    _derive_until_stored(context, kinds.ALL_TIME.of(context.life), count)


def put_index_entry(context: Context, evening_id: str, day: date, counted: int | None) -> None:
    def enter(fresh: Context) -> IndexEntry:
        evening = fresh.read(kinds.evening(fresh.life, evening_id))
        if evening is None or evening.deleted_at or evening.date != day:
            return IndexEntry()
        return IndexEntry(evening=listed(evening_id, evening), counted=counted)

    _derive(context, kinds.INDEX.all(context.life).at(kinds.dated(day, evening_id)), enter)


def put_calendar(context: Context, counted: int) -> None:
    def list_months(fresh: Context) -> Calendar:
        months = sorted(_months_in_use(fresh, date.min, date.max))
        return Calendar(months=months, years=list(kept_years(fresh)), counted=counted)

    _derive_until_stored(context, kinds.CALENDAR.of(context.life), list_months)


def mend_calendar(context: Context, days: Collection[date]) -> None:
    def look_again(fresh: Context) -> Calendar:
        calendar = fresh.read(ref) or Calendar()
        months = set(calendar.months)
        for month in set(map(month_of, days)):
            months.discard(month.start)
            months |= _months_in_use(fresh, month.start, month.end)
        return calendar.but(months=sorted(months))

    ref = kinds.CALENDAR.of(context.life)
    _derive_until_stored(context, ref, look_again)


def mend_calendar_years(context: Context) -> None:
    def look_again(fresh: Context) -> Calendar:
        return (fresh.read(ref) or Calendar()).but(years=list(kept_years(fresh)))

    ref = kinds.CALENDAR.of(context.life)
    _derive_until_stored(context, ref, look_again)


def _months_in_use(context: Context, first: date, last: date) -> set[date]:
    tallies = context.docs.each(kinds.TALLY.all(context.life).between(first, last)).values()
    return {tally.day.replace(day=1) for tally in tallies if tally.in_standings}


def _derive(context: Context, ref: Ref[T], build: Callable[[Context], T | None]) -> None:
    # Whoever wins a second conflict read its sources after this run's trigger, so twice is enough.
    if not _attempt(context, ref, build):
        _attempt(context, ref, build)


def _derive_until_stored(context: Context, ref: Ref[T], build: Callable[[Context], T | None]) -> None:
    # For a document that is mended in parts: whoever won may have been looking at another part.
    while not _attempt(context, ref, build):
        pass


def _attempt(context: Context, ref: Ref[T], build: Callable[[Context], T | None]) -> bool:
    """Revision first, then every source afresh, then a put even if nothing changed.

    The put is what stops a slower run, which read older sources, from landing later.
    """
    fresh = context.afresh()
    revision = fresh.docs.revision(ref)
    document = build(fresh) if living_club(fresh) else None
    try:
        if document is not None:
            fresh.docs.put(ref, document, revision)
            lives.club_after_put(fresh.docs, fresh.life, ref)
    except Outdated:
        return False
    return True
