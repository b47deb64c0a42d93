"""A period's totals, from the tallies of its evenings."""

from datetime import date

from chalicelib.club.club import Club
from chalicelib.club.periods import Period
from chalicelib.club.tallies import PeriodTotals, Tally, add_up
from chalicelib.core.versions import etag_of
from chalicelib.service.context import Context
from chalicelib.store import kinds


def basis(club: Club, period: Period) -> str:
    return etag_of((club.epoch, period.start, period.end, sorted(club.merges.items())))


def tallies_between(context: Context, first: date, last: date) -> list[Tally]:
    found = context.docs.each(kinds.TALLY.all(context.life).between(first, last)).values()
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
