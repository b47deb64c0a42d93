"""Who a key belongs to, what that lets its holder do, and how a refusal may name a player."""

import hmac
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from functools import partial

from chalicelib.club.initials import with_initial
from chalicelib.club.keys import KeyRecord, evening_in, find_feed_key, find_key, key_hash
from chalicelib.core.errors import Forbidden, KeyNeeded
from chalicelib.game.judging import NameOf
from chalicelib.service.access.invitations import find_invitation
from chalicelib.service.access.links import records_for
from chalicelib.service.context import Caller, Context, Role

PUBLIC = Caller("public")


class Need(Enum):
    """Each value: the roles that are let in, strongest first."""

    NOTHING = ()
    OPERATE = ("operator",)
    START = ("operator", "invited")
    ORGANISE = ("organiser",)
    HOST = ("organiser", "host")  # one evening
    SCORE = ("organiser", "host", "scorer")
    HAND_IN = ("organiser", "host", "scorer", "member")
    MEMBER = ("organiser", "member")
    INSIDE = ("organiser", "host", "member")  # what is private of one evening
    FOLLOW = ("organiser", "host", "scorer", "member", "viewer", "public")  # one evening
    VIEW = ("organiser", "member", "viewer", "public")
    FEED = ("feed",)
    ANY = ("organiser", "member", "host", "scorer", "viewer", "public")

    @property
    def roles(self) -> tuple[Role, ...]:
        roles: tuple[Role, ...] = self.value
        return roles


def is_operator(key: str, operator_hash: str | None) -> bool:
    return operator_hash is not None and hmac.compare_digest(key_hash(key), operator_hash)


def identify(context: Context, key: str, evening_id: str | None, operator_hash: str | None) -> Caller | None:
    if is_operator(key, operator_hash):
        return Caller("operator", "the operator", key)
    if not context.club_id:
        return Caller("invited", "an invitation", key) if find_invitation(context, key) else None
    evening = context.find_evening(evening_id) if evening_id else None
    if record := find_key(key, evening.live_keys(context.now()) if evening else []):
        return replace(_holder(context, record, key), evening=evening_id)
    records = records_for(context, key)
    if record := find_key(key, records):
        return _holder(context, record, key)
    if record := find_feed_key(key, records):
        return replace(_holder(context, record, key), role="feed")
    return None


def evening_opened_by(context: Context, keys: Sequence[str]) -> str | None:
    """For the one route that takes an evening's key without naming the evening."""
    for key in keys:
        evening_id = evening_in(key)
        evening = context.find_evening(evening_id) if evening_id else None
        if evening and not evening.deleted_at and find_key(key, evening.live_keys(context.now())):
            return evening_id
    return None


def _holder(context: Context, record: KeyRecord, key: str) -> Caller:
    return Caller(
        record.kind,
        f"{record.label} ({record.kind} key {record.id[:4]})",
        key,
        key_id=record.id,
        key_label=record.label,
        player=context.merges.person_if_any(record.player),
        is_personal=record.player is not None,
    )


def admit(
    context: Context, need: Need, keys: Sequence[str], evening_id: str | None, operator_hash: str | None
) -> Context:
    """The context for the strongest of the keys that the need lets in."""
    if need is Need.ANY:
        evening_id = evening_opened_by(context, keys)
    callers = [caller for key in keys if (caller := identify(context, key, evening_id, operator_hash))]
    callers += [
        replace(each, role="host", evening=evening_id)
        for each in callers
        if _hosts(context, each, evening_id)
    ]
    public = [PUBLIC] if context.club_id and context.club.settings.public else []
    for role in need.roles:
        for caller in callers + public:
            if caller.role == role:
                readmit = partial(
                    admit, need=need, keys=keys, evening_id=evening_id, operator_hash=operator_hash
                )
                return replace(context, caller=caller, readmit=readmit)
    wanted = " or ".join(role for role in need.roles if role != "public")
    if callers:
        raise Forbidden(f"The {callers[0].role} key cannot do this. It takes the {wanted} key.")
    if keys:
        raise KeyNeeded(f"This key does not work here; it may have been revoked. It takes the {wanted} key.")
    raise KeyNeeded(f"This is private. It takes the {wanted} link or key.")


def _hosts(context: Context, caller: Caller, evening_id: str | None) -> bool:
    """A member's own link runs the night that she hosts, for as long as a link of that night would."""
    evening = context.find_evening(evening_id) if evening_id and caller.is_personal else None
    if evening is None or caller.role != "member" or evening.fundraiser or evening.has_ended(context.now()):
        return False
    return context.merges.person_if_any(evening.host) == caller.player


def as_picked(context: Context, player: str) -> Context:
    """With the name that was picked on a device, where the key leaves that open."""
    caller = context.caller
    if caller.role not in Need.MEMBER.roles or caller.is_personal or not player:
        return context
    if player not in context.roster.players:
        return context
    return replace(context, caller=replace(caller, player=context.merges.person(player)))


def check_may_act_for(context: Context, player: str) -> None:
    """The group's link acts for anyone, as a paper sign-up sheet does."""
    caller = context.caller
    if not caller.sees_private:
        raise Forbidden(f"The {caller.role} key cannot do this. It takes the organiser or member key.")
    if caller.is_personal and not caller.runs_evening and context.merges.person(player) != caller.player:
        raise Forbidden("This link is one player's own, and acts for nobody else.", "player")


def name_in_refusals(context: Context) -> NameOf:
    """A scorer may send any id, and must not get the full name of someone who did not come."""

    def name(player: str) -> str:
        is_stranger = context.caller.role == "scorer" and player not in context.known_to_scorer()
        if is_stranger and player in context.roster.players:
            return with_initial(context.roster.name(player))
        return context.shown.name(player)

    return name
