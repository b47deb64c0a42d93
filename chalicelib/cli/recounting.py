"""Go through all the clubs, so that one whose data cannot be read stops no other."""

import math
from collections.abc import Callable

import click

from chalicelib.core.errors import Refusal
from chalicelib.core.wording import counted
from chalicelib.service.backups.restore import opened
from chalicelib.service.clubs.clubs import club_ids
from chalicelib.service.context import Context
from chalicelib.service.standings.recompute import rebuild
from chalicelib.store.formats import Damaged


def for_each_club(context: Context, work: Callable[[Context], object]) -> list[str]:
    """Each is upgraded first, if it needs that. Gives the clubs that had to be left out."""
    left_out = []
    for club_id in club_ids(context.docs):
        try:
            work(opened(context.afresh().in_club(club_id), math.inf))
        except (Damaged, Refusal):
            left_out.append(club_id)
            click.echo(
                f"{club_id}: cannot be read. For the cause, run bunco rebuild --club {club_id}.", err=True
            )
    return left_out


def recount(context: Context) -> None:
    rebuild(context)
    click.echo(f"{context.club_id}: recounted {counted(len(context.register.evenings), 'evening')}.")
