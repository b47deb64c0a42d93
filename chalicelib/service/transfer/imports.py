"""Import a sheet: check all of it, then write it, in parts if it is long."""

import time
from collections.abc import Iterator
from datetime import date
from functools import partial
from itertools import accumulate

from pydantic import Field

from chalicelib.club.cards import Card, Cards
from chalicelib.club.evening import Evening
from chalicelib.club.rounds import Round
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Model
from chalicelib.game.results import Result
from chalicelib.service.context import Context
from chalicelib.service.evenings.rounds import keep_seats
from chalicelib.service.roster.players import add_players
from chalicelib.service.scoring.cards import with_cards
from chalicelib.service.transfer.import_outcome import EveningOutcome, Outcome, PeriodOutcome
from chalicelib.service.transfer.import_plan import Plan, Planner
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.reading import SheetOutline, read_sheet
from chalicelib.store import kinds

SECONDS_A_CALL = 20.0
LIST_BYTES = 1_500_000  # for problems, and for differences: together they fit a Lambda response
MAX_NOTES = 500
RACED = "Someone changed these results during the import. Send the sheet again to see the differences."


class ImportOptions(Answers):
    dry_run: bool = Field(False, description="Only say what would be stored.")
    replace: bool = Field(False, description="Replace stored results and cards that differ from the sheet.")


class ImportReport(Model):
    id: str | None = Field(None, description="For undoing it. Null when nothing was written.")
    dry_run: bool
    rows: int
    sheets: list[SheetOutline]
    first_date: date | None
    last_date: date | None
    new_players: list[str]
    new_evenings: list[str]
    new: int = Field(description="Results and cards that the club did not have.")
    same: int
    different: int
    stored: int = 0
    remaining: int = Field(0, description="Send the same request again until this is 0.")
    differences: list[Problem]
    problems: list[Problem]
    notes: list[str]
    evenings: list[EveningOutcome] = Field([], description="The first 400 that change, as they would be.")
    standings: list[PeriodOutcome] = Field([], description="Up to 12 periods that change.")


def preview(context: Context, data: bytes, options: ImportOptions) -> tuple[ImportReport, Plan]:
    names = [player.name for player in context.roster.players.values()]
    reading = read_sheet(data, options, names, context.club.settings.date_order, context.club.zone)
    plan = Planner(context, reading, options).plan()
    problems = sorted(
        reading.problems + plan.problems, key=lambda problem: (problem.sheet or "", problem.line)
    )
    listed = _fitting(problems)
    notes = plan.notes + reading.notes
    if listed != problems:
        notes.insert(0, f"Only the first {len(listed):,} of {len(problems):,} problems are listed.")
    outcome = Outcome(context, plan)
    report = ImportReport(
        dry_run=options.dry_run,
        rows=reading.rows,
        sheets=reading.sheets,
        first_date=min(plan.days, default=None),
        last_date=max(plan.days, default=None),
        new_players=[player.name for player in plan.new_players.values()],
        new_evenings=list(plan.new_evenings),
        new=plan.new,
        same=plan.same,
        different=len(plan.differences),
        differences=_fitting(plan.differences),
        problems=listed,
        notes=notes[:MAX_NOTES],
        evenings=outcome.evenings(),
        standings=outcome.standings(),
    )
    return report, plan


def _fitting(problems: list[Problem]) -> list[Problem]:
    sizes = accumulate(len(problem.model_dump_json().encode()) for problem in problems)
    return [problem for problem, size in zip(problems, sizes, strict=True) if size <= LIST_BYTES]


def import_sheet(
    context: Context, data: bytes, options: ImportOptions, seconds: float = SECONDS_A_CALL
) -> ImportReport:
    stop = time.monotonic() + seconds
    report, plan = preview(context, data, options)
    unconfirmed = [] if options.replace or options.dry_run else report.differences
    if problems := report.problems + unconfirmed:
        first = f"Line {problems[0].line}: {problems[0].message}"
        more = f" {len(problems):,} problems are listed." if len(problems) > 1 else ""
        raise Impossible(f"Nothing was imported. {first}{more}", problems=problems, sheets=report.sheets)
    if options.dry_run:
        return report
    stored, total = 0, report.new + report.different
    for count in writing(context, plan):
        stored += count
        if time.monotonic() > stop:
            break
    return report.but(stored=stored, remaining=total - stored)


def writing(context: Context, plan: Plan) -> Iterator[int]:
    """Store a plan that has no problems. Each step is one put, so an import can stop after any of them."""
    added = add_players(context, list(plan.new_players.values()))
    ids = {stand_in: player.id for stand_in, player in zip(plan.new_players, added, strict=True)}
    for evening_id in {evening_id for evening_id, _ in plan.rounds} - plan.new_evenings.keys():
        keep_seats(context, evening_id)
    for (evening_id, place), results in plan.rounds.items():
        _open(context, evening_id, plan.new_evenings.pop(evening_id, None))
        named = {table: result.with_players(ids) for table, result in results.items()}
        change = partial(
            _with_results, context, context.evening(evening_id), context.round(evening_id, place), named
        )
        context.change(kinds.round_at(context.life, evening_id, place), change)
        yield len(results)
    for evening_id, cards in plan.cards.items():
        _open(context, evening_id, plan.new_evenings.pop(evening_id, None))
        by_id = {ids.get(player, player): card for player, card in cards.items()}
        context.change(
            kinds.CARDS.of(context.life, evening_id),
            partial(_with_cards, context, context.cards(evening_id), by_id),
        )
        yield len(cards)


def _open(context: Context, evening_id: str, evening: Evening | None) -> None:
    if evening:
        stored = context.change(kinds.evening(context.life, evening_id), lambda stored: stored or evening)
        if stored.date != evening.date or stored.deleted_at:
            raise Conflict(RACED)


def _with_results(
    context: Context, evening: Evening, planned_on: Round, results: dict[int, Result], stored: Round | None
) -> Round:
    played = stored or Round()
    changes = {table: result for table, result in results.items() if played.history(table).current != result}
    if any(played.history(table) != planned_on.history(table) for table in changes):
        raise Conflict(RACED)
    played = played.recording(changes, context.stamp(), evening.players, len(evening.players))
    played.check_seated_once(changes, context.club.aliases(), context.roster.name)
    return played


def _with_cards(context: Context, planned_on: Cards, new: dict[str, Card], stored: Cards | None) -> Cards:
    cards = stored or Cards()
    changes = {player: card for player, card in new.items() if cards.history(player).current != card}
    if any(cards.history(player) != planned_on.history(player) for player in changes):
        raise Conflict(RACED)
    return with_cards(context, cards, changes)
