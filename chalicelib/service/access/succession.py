"""Hand a club to a successor. The links that the old organiser made stay alive."""

from dataclasses import replace

from chalicelib.club.club import Club
from chalicelib.club.keys import KeyRecord
from chalicelib.core.errors import Conflict
from chalicelib.core.model import Model
from chalicelib.core.names import Name
from chalicelib.service.access.keys import IssuedKey, issue_club_key
from chalicelib.service.access.minting import Order
from chalicelib.service.acts import act
from chalicelib.service.context import Context


class Successor(Model):
    label: Name = "Successor"


class TakenOver(Model):
    ended: str | None


@act
def name_successor(context: Context, successor: Successor, request_id: str | None = None) -> IssuedKey:
    """The caller's key lasts until the new one takes over, so a link lost on the way locks nobody out."""
    order = Order.of(context, "organiser", successor.label, request_id)
    return issue_club_key(context, replace(order, succeeds=context.caller.key_id))


def predecessor(club: Club, key_id: str | None) -> KeyRecord | None:
    by_id = {record.id: record for record in club.keys}
    own = by_id.get(key_id or "")
    return by_id.get(own.succeeds or "") if own else None


@act
def take_over(context: Context) -> TakenOver:
    """An act of its own, since a chat app opens a link just to preview it."""
    club, own_id = context.club, context.caller.key_id
    if not any(record.id == own_id and record.succeeds for record in club.keys):
        raise Conflict("The club was not handed to this link, so there is nothing to take over.")
    ending = predecessor(club, own_id)
    context.save_club(club.but(keys=[record for record in club.keys if record is not ending]))
    return TakenOver(ended=ending.id if ending else None)
