"""List clubs, and read and edit their settings."""

from contextlib import suppress
from datetime import datetime

from pydantic import Field

from chalicelib.club.club import Club, ClubSettings, TimeZone
from chalicelib.club.keys import find_key
from chalicelib.core.model import Id
from chalicelib.core.names import Name
from chalicelib.core.versions import check_overwrite, etag_of
from chalicelib.service.access.personal import records_for
from chalicelib.service.clubs.planned_rules import pass_rules_on
from chalicelib.service.context import NOBODY, Context, outside_clubs
from chalicelib.service.responses import Listing, Named, Paging, Stored
from chalicelib.store import kinds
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


def read_club(context: Context) -> Stored[ClubView]:
    club = context.club
    view = ClubView.model_construct(**dict(club.settings), id=context.club_id, created_at=club.created_at)
    return Stored(view, etag_of(club.settings))


def club_ids(docs: Documents) -> list[str]:
    return docs.names(kinds.directory())


def list_clubs(docs: Documents, paging: Paging) -> ClubList:
    ids, following = paging.of({i: i for i in docs.each(kinds.directory(), paging.after, paging.limit + 1)})
    clubs = [Named(id=club_id, name=club.settings.name) for club_id, club in _readable(docs, ids).items()]
    return ClubList(clubs=clubs, next=following)


def _readable(docs: Documents, ids: list[str]) -> dict[str, Club]:
    """One club's damage must not hide the others."""
    docs.fetch(*map(kinds.club, ids))
    found = {}
    for club_id in ids:
        with suppress(Damaged):
            if club := docs.read(kinds.club(club_id)):
                found[club_id] = club
    return found


def remembered_clubs(docs: Documents, keys: list[tuple[str, str]]) -> list[Named]:
    """Of these clubs, each with a key, those that the key still opens."""
    clubs = _readable(docs, [club_id for club_id, _ in keys])
    outside = outside_clubs(docs, NOBODY)
    found = {
        i: clubs[i] for i, key in keys if i in clubs and find_key(key, records_for(outside.in_club(i), key))
    }
    return [Named(id=club_id, name=club.settings.name) for club_id, club in found.items()]


def edit_club(context: Context, changes: ClubEdit, if_match: str | None = None) -> Stored[ClubView]:
    """Settings and house rules that are not named stay as they are."""

    def edit(club: Club) -> Club:
        rules = club.settings.rules.but(**changes.rules.given())
        settings = club.settings.but(**changes.given() | {"rules": rules})
        if if_match is not None and settings != club.settings:
            check_overwrite("club", club.settings, etag_of(club.settings), if_match)
        if settings.currency != club.settings.currency:
            club = club.but(first_currency=club.first_currency or club.settings.currency)
        return club.but(settings=settings)

    before = context.club.settings.rules
    pass_rules_on(context, before, context.change_club(edit).settings.rules)
    return read_club(context)
