"""Keys and links."""

from pydantic import Field

from chalicelib.api.paths import C, E
from chalicelib.core.model import Model
from chalicelib.gateway.call import Call
from chalicelib.gateway.links import calendar_url
from chalicelib.gateway.routes import Routes
from chalicelib.service.access import keys, links, sharing, tv
from chalicelib.service.access.admission import Need
from chalicelib.service.access.tv import CodeForTv
from chalicelib.service.context import Context, Role
from chalicelib.service.responses import Paging

route = Routes("Clubs and keys")


class Me(Model):
    role: Role
    player: str | None = Field(description="For a member key that acts as her alone.")
    evening: str | None = Field(description="For a host key or a scorer key.")
    calendar_url: str | None = Field(
        repr=False, description="Members and organisers have one. It is a secret."
    )


class Revocation(Model):
    with_links: bool = Field(True, description="Also revoke the keys made with it, but for organisers'.")


@route("GET", C + "/me", Need.ANY)
def read_me(call: Call, context: Context) -> Me:
    """Say who a key is."""
    caller = context.caller
    return Me(
        role=caller.role,
        player=caller.player,
        evening=caller.evening,
        calendar_url=calendar_url(call, context),
    )


@route("POST", C + "/organiser-key", Need.OPERATE, status=201)
def replace_organiser_key(context: Context) -> keys.IssuedKey:
    """Replace a lost organiser key. All earlier organiser keys stop working."""
    return keys.replace_organiser_keys(context)


@route("POST", C + "/keys", Need.ORGANISE, status=201)
def issue_key(context: Context, body: keys.NewKey) -> keys.IssuedKey:
    """Make a viewer key, a member key (the group's, or one player's own), or another organiser key."""
    return keys.issue_key(context, body)


@route("GET", C + "/keys", Need.ORGANISE)
def list_keys(context: Context, query: Paging) -> keys.KeyList:
    """List the club's keys and who made each. All are shown but organiser keys, which are not kept."""
    return keys.list_keys(links.club_records(context), query)


@route("DELETE", C + "/keys/{key_id}", Need.ORGANISE)
def revoke_key(context: Context, key_id: str, query: Revocation) -> keys.RevokedKey:
    """Revoke a key, and the keys that were made with it. The last organiser key cannot be revoked."""
    return keys.revoke_key(context, key_id, query.with_links)


@route("POST", C + "/successor", Need.ORGANISE, status=201)
def name_successor(context: Context, body: sharing.Successor) -> keys.IssuedKey:
    """Hand the club on: make an organiser key that ends yours when it takes over."""
    return sharing.name_successor(context, body)


@route("POST", C + "/take-over", Need.ORGANISE)
def take_over(context: Context) -> sharing.TakenOver:
    """As a successor, end the key that named you. The keys that were made with it stay. Safe to repeat."""
    return sharing.take_over(context)


@route("GET", C + "/links", Need.ORGANISE)
def list_links(context: Context, query: Paging) -> links.LinkList:
    """List all the keys of the club and of its evenings, with who made each."""
    return links.list_links(context, query)


@route("POST", E + "/keys", Need.HOST, status=201)
def issue_scorer_key(context: Context, evening: str, body: keys.NewScorerKey) -> keys.IssuedKey:
    """Make a scorer, host or viewer key for one evening."""
    return keys.issue_scorer_key(context, evening, body)


@route("GET", E + "/keys", Need.HOST)
def list_scorer_keys(context: Context, evening: str, query: Paging) -> keys.KeyList:
    """List an evening's keys. A host key is not shown the host keys."""
    return keys.list_keys(keys.evening_records(context, evening), query)


@route("DELETE", E + "/keys/{key_id}", Need.HOST)
def revoke_scorer_key(context: Context, evening: str, key_id: str) -> links.KeyView:
    """Revoke a scorer key, or as an organiser a host key."""
    return keys.revoke_scorer_key(context, evening, key_id)


@route("POST", E + "/tv-code", Need.HOST)
def make_tv_code(context: Context, evening: str) -> CodeForTv:
    """Get a code that, typed at `/tv` within ten minutes, opens this evening's board."""
    return tv.make_tv_code(context, evening)
