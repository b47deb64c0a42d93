"""Bring derived documents in line with the facts. Always a recount, never a delta."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import TypeVar

from chalicelib.club.club import Club
from chalicelib.club.periods import Period, find_period, named, periods_holding
from chalicelib.club.tallies import Calendar, PeriodTotals, Tally, add_up, count_cards, count_results
from chalicelib.core.errors import NotFound
from chalicelib.core.model import Model
from chalicelib.core.versions import etag_of
from chalicelib.service.context import Context
from chalicelib.store import layout
from chalicelib.store.layout import Change, Ref
from chalicelib.store.protocol import Outdated

T = TypeVar("T", bound=Model)


def recompute(context: Context, changes: Iterable[Change]) -> list[str]:
    """Safe to run twice, late, out of order, and beside other runs. Gives the periods that it counted."""
    changes = set(changes)
    days = {day for e in sorted({c.evening for c in changes if c.evening}) for day in _retally(context, e)}
    # Only now: a season made while the tallies were being put may have been counted without them.
    club = _club(context.afresh())
    if club is None:
        return []
    periods = []
    if any(change.evening is None for change in changes):
        days |= {
            date.fromisoformat(name[:10]) for name in context.docs.names(layout.tallies(context.club_id))
        }
        periods = [named(*season) for season in club.seasons.items()]
    counted = list(dict.fromkeys(period.id for period in periods + periods_holding(days, club.seasons)))
    for period_id in counted:
        _restand(context, period_id)
    if not all(change.scores_only for change in changes):
        _derive(context, layout.calendar(context.club_id), _calendar)
    return counted


def rebuild(context: Context) -> int:
    """Remake everything derived for one club; the answer is how many evenings it has."""
    evenings = context.afresh().evenings()
    wanted = {
        f"{day}#{i}" for i, evening in evenings.items() for day in (evening.date, *evening.former_dates)
    }
    strays = [
        name.split("#") for name in context.docs.names(layout.tallies(context.club_id)) if name not in wanted
    ]
    for day, evening_id in strays:
        _put_tally(context, evening_id, date.fromisoformat(day))
    counted = recompute(context, [Change(context.club_id, evening_id) for evening_id in (None, *evenings)])
    for period_id in sorted(set(context.docs.names(layout.standings(context.club_id))).difference(counted)):
        _restand(context, period_id)
    return len(evenings)


def basis(club: Club, period: Period) -> str:
    return etag_of((club.epoch, period.start, period.end, sorted(club.merges.items())))


def tallies_between(context: Context, first: date, last: date) -> list[Tally]:
    found = context.docs.each(layout.tallies(context.club_id, first, last)).values()
    epoch = context.club.epoch
    return [tally for tally in found if tally.epoch == epoch and (tally.rounds or tally.cards)]


def count_period(context: Context, period: Period) -> PeriodTotals:
    tallies, aliases = tallies_between(context, period.start, period.end), context.club.aliases()
    return PeriodTotals(
        basis=basis(context.club, period),
        updated_at=context.stamp().at,
        evenings=len(tallies),
        players=add_up(tally.totals(aliases) for tally in tallies),
    )


def _derive(context: Context, ref: Ref[T], build: Callable[[Context], T | None]) -> None:
    """Revision first, then every source afresh, then a put even if nothing changed.

    The put is what stops a slower run, which read older sources, from landing later.
    Whoever wins a second conflict read its sources after this run's trigger, so twice is enough.
    """
    for _ in range(2):
        fresh = context.afresh()
        revision = fresh.docs.revision(ref)
        document = build(fresh)
        try:
            if document is not None:
                fresh.docs.put(ref, document, revision)
        except Outdated:
            continue
        return


def _club(context: Context) -> Club | None:
    club = context.docs.read(layout.club(context.club_id))
    return club if club and club.state != "deleting" else None


def _retally(context: Context, evening_id: str) -> list[date]:
    evening = context.docs.afresh().read(layout.evenings(context.club_id).at(evening_id))
    days = [evening.date, *evening.former_dates] if evening else []
    for day in days:
        _put_tally(context, evening_id, day)
    return days


def _put_tally(context: Context, evening_id: str, day: date) -> None:
    def count(fresh: Context) -> Tally | None:
        ref = layout.evenings(context.club_id).at(evening_id)
        fresh.docs.fetch(layout.club(context.club_id), ref, layout.cards(context.club_id, evening_id))
        club, evening = _club(fresh), fresh.docs.read(ref)
        if club is None:
            return None
        tally = Tally(epoch=club.epoch, evening=evening_id, day=day)
        if evening is None or evening.date != day or not evening.in_standings:
            return tally
        results = (
            result for played in fresh.rounds(evening_id).values() for result in played.results().values()
        )
        return tally.but(rounds=count_results(results), cards=count_cards(fresh.cards(evening_id).current()))

    _derive(context, layout.tally(context.club_id, day, evening_id), count)


def _restand(context: Context, period_id: str) -> None:
    def count(fresh: Context) -> PeriodTotals | None:
        club = _club(fresh)
        try:
            return count_period(fresh, find_period(period_id, club.seasons)) if club else None
        except NotFound:  # a season that has been deleted
            return None

    _derive(context, layout.standings(context.club_id).at(period_id), count)


def _calendar(context: Context) -> Calendar | None:
    days = {evening.date.replace(day=1) for evening in context.evenings().values() if evening.in_standings}
    return Calendar(months=sorted(days)) if _club(context) else None
