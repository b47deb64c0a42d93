"""The page of whoever hosts the site."""

from contextlib import suppress

from chalicelib.core.errors import Impossible, NotFound
from chalicelib.core.model import is_id
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.links import base_url
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access import invitations
from chalicelib.service.access.admission import Need
from chalicelib.service.access.keys import replace_organiser_keys
from chalicelib.service.backups.restore import opened
from chalicelib.service.clubs.site import SiteSettings, edit_site, hosted_clubs, read_site
from chalicelib.service.context import Context
from chalicelib.service.responses import Paging
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.links import only_here
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()


@route("GET", "/site", Need.OPERATE)
def site(call: Call, context: Context, errors: FormErrors | None = None, to_send: str | None = None) -> Reply:
    clubs = hosted_clubs(context, call.query_as(Paging) if call.reads else Paging())
    last_backup = call.runtime.last_backup
    return page(
        call,
        context,
        "site.html",
        errors,
        site=read_site(context),
        clubs=clubs,
        choices=[(club.id, f"{club.name} ({club.id})") for club in clubs.clubs],
        backups={club.id: last_backup(club.id) for club in clubs.clubs} if last_backup else None,
        invitations=invitations.list_invitations(context, Paging()).invitations,
        to_send=to_send,
        only_here=only_here(call),
    )


@route("POST", "/site", Need.OPERATE, safe_to_repeat=True)
def change_site(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        if form["form"] == "invite":
            return site(call, context, to_send=_invitation(call, context, form))
        if form["form"] == "replace":
            return site(call, context, to_send=_new_link(call, context, form))
        if form["form"] == "withdraw":
            with suppress(NotFound):
                invitations.withdraw_invitation(context, form["invitation"][:40])
            return redirect(call, call.here, "revoked")
        edit_site(context, SiteSettings(contact=form["contact"] or None))
        return redirect(call, call.here, "saved")

    return attempt(context, form, act, lambda errors: site(call, context, errors))


def _invitation(call: Call, context: Context, form: Form) -> str:
    wanted = invitations.NewInvitation(label=form["label"] or "A new club")
    key = invitations.invite(context, wanted, form.id).key
    return f"Start your Bunco club here. It takes about five minutes: {base_url(call)}/start?key={key}"


def _new_link(call: Call, context: Context, form: Form) -> str:
    if not is_id(form["club"]):
        raise Impossible("Choose the club.", "club")
    club = opened(context.afresh().in_club(form["club"]))
    key = replace_organiser_keys(club, form.id).key
    link = f"{base_url(call)}/clubs/{club.club_id}/access?key={key}"
    return f"Your new organiser link for {club.club.settings.name}. Keep it to yourself: {link}"
