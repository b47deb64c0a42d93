"""The site as whoever hosts it sees it: her contact, the version, and how each club is doing."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated

from pydantic import Field

from chalicelib import __version__
from chalicelib.club.changes import Changes
from chalicelib.club.site import Site
from chalicelib.core.errors import Unavailable
from chalicelib.core.model import Editable
from chalicelib.core.names import Name
from chalicelib.service.acts import act
from chalicelib.service.clubs.clubs import list_clubs
from chalicelib.service.clubs.desk import read_desk
from chalicelib.service.context import Context
from chalicelib.service.responses import Listing, Named, Paging
from chalicelib.store import kinds
from chalicelib.store.formats import Damaged

_SITE = kinds.SITE.of(kinds.NO_CLUB)


class SiteSettings(Editable):
    read_only = frozenset({"version"})

    contact: Annotated[Name | None, Field(description="Shown to anyone who meets a locked page.")] = None


class SiteView(SiteSettings):
    version: str


class HostedClub(Named):
    active_at: datetime | None = Field(description="Its last change.")
    downloaded_at: datetime | None = Field(description="When an organiser last downloaded a backup.")


class HostedClubs(Listing):
    clubs: list[HostedClub]


def read_site(context: Context) -> SiteView:
    return SiteView(contact=(context.read(_SITE) or Site()).contact, version=__version__)


def site_contact(context: Context) -> str | None:
    """For a page that says what went wrong, which must not go wrong itself."""
    with suppress(Unavailable, Damaged):
        return read_site(context).contact
    return None


@act
def edit_site(context: Context, settings: SiteSettings) -> SiteView:
    context.unit.stage(_SITE, Site(contact=settings.contact))
    return read_site(context)


def hosted_clubs(context: Context, paging: Paging) -> HostedClubs:
    listed = list_clubs(context.docs, paging)
    inside = [context.in_club(club.id) for club in listed.clubs]
    context.docs.fetch(*(kind.of(each.generation) for each in inside for kind in (kinds.CHANGES, kinds.DESK)))
    clubs = []
    for club, each in zip(listed.clubs, inside, strict=True):
        active_at = (each.read(kinds.CHANGES.of(each.generation)) or Changes()).active_at
        clubs.append(
            HostedClub(**dict(club), active_at=active_at, downloaded_at=read_desk(each).backed_up_at)
        )
    return HostedClubs(clubs=clubs, next=listed.next)
