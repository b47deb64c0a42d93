"""The `bunco` command."""

import io
import logging
import sys
from typing import Any

import click
from pydantic import ValidationError

from chalicelib import __version__, logs
from chalicelib.cli import clubs, deploy, imports, serve, sheets
from chalicelib.core.errors import Refusal
from chalicelib.gateway.problems import failure_of
from chalicelib.store.formats import Damaged


class PlainErrors(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Refusal, ValidationError) as error:
            raise click.ClickException(failure_of(error).detail) from error
        except Damaged as error:
            advice = (
                "Restore a backup beside the club with --club NEW-ID, or run bunco delete and then restore."
            )
            raise click.ClickException(
                f"The stored document {' '.join(error.args[0])} is damaged. {advice}"
            ) from error
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'A file'}: {error.strerror}.") from error


@click.group(cls=PlainErrors)
@click.version_option(__version__)
def bunco() -> None:
    """Keep a Bunco league: game nights, standings and spreadsheets."""
    logs.to_stderr(logging.WARNING)
    # Windows gives a redirected stream a code page that lacks most of the world's letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


for _command in (
    serve.serve,
    deploy.deploy,
    sheets.import_,
    sheets.export,
    imports.imports,
    imports.undo,
    *clubs.COMMANDS,
):
    bunco.add_command(_command)
