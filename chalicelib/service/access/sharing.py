"""The links that are passed on: the group chat's, a hostess's, a calendar's, and the club itself."""

from dataclasses import replace

from chalicelib.club.club import Club
from chalicelib.club.keys import KeyKind, KeyRecord, find_key, of_same_person, without_person
from chalicelib.core.errors import Conflict
from chalicelib.core.model import Model
from chalicelib.core.names import Name
from chalicelib.service.access.keys import (
    IssuedKey,
    NewKey,
    NewScorerKey,
    Order,
    issue_club_key,
    issue_key,
    issue_scorer_key,
)
from chalicelib.service.access.links import records_for
from chalicelib.service.acts import act
from chalicelib.service.context import Context

# As a request's id, this makes two taps at once give one link.
ONLY_ONE = "the one link"


def find_member_link_key(context: Context) -> str | None:
    """Never for a personal key, which would gain the power to act for everyone."""
    caller = context.caller
    if caller.is_personal or not caller.sees_private or context.is_volunteer:
        return None
    if caller.role == "member":
        return caller.key
    return _first(context.club.keys, "member")


@act
def member_link_key(context: Context) -> str | None:
    """An organiser makes it if there is none, so this is not for a GET."""
    key = find_member_link_key(context)
    if key is None and context.caller.role == "organiser":
        return issue_key(context, NewKey(kind="member", label="Group chat"), ONLY_ONE).key
    return key


def find_evening_key(context: Context, evening_id: str, kind: KeyKind) -> str | None:
    return _first(context.evening(evening_id).live_keys(context.now()), kind)


@act
def host_key(context: Context, evening_id: str) -> str:
    """Made if there is none, so this is not for a GET. Whoever calls it decides who may have it."""
    wanted = NewScorerKey(kind="host")
    return (
        find_evening_key(context, evening_id, "host")
        or issue_scorer_key(context, evening_id, wanted, ONLY_ONE).key
    )


def feed_key(context: Context) -> str | None:
    """Members and organisers have one. Nothing is written."""
    caller = context.caller
    if caller.role not in ("organiser", "member", "feed") or caller.key_id is None:
        return None
    records = records_for(context, caller.key_id)
    return next((record.feed_key for record in records if record.id == caller.key_id), None)


def _first(records: list[KeyRecord], kind: KeyKind) -> str | None:
    return next((record.key for record in records if record.kind == kind), None)


def find_reading_key(context: Context) -> str | None:
    """For a page that is passed on: a key that can only look."""
    caller = context.caller
    if caller.role == "viewer":
        return caller.key
    return _first(context.club.keys, "viewer") if caller.role in ("organiser", "member") else None


class Successor(Model):
    label: Name = "Successor"


class TakenOver(Model):
    ended: str | None


@act
def name_successor(context: Context, successor: Successor, request_id: str | None = None) -> IssuedKey:
    """The caller's key lasts until the new one takes over, so a link lost on the way locks nobody out."""
    club, own_id = context.club, context.caller.key_id
    order = replace(Order.of(context, "organiser", successor.label, request_id), succeeds=own_id)
    hers = [each.id for own in club.keys if own.id == own_id for each in of_same_person(club.keys, own)]
    if not order.filled_in(club.keys):  # a club has one successor
        context.save_club(club.but(keys=[record for record in club.keys if record.succeeds not in hers]))
    return issue_club_key(context, order)


def is_handed_to(context: Context, key: str) -> bool:
    """Whether the caller's link hands the club on, and `key` is not of whoever sent it."""
    sender = predecessor(context.club, context.caller.key_id)
    return sender is not None and not find_key(key, of_same_person(context.club.keys, sender))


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
    if ending:
        context.save_club(club.but(keys=without_person(club.keys, of_same_person(club.keys, ending))))
    return TakenOver(ended=ending.id if ending else None)
