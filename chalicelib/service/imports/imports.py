"""Import a sheet: check all of it, then write it, in parts if it is long."""

import secrets
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from pydantic import Field

from chalicelib.club.imports import ImportRecord
from chalicelib.club.jobs import Job
from chalicelib.club.periods import find_period, named
from chalicelib.core.errors import Conflict, Impossible, NotFound
from chalicelib.core.names import MAX_CHARACTERS, tidy
from chalicelib.core.versions import etag_of
from chalicelib.service import jobs
from chalicelib.service.acts import act, run
from chalicelib.service.context import Context
from chalicelib.service.imports.records import ImportReport, job_id, read_import, records, save_import
from chalicelib.service.responses import File
from chalicelib.service.standings.exports import XLSX
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.writing import Cells, to_xlsx

if TYPE_CHECKING:
    from chalicelib.service.imports.draft import Plan

OVERTAKEN = "Someone changed these results during the import. Send the sheet again to see the differences."
CUT_SHORT = (
    "The import was stopped by an undo, a restore or the club's deletion. Look before you send it again."
)
LIST_BYTES = 1_500_000  # for problems, and for differences: together they fit a Lambda response
MAX_NOTES, MAX_RUNS = 500, 2_000


class ImportOptions(Answers):
    file_name: str | None = Field(None, max_length=255, description="For the list of imports.")
    dry_run: bool = Field(False, description="Only say what would be stored.")
    replace: bool = Field(False, description="Replace stored results and cards that differ from the sheet.")


class Unanswered(Impossible):
    def __init__(self, problems: list[Problem], report: ImportReport) -> None:
        first = f"Line {problems[0].line}: {problems[0].message}"
        more = f" {len(problems):,} problems are listed." if len(problems) > 1 else ""
        super().__init__(
            f"Nothing was imported. {first}{more}",
            code="import_problems",
            problems=problems,
            sheets=report.sheets,
        )
        self.problems = problems


def preview(context: Context, data: bytes, options: ImportOptions) -> tuple[ImportReport, "Plan"]:
    # Some forty modules, which a cold start for a phone's poll should not wait for.
    from chalicelib.service.imports.outcome import Outcome
    from chalicelib.service.imports.plan import Planner
    from chalicelib.sheets.reading import read_sheet

    names = context.roster.without_guests().spellings()
    club = context.club
    seasons = [named(*season) for season in club.seasons.items()]
    reading = read_sheet(data, options, names, club.settings.date_order, club.zone, context.today(), seasons)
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
        removed=plan.removed,
        accounted=reading.accounted[:MAX_RUNS],
        tabs=reading.tabs,
        totals_for=[find_period(each, context.club.seasons).title for each in plan.years],
        evenings=outcome.evenings(),
        standings=outcome.standings(),
    )
    return report, plan


def _fitting(problems: list[Problem]) -> list[Problem]:
    sizes = accumulate(len(problem.model_dump_json().encode()) for problem in problems)
    return [problem for problem, size in zip(problems, sizes, strict=True) if size <= LIST_BYTES]


def start_import(context: Context, data: bytes, options: ImportOptions) -> ImportReport:
    """Checks the sheet and begins its job, or finds the one that the same sheet has begun."""
    reading, sheet = context.afresh(), etag_of(data)
    # Before the plan is made, which is stale if the job ends meanwhile.
    same_sheet = {i: each for i, each in records(reading).items() if each.sheet == sheet}
    unfinished = next((i for i, each in same_sheet.items() if each.state == "importing"), None)
    is_running = unfinished and jobs.find(reading, job_id(unfinished))
    report, plan = preview(reading, data, options)
    if is_running and not options.dry_run:
        return report.but(id=unfinished, remaining=plan.changes)
    _check_answered(report, options)
    if options.dry_run:
        return report
    if not (plan.changes or plan.spellings or unfinished):
        awaited = (i for i, each in same_sheet.items() if each.is_awaited and each.state == "imported")
        return report.but(id=next(awaited, None))
    import_id = unfinished or "i" + secrets.token_hex(5)
    run(context, partial(_begin, import_id, plan, sheet, options))
    return report.but(id=import_id, remaining=plan.changes)


def import_sheet(
    context: Context,
    data: bytes,
    options: ImportOptions,
    seconds: float = jobs.SLICE_SECONDS,
    tell: Callable[[Job], None] = lambda _: None,
) -> ImportReport:
    """With one slice of the work."""
    report = start_import(context.afresh(), data, options)
    if report.id is None:
        return report
    job = jobs.carry_on(context, job_id(report.id), seconds, tell)
    try:
        record = _note_awaited(context.afresh(), report.id, job is not None)
    except NotFound:
        raise Conflict(CUT_SHORT) from None
    # A job ends quietly with its generation.
    if record.state != "imported" and not (job and record.state == "importing"):
        raise Conflict(CUT_SHORT)
    if job is None and record.overtaken:
        raise Conflict(OVERTAKEN)
    remaining = max(job.total - job.done, 1) if job else 0
    return report.but(stored=max(report.remaining - remaining, 0), remaining=remaining)


@act
def _note_awaited(context: Context, import_id: str, is_awaited: bool) -> ImportRecord:
    save_import(context, import_id, read_import(context, import_id).but(is_awaited=is_awaited))
    return read_import(context, import_id)


def write_import(context: Context, job: Job) -> Iterator[tuple[int, int]]:
    from chalicelib.service.imports.writing import write_planned

    return write_planned(context, job)


def _begin(import_id: str, plan: "Plan", sheet: str, options: ImportOptions, context: Context) -> None:
    from chalicelib.service.imports.writing import begin_import

    earlier = records(context)
    record = earlier.get(import_id) or ImportRecord(
        number=max((each.number for each in earlier.values()), default=0) + 1,
        at=context.now(),
        sheet=sheet,
        file_name=tidy("".join(filter(str.isprintable, options.file_name or ""))[-MAX_CHARACTERS:]) or None,
        first_date=min(plan.days, default=None),
        last_date=max(plan.days, default=None),
        new=plan.new,
        replaced=plan.changes - plan.new,
        new_evenings=len(plan.new_evenings),
    )
    begin_import(context, plan, record, import_id)
    order: str | None = next((each[-3:] for each in options.tab_date_order), options.date_order)
    if order and not context.club.settings.date_order:  # so that it is asked only once
        context.save_club(context.club.but(settings=context.club.settings.but(date_order=order)))


def blank_workbook(context: Context) -> File:
    """The last resort: our own shape, with the club's members in it, to type or paste into."""
    names = [each.name for each in context.by_name(context.roster.members(context.merges))]
    rows: list[Cells] = [
        ("date", "player", "wins", "losses", "buncos"),
        *((None, name, None, None, None) for name in names),
    ]
    return File(f"{context.club_id}-scores.xlsx", XLSX, to_xlsx(context.club.settings.name, {"Cards": rows}))


def _check_answered(report: ImportReport, options: ImportOptions) -> None:
    unconfirmed = [] if options.replace or options.dry_run else report.differences
    if problems := report.problems + unconfirmed:
        raise Unanswered(problems, report)
