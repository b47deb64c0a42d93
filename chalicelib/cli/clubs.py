"""Commands that look after whole clubs."""

import dataclasses
import math
from pathlib import Path
from typing import Any

import click
from pydantic import TypeAdapter

from chalicelib.cli.files import write_new_file
from chalicelib.cli.options import (
    club_option,
    data_folder,
    data_options,
    find_club,
    open_backend,
    open_context,
    open_service,
)
from chalicelib.cli.recounting import for_each_club, recount
from chalicelib.core.errors import Refusal
from chalicelib.core.model import Id
from chalicelib.core.wording import counted
from chalicelib.service.access.keys import NewKey, issue_key
from chalicelib.service.access.links import Link, live_links
from chalicelib.service.backups import backup as backups
from chalicelib.service.backups import restore as restoring
from chalicelib.service.backups.backup import read_backup
from chalicelib.service.clubs.clubs import club_ids
from chalicelib.service.clubs.lifecycle import clear_ruins, delete_club, is_in_ruins
from chalicelib.service.context import Context
from chalicelib.store import kinds
from chalicelib.store.documents import Documents
from chalicelib.store.formats import Damaged
from chalicelib.store.safety_copies import ended_keys_in, replaced_folder


@click.command()
@data_options
def clubs(data: Path | None, dynamodb: str | None) -> None:
    """List the clubs."""
    docs = Documents(open_backend(data, dynamodb).store)
    for club_id in club_ids(docs):
        if is_in_ruins(docs, club_id):
            click.echo(f"{club_id}: cannot be read. Run bunco delete, then restore a backup.", err=True)
        elif club := docs.read(kinds.club(club_id)):
            click.echo(f"{club_id}\t{club.settings.name}")


@click.command()
@click.option("--club", help="Only this club.")
@data_options
def rebuild(club: str | None, data: Path | None, dynamodb: str | None) -> None:
    """Count all standings again from the recorded results."""
    if club:
        recount(open_context(data, dynamodb, club))
    elif left_out := for_each_club(open_service(data, dynamodb), recount):
        raise click.ClickException(f"Not recounted: {', '.join(left_out)}.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@club_option
@click.option(
    "--all",
    "folder",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    help="Every club, each in a file there.",
)
@data_options
def backup(
    file: Path | None, club: str | None, folder: Path | None, data: Path | None, dynamodb: str | None
) -> None:
    """Write a whole club, history included, to a new file."""
    if folder and (file or club):
        raise click.UsageError("--all takes a folder, and no file or club.")
    if folder:
        _back_up_all(open_service(data, dynamodb), folder)
        return
    context = find_club(data, dynamodb, club)
    _write_backup(context, file or _default_file(context, context.club_id))


def _back_up_all(context: Context, folder: Path) -> None:
    """No club is upgraded for it, and one that cannot be read stops no other."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    left_out = []
    for club_id in club_ids(context.docs):
        try:
            _write_backup(context.afresh().in_club(club_id), folder / _default_file(context, club_id))
        except (Damaged, Refusal):
            left_out.append(club_id)
    if left_out:
        raise click.ClickException(
            f"Not backed up: {', '.join(left_out)}. For the cause, try each with --club."
        )


def _write_backup(context: Context, file: Path) -> None:
    write_new_file(file, backups.back_up(context))
    click.echo(f"Wrote {file}.")


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--club", help="Restore under this id instead of its own.")
@data_options
@click.option("--replace", is_flag=True, help="Replace a club of the same id, after backing it up.")
def restore(file: Any, club: str | None, data: Path | None, dynamodb: str | None, replace: bool) -> None:
    """Restore a club from a backup. Its links and keys work as before."""

    def keep(content: bytes) -> None:
        # Beside the data, where an erasure can find it.
        folder = Path() if dynamodb else replaced_folder(data_folder(data), club_id)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        safety = folder / _default_file(context, club_id)
        write_new_file(safety, content)
        click.echo(f"The club that is being replaced is saved in {safety}.")

    saved = dataclasses.replace(read_backup(file.read()), ended_keys=ended_keys_in(Path(file.name).parent))
    club_id = TypeAdapter(Id).validate_python(club or saved.id)
    context = open_service(data, dynamodb, create=bool(data or dynamodb or not replace))
    stored = context.read(kinds.club(club_id))
    if replace:
        restored = restoring.replace_club(context, club_id, saved, keep)
    elif stored and stored.state not in ("restoring", "abandoned"):
        raise click.ClickException(
            f"The club {club_id} exists. Use --club NEW-ID to keep both, or --replace."
        )
    else:
        restored = restoring.restore(context, club_id, saved, math.inf)
    evenings = counted(len(saved.of_kind(kinds.EVENING)), "evening")
    click.echo(f"Restored {saved.club.settings.name} as {club_id}: {evenings}.")
    if replace and stored and stored.created_at == saved.club.created_at:
        click.echo("Whoever was erased stays so, and the links are those that worked just now:")
    else:
        click.echo("These links work again. Look for any that should not, and turn them off under Invite.")
    for link in live_links(restored):
        click.echo(f"  {_in_words(link)}")
    if not any(record.kind == "organiser" for record in restored.club.keys):
        click.echo(f"Its organiser links have all ended. Make one: bunco organiser-link --club {club_id}")


def _in_words(link: Link) -> str:
    parts = [f"{link.kind}: {link.label}"]
    if link.date:
        parts.append(f"for {link.date}")
    if link.made_by:
        parts.append(f"made by {link.made_by.label}")
    return ", ".join(parts)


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
    context = open_service(data, dynamodb)
    if is_in_ruins(context.docs, club):
        clear_ruins(context, club, confirm)
        click.echo(f"Deleted {club}.")
    else:
        click.echo(f"Deleted {delete_club(context.in_club(club), confirm, math.inf).name}.")


def _default_file(context: Context, club_id: str) -> Path:
    return Path(f"{club_id}-{context.clock():%Y-%m-%d-%H%M%S}.bunco")


COMMANDS = (clubs, rebuild, backup, restore, organiser_link, delete)
