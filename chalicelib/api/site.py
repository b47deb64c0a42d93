"""The site, for whoever hosts it."""

from chalicelib.gateway.routes import Routes
from chalicelib.service.access import invitations
from chalicelib.service.access.admission import Need
from chalicelib.service.clubs import site
from chalicelib.service.context import Context
from chalicelib.service.responses import Paging

route = Routes("The service")


@route("GET", "/v1/site", Need.OPERATE)
def read_site(context: Context) -> site.SiteView:
    """Read the version, and the contact that locked pages show."""
    return site.read_site(context)


@route("PUT", "/v1/site", Need.OPERATE)
def put_site(context: Context, body: site.SiteSettings) -> site.SiteView:
    """Set the contact that locked pages show."""
    return site.edit_site(context, body)


@route("GET", "/v1/site/clubs", Need.OPERATE)
def list_hosted_clubs(context: Context, query: Paging) -> site.HostedClubs:
    """List the clubs with their last activity."""
    return site.hosted_clubs(context, query)


@route("POST", "/v1/invitations", Need.OPERATE, status=201)
def invite(context: Context, body: invitations.NewInvitation) -> invitations.IssuedInvitation:
    """Make a key that can create one club. It lasts 30 days."""
    return invitations.invite(context, body)


@route("GET", "/v1/invitations", Need.OPERATE)
def list_invitations(context: Context, query: Paging) -> invitations.InvitationList:
    """List the invitations that can still be used."""
    return invitations.list_invitations(context, query)


@route("DELETE", "/v1/invitations/{invitation}", Need.OPERATE)
def withdraw_invitation(context: Context, invitation: str) -> invitations.InvitationView:
    """Take an invitation back."""
    return invitations.withdraw_invitation(context, invitation)
