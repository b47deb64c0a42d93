"""bunco import and bunco export."""

import math
import sys
from pathlib import Path
from typing import Any, get_args

import click

from chalicelib.cli.files import write_new_file
from chalicelib.cli.options import club_option, data_options, open_context
from chalicelib.club.jobs import Job
from chalicelib.core.wording import counted
from chalicelib.service.context import Context
from chalicelib.service.imports.imports import ImportOptions, Unanswered, import_sheet
from chalicelib.service.imports.records import ImportReport
from chalicelib.service.responses import ExportOptions
from chalicelib.service.standings.exports import Export, FileName
from chalicelib.service.standings.recompute import rebuild
from chalicelib.sheets.grid import MAX_BYTES
from chalicelib.sheets.problems import Problem


@click.command("import")
@click.argument("file", type=click.File("rb"))
@club_option
@data_options
@click.option("--date", metavar="2026-03-14", help="For rows that have no date.")
@click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read 03/04/2026.")
@click.option("--evening", multiple=True, help="Which evening is meant, where a date leaves it open.")
@click.option("--corrected", multiple=True, metavar="KEY:replace", help="Whether a corrected copy replaces.")
@click.option("--ties", type=click.Choice(["stand"]), help="Level tables stay ties on the new evenings.")
@click.option("--new-players", type=click.Choice(["accept"]), help="Names close to others are new people.")
@click.option("--new-player", multiple=True, metavar="NAME", help="This one is a new person.")
@click.option("--same", multiple=True, metavar="Mab::Mabel", help="Read the first name as the second.")
@click.option(
    "--column", multiple=True, metavar="HEADER:FIELD", help="What a column holds, or HEADER:ignore."
)
@click.option("--without", multiple=True, metavar="FIELD", help="The cards have no wins, losses or buncos.")
@click.option("--fix", multiple=True, metavar="D63:TEXT", help="Read this text in that cell.")
@click.option("--skip", multiple=True, metavar="Jan!12", help="Leave out a tab Jan!, a row or a column.")
@click.option("--keep", multiple=True, metavar="Jan!", help="An evening, though it looks like totals.")
@click.option("--empty-seat", multiple=True, metavar="NAME", help="This name stands for an empty seat.")
@click.option("--year", type=int, help="The year of a sheet of totals.")
@click.option("--tab-date", multiple=True, metavar="Jan!2026-01-13", help="--date, for one tab.")
@click.option("--tab-year", multiple=True, metavar="Old!2024", help="--year, for one tab.")
@click.option("--tab-date-order", multiple=True, metavar="Jan!dmy", help="--date-order, for one tab.")
@click.option("--period", multiple=True, metavar="ID", help="The year or named season of totals, or Old!ID.")
@click.option("--encoding", metavar="cp1250", help="Of a text file that is not Unicode.")
@click.option("--first-row", multiple=True, metavar="Jan!4", help="Read from this row, by --column alone.")
@click.option("--night", multiple=True, metavar="Jan!12:DATE", help="With --first-row: a night begins here.")
@click.option(
    "--cell", multiple=True, metavar="B10:wins", help="Each tab is one card, with this in that cell."
)
@click.option("--replace", is_flag=True, help="Replace stored results that differ from the sheet.")
@click.option("--dry-run", is_flag=True, help="Only say what would be stored.")
def import_(file: Any, club: str | None, data: Path | None, dynamodb: str | None, **answers: Any) -> None:
    """Import a CSV, TSV, XLSX, XLS or ODS file."""
    context = open_context(data, dynamodb, club)
    options = ImportOptions(**answers, file_name=Path(getattr(file, "name", "")).name[-255:])
    try:
        report = import_sheet(context, file.read(MAX_BYTES + 1), options, math.inf, _show_progress)
    except Unanswered as error:
        for problem in error.problems:
            click.echo(_line(problem), err=True)
        raise click.ClickException(
            "Nothing was imported. Mend the sheet, or answer with the options above."
        ) from None
    for difference in report.differences:
        click.echo(_line(difference), err=True)
    if not options.dry_run:
        rebuild(context)
    click.echo("\n".join([*report.notes, _summary(context, report)]))
    if report.id:
        click.echo(f"To undo it: bunco undo-import {report.id}")


def _show_progress(job: Job) -> None:
    if sys.stderr.isatty():
        click.echo(f"\rImporting: {job.done:,} of {job.total:,}", nl=job.done == job.total, err=True)


def _line(problem: Problem) -> str:
    best = next(iter(problem.suggestions), "…")
    options = {
        "name": f'--same "{problem.value}::{best}" or --new-player "{problem.value}"',
        "column": f'--column "{problem.cell}:{best}"',
        "missing_column": f'--column "HEADER:{problem.value}"',
        "cell": f'--fix "{problem.cell}:{best}"',
        "date": "--date 2026-03-14",
        "date_order": "--date-order mdy or dmy",
        "evening": f"--evening {best}",
        "corrected": " or ".join(f"--corrected {problem.value}:{each}" for each in problem.suggestions),
        "year": "--year 2025" + f" or --period {best}" * bool(problem.labels),
        "encoding": f"--encoding {best}",
        "empty_seat": f'--empty-seat "{problem.value}"',
        "duplicate": f"--skip '{problem.sheet or ''}!{problem.line}'",
        "tie": "--ties stand",
        "different": "--replace",
    }
    where = f"{problem.sheet}, line" if problem.sheet else "Line"
    option = f" ({options[problem.kind]})" if problem.kind in options else ""
    text = f"{where} {problem.line}: {problem.message} {problem.fix}{option}"
    return "".join(character if character.isprintable() else "?" for character in text)


def _summary(context: Context, report: ImportReport) -> str:
    players, evenings = len(report.new_players), len(report.new_evenings)
    added = f"{counted(players, 'new player')}, {counted(evenings, 'new evening')}"
    if report.removed:
        added += f"; {report.removed:,} taken away"
    return (
        f"{'Would import' if report.dry_run else 'Imported'} into {context.club.settings.name}: "
        f"{report.new:,} new, {report.same:,} the same, {report.different:,} different; {added}."
    )


@click.command()
@click.argument("period")
@click.argument("name", type=click.Choice(get_args(FileName)))
@club_option
@data_options
@click.option("--evening", is_flag=True, help="PERIOD is the id of one evening.")
@click.option("--semicolon", is_flag=True, help="For European Excel.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="A new file, or - for standard output.",
)
def export(
    period: str,
    name: FileName,
    club: str | None,
    data: Path | None,
    dynamodb: str | None,
    evening: bool,
    semicolon: bool,
    output: str | None,
) -> None:
    """Write one period's standings, results or cards to a file, however long."""
    options = ExportOptions(separator="semicolon" if semicolon else "comma")
    file = Export(open_context(data, dynamodb, club), period, evening, limited=False).file(name, options)
    if output == "-":
        click.echo(file.content, nl=False)
        return
    target = Path(output or file.name)
    write_new_file(target, file.content)
    click.echo(f"Wrote {target}.", err=True)
