"""The Club tab: its menu, its people, how it plays, and what puts it on a phone's home screen."""

from pydantic_core import to_json

from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, merge
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.clubs.desk import write_club_note
from chalicelib.service.context import Context
from chalicelib.service.roster.contacts import contacts_of
from chalicelib.web.shell.assets import asset_path
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.links import clubs_on_this_device
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()


@route("GET", C + "/club", Need.VIEW)
def menu(call: Call, context: Context) -> Reply:
    others = [each for each in clubs_on_this_device(call) if each.id != context.club_id]
    return page(call, context, "club.html", books_shown=context.club.books_shown, others=others)


@route("GET", C + "/people", Need.MEMBER)
def people(call: Call, context: Context) -> Reply:
    groups = {"Members": context.roster.members(context.merges), "Subs": context.roster.subs(context.merges)}
    listed = {title: context.by_name(players) for title, players in groups.items() if players}
    return page(call, context, "people.html", groups=listed, contacts=contacts_of(context))


@route("GET", C + "/how-we-play", Need.VIEW)
def how_we_play(call: Call, context: Context, errors: FormErrors | None = None) -> Reply:
    note = context.club.note if context.caller.sees_private else None
    return page(call, context, "how_we_play.html", errors, note=note, rules=context.club.settings.rules)


@route("POST", C + "/how-we-play", Need.ORGANISE)
def save_note(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        write_club_note(context, merge(form, {"note": context.club.note})["note"])
        return redirect(call, call.here, "saved")

    return attempt(context, form, act, lambda errors: how_we_play(call, context, errors))


@route("GET", C + "/app.webmanifest", Need.VIEW)
def manifest(call: Call, context: Context) -> Reply:
    """It opens in the browser, which has her link. An iPhone gives a standalone app cookies of its own."""
    icon = {"src": call.prefix + asset_path("die.svg"), "sizes": "any", "type": "image/svg+xml"}
    start = f"{call.prefix}/clubs/{context.club_id}"
    about = {"name": context.club.settings.name, "start_url": start, "display": "browser", "icons": [icon]}
    return Reply(to_json(about), "application/manifest+json")
