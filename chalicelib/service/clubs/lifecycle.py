"""Create and delete clubs. A club's id names one generation at a time, and a job sweeps the others away."""

import math
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from chalicelib.club.club import Club, ClubSettings, DirectoryEntry, Settings
from chalicelib.club.jobs import Job
from chalicelib.club.keys import find_key
from chalicelib.core.errors import Conflict, Impossible, Unavailable
from chalicelib.game.rules import HouseRules
from chalicelib.service import jobs
from chalicelib.service.access.invitations import check_may_start_club, spend_invitation
from chalicelib.service.access.keys import mint_organiser_key
from chalicelib.service.access.tv import forget_tv_codes
from chalicelib.service.acts import act, run
from chalicelib.service.clubs.clubs import CreatedClub, read_club
from chalicelib.service.context import Context
from chalicelib.service.responses import Named
from chalicelib.store import generations, kinds
from chalicelib.store.addresses import Generation
from chalicelib.store.documents import Documents
from chalicelib.store.formats import Damaged

FILLING = "filling"  # the id of the job that restores or upgrades a club


@act
def create_club(
    context: Context, club_id: str, wanted: ClubSettings, request_id: str | None = None
) -> CreatedClub:
    """The same caller and `request_id` get the same club and key again, while that key works."""
    record, issued = mint_organiser_key(context, "Organiser", request_id)
    stored = context.read(kinds.club(club_id))
    if stored is None:
        fields = {name: getattr(wanted, name) for name in Settings.model_fields}
        settings = Settings(**fields | {"rules": HouseRules().edited(wanted.rules)})
        club = Club(settings=settings, created_at=record.created_at, generation="", keys=[record])
        club.check_names(None)
        spend_invitation(context)
        begin_generation(context, club_id, club)
    elif not find_key(issued.key, stored.keys):  # only this very request has that key
        check_may_start_club(context)
        raise Conflict(f"A club with the id {club_id} exists already.", "id")
    view = read_club(context.in_club(club_id)).value
    return CreatedClub.model_construct(**dict(view), organiser_key=issued.key)


def begin_generation(context: Context, club_id: str, club: Club) -> Context:
    """Within an act. Earlier generations stay listed until `end_generations`."""
    tag = secrets.token_hex(8)
    listed = DirectoryEntry(generations=[*_generations(context, club_id), tag])
    context.unit.stage(kinds.directory().at(club_id), listed)
    context.unit.stage(kinds.club(club_id), club.but(generation=tag))
    return context.in_club(club_id)


def end_generations(context: Context, club_id: str, but_for: str | None = None) -> None:
    """Within an act."""
    for tag in _generations(context, club_id):
        if tag != but_for:
            jobs.begin(replace(context, generation=Generation(club_id, tag)), "sweep", f"sweep-{tag}")
    listed = DirectoryEntry(generations=[but_for]) if but_for else None
    context.unit.stage(kinds.directory().at(club_id), listed)


def delete_club(context: Context, confirm: str, seconds: float = jobs.SLICE_SECONDS) -> Named:
    """It is gone at once. Its documents follow."""

    def delete(inside: Context) -> Named:
        deleted = Named(id=inside.club_id, name=inside.club.settings.name)
        _remove(inside)
        return deleted

    _check_confirmed(context.club_id, confirm)
    deleted = run(context.afresh(), delete)
    with suppress(Unavailable):
        jobs.carry_on(context, "sweep-", seconds)
    return deleted


def is_in_ruins(docs: Documents, club_id: str) -> bool:
    """Whether the club is listed, but its own document is missing or damaged."""
    try:
        return docs.read(kinds.club(club_id)) is None and docs.read(kinds.directory().at(club_id)) is not None
    except Damaged:
        return True


def clear_ruins(context: Context, club_id: str, confirm: str) -> None:
    _check_confirmed(club_id, confirm)
    context = replace(context.afresh(), generation=Generation(club_id))
    run(context, _remove)
    jobs.carry_on(context, "sweep-", math.inf)


def sweep_generation(context: Context, job: Job) -> Iterator[tuple[int, int]]:
    generations.wait_for_writers(context.docs)
    for done, _ in enumerate(generations.sweep(context.docs.store, context.generation), job.done + 1):
        yield done, done + 1


def _remove(context: Context) -> None:
    jobs.cancel(context, FILLING)
    end_generations(context, context.club_id)
    forget_tv_codes(context)
    context.unit.stage(context.club_ref, None)


def _generations(context: Context, club_id: str) -> list[str]:
    entry = context.read(kinds.directory().at(club_id))
    tags = entry.generations if entry else []
    with suppress(Damaged):
        if club := context.read(kinds.club(club_id)):
            tags = [*tags, club.generation]
    return list(dict.fromkeys(tags))


def _check_confirmed(club_id: str, confirm: str) -> None:
    if confirm != club_id:
        raise Impossible(f"Deleting cannot be undone. To confirm, give the club's id: {club_id}.", "confirm")
