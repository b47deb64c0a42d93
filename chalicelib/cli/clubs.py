"""Commands that look after whole clubs."""

from pathlib import Path
from typing import Any

import click
from pydantic import TypeAdapter

from chalicelib.cli.files import write_new_file
from chalicelib.cli.options import club_option, data_options, open_backend, open_context
from chalicelib.core.model import Id
from chalicelib.core.wording import counted
from chalicelib.service.access.keys import NewKey, issue_key
from chalicelib.service.clubs.clubs import club_ids, delete_club
from chalicelib.service.context import Context
from chalicelib.service.standings import recompute
from chalicelib.service.transfer import backup as backups
from chalicelib.store import layout
from chalicelib.store.documents import Documents


@click.command()
@data_options
def clubs(data: Path | None, dynamodb: str | None) -> None:
    """List the clubs."""
    docs = Documents(open_backend(data, dynamodb).store)
    for club_id in club_ids(docs):
        if club := docs.read(layout.club(club_id)):
            click.echo(f"{club_id}\t{club.settings.name}")


@click.command()
@click.option("--club", help="Only this club.")
@data_options
def rebuild(club: str | None, data: Path | None, dynamodb: str | None) -> None:
    """Count all standings again from the recorded results."""
    docs = open_context(data, dynamodb, club).docs if club else Documents(open_backend(data, dynamodb).store)
    for club_id in [club] if club else club_ids(docs):
        click.echo(
            f"{club_id}: recounted {counted(recompute.rebuild(Context(docs.afresh(), club_id)), 'evening')}."
        )


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@club_option
@data_options
def backup(file: Path | None, club: str | None, data: Path | None, dynamodb: str | None) -> None:
    """Write a whole club, history included, to a new file."""
    click.echo(f"Wrote {_save(open_context(data, dynamodb, club), file)}.")


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--club", help="Restore under this id instead of its own.")
@data_options
@click.option("--replace", is_flag=True, help="Replace a club of the same id, after backing it up.")
def restore(file: Any, club: str | None, data: Path | None, dynamodb: str | None, replace: bool) -> None:
    """Restore a club from a backup. Its links and keys work as before."""
    saved = backups.read_backup(file.read())
    club_id = TypeAdapter(Id).validate_python(club or saved.id)
    context = Context(Documents(open_backend(data, dynamodb, create=True).store), club_id)
    stored = context.docs.read(layout.club(club_id))
    if stored and stored.state == "open":
        if not replace:
            raise click.ClickException(
                f"The club {club_id} exists. Use --club NEW-ID to keep both, or --replace."
            )
        click.echo(f"The club that is being replaced is saved in {_save(context, None)}.")
    backups.restore(context, saved, replace)
    click.echo(
        f"Restored {saved.club.settings.name} as {club_id}: {counted(len(saved.evenings), 'evening')}."
    )


@click.command("organiser-link")
@club_option
@data_options
def organiser_link(club: str | None, data: Path | None, dynamodb: str | None) -> None:
    """Make another organiser key, for when the link is lost."""
    context = open_context(data, dynamodb, club)
    issued = issue_key(context, NewKey(kind="organiser", label="Organiser"))
    click.echo(f"Add this to the service's address: /clubs/{context.club_id}?key={issued.key}")


@click.command()
@click.argument("club")
@data_options
@click.option("--confirm", metavar="CLUB", prompt="This cannot be undone. Type the club's id to delete it")
def delete(club: str, data: Path | None, dynamodb: str | None, confirm: str) -> None:
    """Delete a club and all its results."""
    click.echo(
        f"Deleted {delete_club(Context(Documents(open_backend(data, dynamodb).store), club), confirm).name}."
    )


def _save(context: Context, file: Path | None) -> Path:
    file = file or Path(f"{context.club_id}-{context.clock():%Y-%m-%d-%H%M%S}.bunco")
    write_new_file(file, backups.back_up(context))
    return file


COMMANDS = (clubs, rebuild, backup, restore, organiser_link, delete)
