"""The front page, and the page that starts a club."""

from functools import cache
from zoneinfo import available_timezones

from chalicelib.core.errors import Conflict
from chalicelib.core.names import slug
from chalicelib.game.rules import HouseRules
from chalicelib.gateway import credentials
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.access.invitations import check_may_start_club
from chalicelib.service.access.keys import mint_organiser_key
from chalicelib.service.backups.backup import read_upload
from chalicelib.service.backups.restore import restore
from chalicelib.service.clubs.clubs import NewClub
from chalicelib.service.clubs.desk import note_on_desk
from chalicelib.service.clubs.lifecycle import create_club
from chalicelib.service.context import Context
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.links import clubs_on_this_device
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()
_REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


@cache
def time_zones() -> list[tuple[str, str]]:
    zones = sorted(zone for zone in available_timezones() if zone.startswith(_REGIONS))
    return [(zone, zone.replace("_", " ").replace("/", " / ")) for zone in [*zones, "UTC"]]


@route("GET", "/", Need.NOTHING)
def front(call: Call) -> Reply:
    return page(call, None, "front.html", clubs=clubs_on_this_device(call))


@route("GET", "/start", Need.START)
def start(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    check_may_start_club(context)
    return page(call, context, "start.html", errors, zones=time_zones())


@route("POST", "/start", Need.START, safe_to_repeat=True)
def start_club(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        restores = form["action"] == "restore" and context.caller.role == "operator"
        club_id, key = _restore(context, form) if restores else _create(context, form)
        # After a restore she finds her new link to save, and the others that work.
        address = f"/clubs/{club_id}" + ("/links?after=restore" if restores else "/setup/people")
        return redirect(call, address, cookies=[credentials.remember(call, "organiser", key, club_id)])

    return attempt(context, form, act, lambda errors: start(call, context, errors))


def _create(context: Context, form: Form) -> tuple[str, str]:
    club_id = slug(form["name"]) or f"club-{form.id[:6]}"
    club = NewClub(
        id=club_id,
        name=form["name"],
        timezone=form["timezone"],
        public="public" in form,
        rules=HouseRules(round_to_cents=100),  # prizes are paid in bills
    )
    try:
        key = create_club(context, club_id, club, form.id).organiser_key
    except Conflict:
        raise Conflict(
            "A club of this name is here already. Add your town or street to the name.", "name"
        ) from None
    note_on_desk(context.in_club(club_id), setting_up="people")
    return club_id, key


def _restore(context: Context, form: Form) -> tuple[str, str]:
    saved = read_upload(form.file)
    record, issued = mint_organiser_key(context, "Organiser, after the restore", form.id)
    restore(context, saved.id, saved, new_key=record)
    return saved.id, issued.key
