"""An invitation is a key that starts one club, and does nothing else."""

import hmac
from datetime import datetime

from pydantic import Field

from chalicelib.club.keys import derived_key, key_hash
from chalicelib.club.site import INVITATIONS_LAST, Invitation
from chalicelib.core.errors import KeyNeeded, NotFound
from chalicelib.core.model import Model
from chalicelib.core.names import Name
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.responses import Listing, Paging
from chalicelib.store import kinds

_ALL = kinds.INVITATION.all(kinds.NO_CLUB)


class NewInvitation(Model):
    label: Name = Field("A new club", description="Whom it is for. Only the operator sees it.")


class InvitationView(Model):
    id: str
    label: str
    expires_at: datetime


class IssuedInvitation(InvitationView):
    key: str = Field(repr=False, description="Shown here only.")


class InvitationList(Listing):
    invitations: list[InvitationView]


@act
def invite(context: Context, wanted: NewInvitation, request_id: str | None = None) -> IssuedInvitation:
    key = derived_key(context.caller.key, f"invitation {request_id or context.unit.act_id}")
    ended = [name for name, each in context.docs.each(_ALL).items() if each.expires_at <= context.now()]
    for name in ended[:20]:
        context.unit.stage(_ALL.at(name), None)
    new = Invitation(hash=key_hash(key), label=wanted.label, expires_at=context.now() + INVITATIONS_LAST)
    invitation = find_invitation(context, key) or new
    context.unit.stage(_ALL.at(_id_of(key)), invitation)
    return IssuedInvitation(**dict(_view(_id_of(key), invitation)), key=key)


def list_invitations(context: Context, paging: Paging) -> InvitationList:
    stored = context.docs.each(_ALL).items()
    unused = {
        name: _view(name, each) for name, each in stored if not each.used and context.now() < each.expires_at
    }
    invitations, following = paging.of(unused)
    return InvitationList(invitations=invitations, next=following)


@act
def withdraw_invitation(context: Context, invitation_id: str) -> InvitationView:
    invitation = context.read(_ALL.at(invitation_id))
    if invitation is None:
        raise NotFound("There is no such invitation. It may have ended already.", "invitation")
    context.unit.stage(_ALL.at(invitation_id), invitation.but(used=True))
    return _view(invitation_id, invitation)


def find_invitation(context: Context, key: str) -> Invitation | None:
    """Even a used one, so that a form that is sent twice still leads to her club."""
    found = context.read(_ALL.at(_id_of(key)))
    if found and hmac.compare_digest(found.hash, key_hash(key)) and context.now() < found.expires_at:
        return found
    return None


def check_may_start_club(context: Context) -> Invitation | None:
    """Gives the caller's invitation, if she needs one."""
    if context.caller.role != "invited":
        return None
    invitation = find_invitation(context, context.caller.key)
    if invitation is None or invitation.used:
        raise KeyNeeded("This invitation has been used, or taken back. It starts one club only.")
    return invitation


def spend_invitation(context: Context) -> None:
    """Within the act that creates the club."""
    if invitation := check_may_start_club(context):
        context.unit.stage(_ALL.at(_id_of(context.caller.key)), invitation.but(used=True))


def _id_of(key: str) -> str:
    return key_hash(key)[:20]


def _view(invitation_id: str, invitation: Invitation) -> InvitationView:
    return InvitationView(id=invitation_id, label=invitation.label, expires_at=invitation.expires_at)
