"""bunco imports and bunco undo-import."""

import math
from pathlib import Path

import click

from chalicelib.cli.options import club_option, data_options, open_context
from chalicelib.service.imports.records import list_imports
from chalicelib.service.imports.undo import undo_import
from chalicelib.service.standings.recompute import rebuild


@click.command()
@club_option
@data_options
def imports(club: str | None, data: Path | None, dynamodb: str | None) -> None:
    """List the latest imports."""
    context = open_context(data, dynamodb, club)
    listed = list_imports(context).imports
    for each in listed:
        at = each.at.astimezone(context.club.zone)
        counts = f"{each.new:,} new, {each.replaced:,} replaced"
        days = f"; {each.first_date} to {each.last_date}" if each.first_date else ""
        click.echo(
            f"{each.id}  {at:%Y-%m-%d %H:%M}  {each.state}: {counts}{days}  {each.file_name or ''}".strip()
        )
    if not listed:
        click.echo("Nothing has been imported.")


@click.command("undo-import")
@click.argument("import_id", metavar="ID")
@club_option
@data_options
def undo(import_id: str, club: str | None, data: Path | None, dynamodb: str | None) -> None:
    """Undo an import. What was edited since stays, and is listed."""
    context = open_context(data, dynamodb, club)
    report = undo_import(context, import_id, seconds=math.inf)
    rebuild(context)
    if report.later:
        click.echo(f"Later imports hold the same dates, and stay: {', '.join(report.later)}.")
    click.echo("\n".join([*(kept.message for kept in report.kept), f"The import {import_id} is undone."]))
