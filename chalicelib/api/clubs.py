"""Clubs and their keys."""

from dataclasses import replace

from chalicelib.api.paths import C, E
from chalicelib.core.model import Model
from chalicelib.gateway.routes import Routes
from chalicelib.service.access import keys
from chalicelib.service.access.admission import Need
from chalicelib.service.clubs import clubs
from chalicelib.service.context import Desk
from chalicelib.service.responses import Named, Paging, Stored

route = Routes("Clubs and keys")


class Confirmation(Model):
    confirm: str = ""


@route("POST", "/v1/clubs", Need.OPERATE, status=201)
def create_club(desk: Desk, body: clubs.NewClub) -> clubs.CreatedClub:
    """Create a club. Its organiser key is shown this once."""
    return clubs.create_club(replace(desk, club_id=body.id), body)


@route("GET", "/v1/clubs", Need.OPERATE)
def list_clubs(desk: Desk, query: Paging) -> clubs.ClubList:
    """List the clubs."""
    return clubs.list_clubs(desk.docs, query)


@route("GET", C, Need.VIEW)
def read_club(desk: Desk) -> Stored[clubs.ClubView]:
    """Read a club's settings and house rules."""
    return clubs.read_club(desk)


@route("PATCH", C, Need.ORGANISE)
def edit_club(desk: Desk, body: clubs.ClubEdit, if_match: str | None) -> Stored[clubs.ClubView]:
    """Change settings or house rules. What is left out stays. New rules apply to new evenings."""
    return clubs.edit_club(desk, body, if_match)


@route("DELETE", C, Need.ORGANISE, unfinished_club=True)
def delete_club(desk: Desk, query: Confirmation) -> Named:
    """Delete a club for good. `confirm` must repeat its id."""
    return clubs.delete_club(desk, query.confirm)


@route("POST", C + "/organiser-key", Need.OPERATE, status=201, unfinished_club=True)
def replace_organiser_key(desk: Desk) -> keys.IssuedKey:
    """Replace a lost organiser key. All earlier organiser keys stop working."""
    return keys.replace_organiser_keys(desk)


@route("POST", C + "/keys", Need.ORGANISE, status=201)
def issue_key(desk: Desk, body: keys.NewKey) -> keys.IssuedKey:
    """Make a viewer key, or another organiser key."""
    return keys.issue_key(desk, body)


@route("GET", C + "/keys", Need.ORGANISE)
def list_keys(desk: Desk, query: Paging) -> keys.KeyList:
    """List the club's keys, without the keys themselves."""
    return keys.list_keys(desk.club.keys, query)


@route("DELETE", C + "/keys/{key_id}", Need.ORGANISE)
def revoke_key(desk: Desk, key_id: str) -> keys.KeyView:
    """Revoke a key. The last organiser key cannot be revoked."""
    return keys.revoke_key(desk, key_id)


@route("POST", E + "/keys", Need.ORGANISE, status=201)
def issue_scorer_key(desk: Desk, evening: str, body: keys.NewScorerKey) -> keys.IssuedKey:
    """Make a scorer key for one evening."""
    return keys.issue_scorer_key(desk, evening, body)


@route("GET", E + "/keys", Need.ORGANISE)
def list_scorer_keys(desk: Desk, evening: str, query: Paging) -> keys.KeyList:
    """List an evening's scorer keys."""
    return keys.list_keys(desk.evening(evening).keys, query)


@route("DELETE", E + "/keys/{key_id}", Need.ORGANISE)
def revoke_scorer_key(desk: Desk, evening: str, key_id: str) -> keys.KeyView:
    """Revoke a scorer key."""
    return keys.revoke_scorer_key(desk, evening, key_id)
