"""List clubs, and read and edit their settings."""

from contextlib import suppress
from datetime import datetime

from pydantic import Field

from chalicelib.club.club import Club, ClubSettings, Settings, TimeZone
from chalicelib.club.keys import find_key
from chalicelib.core.model import Flag, Id
from chalicelib.core.names import Name
from chalicelib.core.versions import check_overwrite, etag_of
from chalicelib.service.access.links import records_for
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.facts import CurrencyChanged, RulesChanged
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
    same_kitty: Flag = Field(
        False, description="With a new `currency`: it is only a new sign. Otherwise a new kitty begins."
    )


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


def remembered_clubs(context: Context, keys: list[tuple[str, str]]) -> list[Named]:
    """Of these clubs, each with a key, those that the key still opens."""
    clubs = _readable(context.docs, [club_id for club_id, _ in keys])
    found = {}
    for club_id, key in keys:
        with suppress(Damaged):
            if club_id in clubs and find_key(key, records_for(context.in_club(club_id), key)):
                found[club_id] = Named(id=club_id, name=clubs[club_id].settings.name)
    return list(found.values())


@act
def edit_club(context: Context, changes: ClubEdit, if_match: str | None = None) -> Stored[ClubView]:
    """Settings and house rules that are not named stay as they are."""
    before = context.club.settings
    given = {name: value for name, value in changes.given().items() if name in Settings.model_fields}
    settings = before.but(**given | {"rules": before.rules.edited(changes.rules)})
    if if_match is not None and settings != before:
        check_overwrite("club", before, etag_of(before), if_match)
    context.save_club(context.club.but(settings=settings))
    if settings.currency != before.currency:
        context.announce(CurrencyChanged(before=before.currency, new_kitty=not changes.same_kitty))
    if settings.rules != before.rules:
        context.announce(RulesChanged(before=before.rules))
    return read_club(context)
