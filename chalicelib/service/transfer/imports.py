"""Import a sheet: check all of it, then write it, in parts if it is long."""

import time
from itertools import accumulate
from typing import TYPE_CHECKING

from pydantic import Field

from chalicelib.core.errors import Impossible
from chalicelib.core.versions import etag_of
from chalicelib.service.context import Context
from chalicelib.service.transfer.import_report import ImportReport
from chalicelib.sheets.problems import Answers, Problem

if TYPE_CHECKING:
    from chalicelib.service.transfer.import_draft import Plan

SECONDS_A_CALL = 20.0
LIST_BYTES = 1_500_000  # for problems, and for differences: together they fit a Lambda response
MAX_NOTES, MAX_RUNS = 500, 2_000


class ImportOptions(Answers):
    dry_run: bool = Field(False, description="Only say what would be stored.")
    replace: bool = Field(False, description="Replace stored results and cards that differ from the sheet.")


def preview(context: Context, data: bytes, options: ImportOptions) -> tuple[ImportReport, "Plan"]:
    # Some forty modules, which a cold start for a phone's poll should not wait for.
    from chalicelib.service.transfer.import_outcome import Outcome
    from chalicelib.service.transfer.import_plan import Planner
    from chalicelib.sheets.reading import read_sheet

    names = context.roster.without_guests().spellings()
    club = context.club
    reading = read_sheet(data, options, names, club.settings.date_order, club.zone, context.today())
    plan = Planner(context, reading, options).plan()
    plan.sheet = etag_of(data)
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
    from chalicelib.service.transfer.import_writing import Writer

    stop = time.monotonic() + seconds
    report, plan = preview(context, data, options)
    unconfirmed = [] if options.replace or options.dry_run else report.differences
    if problems := report.problems + unconfirmed:
        first = f"Line {problems[0].line}: {problems[0].message}"
        more = f" {len(problems):,} problems are listed." if len(problems) > 1 else ""
        raise Impossible(
            f"Nothing was imported. {first}{more}",
            problems=problems,
            sheets=report.sheets,
            code="import_problems",
        )
    if options.dry_run:
        return report
    stored, writer = 0, Writer(context, plan)
    for count in writer.counts():
        stored += count
        if time.monotonic() > stop:
            break
    return report.but(id=writer.id, stored=stored, remaining=plan.changes - stored)
