"""Recount several clubs, so that one whose data cannot be read stops no other."""

from collections.abc import Callable

import click

from chalicelib.core.wording import counted
from chalicelib.service.clubs.clubs import club_ids
from chalicelib.service.context import Context
from chalicelib.service.standings.recompute import rebuild
from chalicelib.store.formats import Damaged, NewerFormat


def recount_all(context: Context, tell: Callable[[str], None] = lambda _: None) -> list[str]:
    """Gives the clubs that had to be left out."""
    left_out = []
    for club_id in club_ids(context.docs):
        try:
            tell(recount(context.afresh().in_club(club_id)))
        except (Damaged, NewerFormat):
            left_out.append(club_id)
            click.echo(
                f"{club_id}: cannot be read. For the cause, run bunco rebuild --club {club_id}.", err=True
            )
    return left_out


def recount(context: Context) -> str:
    return f"{context.club_id}: recounted {counted(rebuild(context), 'evening')}."
