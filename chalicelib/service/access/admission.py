"""Who a key belongs to, and what that lets her do."""

import hmac
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum

from chalicelib.club.keys import find_key, key_hash
from chalicelib.core.errors import Forbidden, Impossible, KeyNeeded
from chalicelib.service.context import Caller, Context, Role
from chalicelib.store import kinds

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


def identify(context: Context, key: str, evening_id: str | None, operator_hash: str | None) -> Caller | None:
    if is_operator(key, operator_hash):
        return Caller("operator", "the operator", key)
    if not context.club_id:
        return None
    evening = context.read(kinds.evening(context.life, evening_id)) if evening_id else None
    record = find_key(key, context.club.keys + (evening.keys if evening else []))
    if record is None:
        return None
    return Caller(
        record.kind,
        f"{record.label} ({record.kind} key {record.id[:4]})",
        key,
        key_id=record.id,
        key_label=record.label,
        evening=evening_id if record.kind == "scorer" else None,
    )


def admit(
    context: Context, need: Need, keys: Sequence[str], evening_id: str | None, operator_hash: str | None
) -> Context:
    """The context for the strongest of the keys that the need lets in."""
    callers = [caller for key in keys if (caller := identify(context, key, evening_id, operator_hash))]
    public = [PUBLIC] if context.club_id and context.club.settings.public else []
    for role in need.roles:
        for caller in callers + public:
            if caller.role == role:
                return replace(context, caller=caller)
    wanted = " or ".join(role for role in need.roles if role != "public")
    if callers:
        raise Forbidden(f"The {callers[0].role} key cannot do this. It takes the {wanted} key.")
    if keys:
        raise KeyNeeded(
            f"This key does not work here; it may have been revoked. Ask for a new {wanted} link or key."
        )
    raise KeyNeeded(f"This is private. It takes the {wanted} link or key.")


def check_may_score(context: Context, evening_id: str) -> None:
    if context.evening(evening_id).closed and context.caller.role != "organiser":
        raise Forbidden("This evening is closed. Ask the organiser to reopen it, or to make the change.")


@contextmanager
def closed_first(context: Context, evening_id: str) -> Iterator[None]:
    """Only judging tells a retry, which a closed evening still answers. What it finds wrong is not told."""
    try:
        yield
    except Impossible:
        check_may_score(context, evening_id)
        raise
