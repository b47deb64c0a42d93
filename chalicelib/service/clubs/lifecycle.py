"""Create and delete clubs."""

import secrets
from collections.abc import Callable

from chalicelib.club.club import Club, ClubSettings, DirectoryEntry, Settings
from chalicelib.club.keys import find_key
from chalicelib.core.errors import Conflict, Impossible, NotFound
from chalicelib.service.access.keys import mint
from chalicelib.service.clubs.clubs import CreatedClub, read_club
from chalicelib.service.context import Context
from chalicelib.service.responses import Named
from chalicelib.store import kinds, lives
from chalicelib.store.addresses import Life
from chalicelib.store.documents import Documents
from chalicelib.store.formats import Damaged


def create_club(
    context: Context, club_id: str, wanted: ClubSettings, request_id: str | None = None
) -> CreatedClub:
    """The same caller and `request_id` get the same club and key again, while that key works."""

    def create(stored: Club | None) -> Club:
        # Only this very request has this key: it was sent twice, or its put lost the reply.
        if stored and not find_key(issued.key, stored.keys):
            raise Conflict(f"A club with the id {club_id} exists already.", "id")
        return stored or club

    record, issued = mint(context, "organiser", "Organiser", request_id)
    settings = Settings(**{name: getattr(wanted, name) for name in Settings.model_fields})
    club = Club(settings=settings, created_at=record.created_at, epoch=new_epoch(), keys=[record])
    club.check_names(None)
    view = read_club(begin_life(context, club_id, create)).value
    return CreatedClub.model_construct(**dict(view), organiser_key=issued.key)


def new_epoch() -> str:
    return secrets.token_hex(8)


def begin_life(context: Context, club_id: str, claim: Callable[[Club | None], Club]) -> Context:
    """One conditional put of the club's document decides whose the id is."""
    context = context.afresh()
    context.docs.update(kinds.directory().at(club_id), lambda entry: entry or DirectoryEntry())
    life = Life(club_id, context.docs.update(kinds.club(club_id), claim).life_tag)
    lives.register(context.docs, life)
    context = context.afresh()
    if not lives.is_living(context.read(kinds.club(club_id)), life):
        lives.sweep(context.docs, club_id)
        raise Conflict(f"Someone else has just deleted or replaced the club {club_id}.", "id")
    return context.in_club(club_id)


def delete_club(context: Context, confirm: str) -> Named:
    """The club's own document goes last, so that a deletion that was cut short can be run again."""
    _check_confirmed(context.club_id, confirm)
    ref = kinds.club(context.club_id)
    club = context.docs.update(ref, lambda stored: context.existing(stored).but(state="deleting"))
    lives.sweep(context.docs, context.club_id)
    return Named(id=context.club_id, name=club.settings.name)


def is_in_ruins(docs: Documents, club_id: str) -> bool:
    """Whether the club is listed, but its own document is missing or damaged."""
    try:
        return docs.read(kinds.club(club_id)) is None and docs.read(kinds.directory().at(club_id)) is not None
    except Damaged:
        return True


def clear_ruins(docs: Documents, club_id: str, confirm: str) -> None:
    _check_confirmed(club_id, confirm)
    if not is_in_ruins(docs, club_id):
        raise NotFound(f"There is no club with the id {club_id}.", "club")
    docs.delete_as_read(kinds.club(club_id))
    lives.sweep(docs, club_id)


def _check_confirmed(club_id: str, confirm: str) -> None:
    if confirm != club_id:
        raise Impossible(f"Deleting cannot be undone. To confirm, give the club's id: {club_id}.", "confirm")
