"""Create, list, edit and delete clubs."""

import secrets
from datetime import datetime

from pydantic import Field

from chalicelib.club.club import Club, ClubSettings, DirectoryEntry, TimeZone
from chalicelib.club.keys import find_key
from chalicelib.core.errors import Conflict, Impossible, NotFound
from chalicelib.core.model import Id
from chalicelib.core.names import Name
from chalicelib.core.versions import check_overwrite, etag_of
from chalicelib.service.access.keys import mint
from chalicelib.service.context import Context
from chalicelib.service.responses import Listing, Named, Paging, Stored
from chalicelib.store import layout
from chalicelib.store.documents import Documents
from chalicelib.store.formats import Damaged


class NewClub(ClubSettings):
    id: Id


class ClubEdit(ClubSettings):
    # The defaults only make these optional: a field that is left out is never applied.
    name: Name = Field(default_factory=str)
    timezone: TimeZone = Field(default_factory=str)


class ClubView(NewClub):
    created_at: datetime


class CreatedClub(ClubView):
    organiser_key: str = Field(repr=False, description="Shown here only.")


class ClubList(Listing):
    clubs: list[Named]


def create_club(context: Context, settings: ClubSettings) -> CreatedClub:
    record, issued = mint(context, "organiser", "Organiser")
    own = ClubSettings(**{name: getattr(settings, name) for name in ClubSettings.model_fields})
    claim(context, Club(settings=own, created_at=record.created_at, epoch=new_epoch(), keys=[record]))
    return CreatedClub(**dict(read_club(context).value), organiser_key=issued.key)


def new_epoch() -> str:
    return secrets.token_hex(8)


def claim(context: Context, club: Club) -> None:
    def create(stored: Club | None) -> Club:
        # The same epoch is this very request, after a put that lost its reply.
        if stored and stored.epoch != club.epoch:
            raise Conflict(f"A club with the id {context.club_id} exists already.", "id")
        return stored or club

    context.docs.update(layout.directory().at(context.club_id), lambda _: DirectoryEntry())
    context.docs.update(layout.club(context.club_id), create)


def read_club(context: Context) -> Stored[ClubView]:
    club = context.club
    view = ClubView(**dict(club.settings), id=context.club_id, created_at=club.created_at)
    return Stored(view, etag_of(club.settings))


def club_ids(docs: Documents) -> list[str]:
    return docs.names(layout.directory())


def list_clubs(docs: Documents, paging: Paging) -> ClubList:
    ids, following = paging.of({i: i for i in docs.each(layout.directory(), paging.after, paging.limit + 1)})
    docs.fetch(*map(layout.club, ids))
    clubs = [Named(id=i, name=club.settings.name) for i in ids if (club := docs.read(layout.club(i)))]
    return ClubList(clubs=clubs, next=following)


def remembered_clubs(docs: Documents, keys: list[tuple[str, str]]) -> list[Named]:
    """Of these clubs, each with a key, those that the key still opens."""
    docs.fetch(*(layout.club(club_id) for club_id, _ in keys))
    found = {i: club for i, key in keys if (club := docs.read(layout.club(i))) and find_key(key, club.keys)}
    return [Named(id=club_id, name=club.settings.name) for club_id, club in found.items()]


def edit_club(context: Context, changes: ClubEdit, if_match: str | None = None) -> Stored[ClubView]:
    """Settings and house rules that are not named stay as they are."""

    def edit(club: Club) -> Club:
        rules = club.settings.rules.but(**changes.rules.given())
        settings = club.settings.but(**changes.given() | {"rules": rules})
        if if_match is not None and settings != club.settings:
            check_overwrite("club", club.settings, etag_of(club.settings), if_match)
        return club.but(settings=settings)

    context.change_club(edit)
    return read_club(context)


def delete_club(context: Context, confirm: str) -> Named:
    """The club's own document goes last, so that a deletion that was cut short can be run again."""
    if confirm != context.club_id:
        raise Impossible(
            f"Deleting cannot be undone. To confirm, give the club's id: {context.club_id}.", "confirm"
        )
    docs, club_id, name = context.docs, context.club_id, context.club_id
    try:
        name = context.change_club(lambda club: club.but(state="deleting")).settings.name
    except (Damaged, NotFound):  # what is left of a club can still be cleared away
        if docs.read(layout.directory().at(club_id)) is None:
            raise
    for evening_id in docs.names(layout.evenings(club_id)):
        docs.delete_all(layout.rounds(club_id, evening_id))
        docs.delete(layout.cards(club_id, evening_id))
        docs.delete(layout.evenings(club_id).at(evening_id))
    docs.delete_all(layout.tallies(club_id))
    docs.delete_all(layout.standings(club_id))
    docs.delete(layout.calendar(club_id))
    docs.delete(layout.roster(club_id))
    docs.delete(layout.club(club_id))
    docs.delete(layout.directory().at(club_id))
    return Named(id=club_id, name=name)
