"""Bring derived documents in line with the facts. Always a recount, never a delta."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import partial

from chalicelib.club.evening import Evening
from chalicelib.club.periods import Period, named, periods_holding, stretches, year_of
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import read_calendar
from chalicelib.service.standings import derived
from chalicelib.service.standings.history import merges_basis
from chalicelib.service.standings.putting import Batch, Recipe, current_club, put, put_until_stored
from chalicelib.store import kinds
from chalicelib.store.addresses import (
    Change,
    ClubChanged,
    EveningChanged,
    RoundAdded,
    ScoresChanged,
    YearChanged,
)

Dated = tuple[date, str]  # an evening's id under one of its dates


@dataclass
class Work:
    """What a batch of changes calls for. Editions are noted here, before anything is counted for them."""

    tallies: set[str] = field(default_factory=set)
    index: dict[str, Evening] = field(default_factory=dict)
    years: set[int] = field(default_factory=set)
    moved: bool = False
    club_edition: int | None = None  # given, every period is counted again


def _scores_changed(_: Context, change: Change, work: Work) -> None:
    work.tallies.add(change.evening)


def _round_added(context: Context, change: Change, work: Work) -> None:
    """Whatever is written to it later, a first result or the undo of one, is a change of its own."""
    assert isinstance(change, RoundAdded)
    if change.evening not in work.tallies and context.round(change.evening, change.place).has_results:
        work.tallies.add(change.evening)


def _evening_changed(context: Context, change: Change, work: Work) -> None:
    if evening := context.find_evening(change.evening):
        work.index[change.evening] = evening
        entry = context.read(
            kinds.INDEX.all(context.generation).at(kinds.dated(evening.date, change.evening))
        )
        if entry is None or entry.counted != evening.edition:
            work.tallies.add(change.evening)
            work.moved = True


def _year_changed(context: Context, change: Change, work: Work) -> None:
    assert isinstance(change, YearChanged)
    work.years.add(change.year)


def _club_changed(context: Context, _: Change, work: Work) -> None:
    if read_calendar(context).counted != context.club.edition:
        work.club_edition = context.club.edition


CONSUMERS: dict[type[Change], Callable[[Context, Change, Work], None]] = {
    ScoresChanged: _scores_changed,
    RoundAdded: _round_added,
    EveningChanged: _evening_changed,
    YearChanged: _year_changed,
    ClubChanged: _club_changed,
}


def recompute(context: Context, changes: Iterable[Change]) -> None:
    """Safe to run twice, late, out of order, and beside other runs."""
    club = current_club(context)
    if club is None or not club.is_readable:  # the job that fills it counts it too
        return
    work = Work()
    for change in dict.fromkeys(changes):
        CONSUMERS[type(change)](context, change, work)
    _do(context, work)


def rebuild(context: Context) -> None:
    """Remake everything derived for one club."""
    for step in rebuilding(context):
        step()


def rebuilding(context: Context) -> list[Callable[[], object]]:
    """As short steps: each evening's counts, then the sums, then the index, which says that they are done."""
    context = context.afresh()
    if current_club(context) is None:
        return []
    evenings = dict(sorted(context.stored_evenings().items()))
    steps: list[Callable[[], object]] = [
        partial(_recount_evening, context, *each) for each in evenings.items()
    ]
    steps.append(partial(_recount_sums, context, evenings))
    return steps + [partial(_do, context, Work(index={i: evening})) for i, evening in evenings.items()]


def _recount_evening(context: Context, evening_id: str, evening: Evening) -> None:
    for day in _days(evening):
        _retally(context, [(day, evening_id)]).put(kinds.DETAIL)


def _recount_sums(context: Context, evenings: dict[str, Evening]) -> None:
    generation = context.generation
    wanted = {kinds.dated(day, i) for i, evening in evenings.items() for day in _days(evening)}
    for day, evening_id in _strays(context.docs.names(kinds.TALLY.all(generation)), wanted):
        put(context, derived.tally(generation, evening_id, day))
    for day, evening_id in _strays(context.docs.names(kinds.INDEX.all(generation)), wanted):
        put(context, derived.index_entry(generation, evening_id, day, None))
    counted = _do(context, Work(club_edition=context.club.edition))
    for period_id in sorted(set(context.docs.names(kinds.STANDINGS.all(generation))) - set(counted)):
        put(context, derived.standings(generation, period_id))
    # The books are then read whole, until the stream carries them forward again.
    context.docs.delete_all(kinds.CARRIED.all(generation))


