"""Who a key belongs to, and what that lets her do."""

import hmac
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum

from chalicelib.club.keys import find_key, key_hash
from chalicelib.core.errors import Forbidden, KeyNeeded, NotFound
from chalicelib.service.context import Caller, Desk, Role
from chalicelib.store import layout

PUBLIC = Caller("public")


class Need(Enum):
    """Each value: the roles that are let in, strongest first."""

    NOTHING = ()
    OPERATE = ("operator",)
    ORGANISE = ("organiser",)
    SCORE = ("organiser", "scorer")
    FOLLOW = ("organiser", "scorer", "viewer", "public")  # one evening
    VIEW = ("organiser", "viewer", "public")

    @property
    def roles(self) -> tuple[Role, ...]:
        roles: tuple[Role, ...] = self.value
        return roles


def is_operator(key: str, operator_hash: str | None) -> bool:
    return operator_hash is not None and hmac.compare_digest(key_hash(key), operator_hash)


def identify(desk: Desk, key: str, evening_id: str | None, operator_hash: str | None) -> Caller | None:
    if is_operator(key, operator_hash):
        return Caller("operator", "the operator", key)
    if not desk.club_id:
        return None
    evening = desk.docs.read(layout.evenings(desk.club_id).at(evening_id)) if evening_id else None
    record = find_key(key, desk.club.keys + (evening.keys if evening else []))
    return Caller(record.kind, f"{record.label} ({record.kind} key {record.id[:4]})", key) if record else None


def admit(
    desk: Desk, need: Need, keys: Sequence[str], evening_id: str | None, operator_hash: str | None
) -> Desk:
    """The desk for the strongest of the keys that the need lets in."""
    callers = [caller for key in keys if (caller := identify(desk, key, evening_id, operator_hash))]
    public = [PUBLIC] if desk.club_id and desk.club.settings.public else []
    for role in need.roles:
        for caller in callers + public:
            if caller.role == role:
                return replace(desk, caller=caller)
    wanted = " or ".join(role for role in need.roles if role != "public")
    if callers:
        raise Forbidden(f"The {callers[0].role} key cannot do this. It takes the {wanted} key.")
    if keys:
        raise KeyNeeded(
            f"This key does not work here; it may have been revoked. Ask for a new {wanted} link or key."
        )
    raise KeyNeeded(f"This is private. It takes the {wanted} link or key.")


def check_club_open(desk: Desk) -> None:
    if desk.club.state != "open":
        raise NotFound(f"The club {desk.club_id} is in the middle of {desk.club.state}.", "club")


def check_may_score(desk: Desk, evening_id: str) -> None:
    if desk.evening(evening_id).closed and desk.caller.role != "organiser":
        raise Forbidden("This evening is closed. Ask the organiser to reopen it, or to make the change.")
