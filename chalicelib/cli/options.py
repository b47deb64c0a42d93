"""The options that every command shares: which data, and which club in it."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from chalicelib.local.backends import Backend, open_folder, open_table
from chalicelib.service.backups.restore import opened
from chalicelib.service.clubs.clubs import club_ids
from chalicelib.service.consequences import outside_clubs
from chalicelib.service.context import COMMAND_LINE, Context
from chalicelib.store.documents import Documents

F = TypeVar("F", bound=Callable[..., Any])
club_option = click.option("--club", help="The club's id. Not needed when there is only one.")


def data_options(command: F) -> F:
    folder = click.Path(file_okay=False, path_type=Path)
    about = "The data folder. [default: bunco in your user's application data]"
    command = click.option("--dynamodb", metavar="TABLE", help="Use this DynamoDB table instead.")(command)
    return click.option("--data", type=folder, envvar="BUNCO_DATA", metavar="DIR", help=about)(command)


def data_folder(data: Path | None) -> Path:
    # Not the current folder: a start from another one would look as if everything were gone.
    return data or Path(click.get_app_dir("bunco"))


def open_backend(data: Path | None, table: str | None, create: bool = False) -> Backend:
    if table:
        return open_table(table, create)
    return open_folder(data_folder(data), create, tell=lambda news: click.echo(news, err=True))


def open_service(data: Path | None, table: str | None, create: bool = False) -> Context:
    return outside_clubs(Documents(open_backend(data, table, create).store), COMMAND_LINE)


def find_club(data: Path | None, table: str | None, club: str | None) -> Context:
    """Which may still be of an older format."""
    context = open_service(data, table)
    if club is None:
        ids = club_ids(context.docs)
        if len(ids) != 1:
            choice = f"Say which club with --club: {', '.join(ids[:20])}."
            raise click.ClickException(
                choice if ids else "There is no club yet. Run bunco serve and create one."
            )
        club = ids[0]
    return context.in_club(club)


def open_context(data: Path | None, table: str | None, club: str | None) -> Context:
    return opened(find_club(data, table, club), math.inf)