def _do(context: Context, work: Work) -> list[str]:
    """Gives the periods that it counted. An edition is marked as followed only after all its work is done."""
    generation, whole = context.generation, work.club_edition is not None
    nights = _nights(context, work.tallies)
    latest = _retally(context, nights)
    days = {day for day, _ in nights}
    periods = _periods(context, days, work.years, every=whole)
    years = _years(context, days, work.years, every=whole)
    sums = _sums(context, periods, years)
    sums.put(kinds.STANDINGS)
    if work.moved:
        put_until_stored(context, derived.calendar_months(generation, days))
    if work.years:
        put_until_stored(context, derived.calendar_years(generation))
    _recount_history(context, nights[:-1], latest, sums, years, whole)
    for evening_id, evening in work.index.items():
        for day in reversed(_days(evening)):
            put(context, derived.index_entry(generation, evening_id, day, evening.edition))
    if work.club_edition is not None:
        put_until_stored(context, derived.calendar(generation, work.club_edition))
    return [period.id for period in periods]


def _nights(context: Context, evening_ids: set[str]) -> list[Dated]:
    nights = []
    for evening_id in sorted(evening_ids):
        if evening := context.afresh().find_evening(evening_id):
            nights += [(day, evening_id) for day in _days(evening)]
    return nights


def _retally(context: Context, nights: list[Dated]) -> Batch:
    """The last night keeps its sources for its detail. Those of a whole club would not fit in memory."""
    for day, evening_id in nights[:-1]:
        put(context, derived.tally(context.generation, evening_id, day))
    recipes: list[Recipe[Model]] = []
    for day, evening_id in nights[-1:]:
        recipes = [make(context.generation, evening_id, day) for make in (derived.tally, derived.detail)]
    latest = Batch(context, recipes)
    latest.put(kinds.TALLY)
    return latest


def _sums(context: Context, periods: list[Period], years: set[int]) -> Batch:
    standings = [derived.standings(context.generation, period.id) for period in periods]
    summaries = [derived.summary(context.generation, year) for year in sorted(years)]
    sums = Batch(context, [*standings, *summaries])
    for first, last in stretches(periods):
        sums.sources.docs.revisions(kinds.TALLY.all(context.generation).between(first, last))  # read ahead
    return sums


def _recount_history(
    context: Context, earlier: list[Dated], latest: Batch, sums: Batch, years: set[int], whole: bool
) -> None:
    """After the standings, which people are waiting for. Each step is a source of the next."""
    for day, evening_id in earlier:
        put(context, derived.detail(context.generation, evening_id, day))
    latest.put(kinds.DETAIL)
    if whole:
        for day, evening_id in _lacking_detail(context.afresh()):
            put(context, derived.detail(context.generation, evening_id, day))
    sums.put(kinds.SUMMARY)
    if years or whole:
        put_until_stored(context, derived.all_time(context.generation, years, whole))


def _years(context: Context, days: set[date], years: set[int], every: bool) -> set[int]:
    found = years | {day.year for day in days}
    if every:
        for kind in (kinds.TALLY, kinds.YEAR_TOTALS, kinds.SUMMARY):
            found.update(int(name[:4]) for name in context.docs.names(kind.all(context.generation)))
    return found


def _lacking_detail(context: Context) -> list[Dated]:
    club = current_club(context)
    if club is None:
        return []
    basis, details = merges_basis(club), context.docs.each(kinds.DETAIL.all(context.generation))
    current = {name for name, detail in details.items() if detail.basis == basis}
    return _strays(context.docs.names(kinds.TALLY.all(context.generation)), current)


def _periods(context: Context, days: set[date], years: set[int], every: bool) -> list[Period]:
    if not days and not years and not every:
        return []
    # Read only now: a season made while the tallies were being put may have been counted without them.
    club = current_club(context.afresh())
    if club is None:
        return []
    seasons = [named(*season) for season in club.seasons.items()]
    if every:
        days = days | {
            date.fromisoformat(name[:10]) for name in context.docs.names(kinds.TALLY.all(context.generation))
        }
        years = years | {
            int(name[:4]) for name in context.docs.names(kinds.YEAR_TOTALS.all(context.generation))
        }
    periods = seasons if every or years else []
    periods += [year_of(date(year, 1, 1)) for year in sorted(years)]
    return list({period.id: period for period in periods + periods_holding(days, club.seasons)}.values())


def _days(evening: Evening) -> list[date]:
    return [evening.date, *evening.former_dates]


def _strays(names: list[str], wanted: set[str]) -> list[Dated]:
    return [(date.fromisoformat(name[:10]), name[11:]) for name in names if name not in wanted]
