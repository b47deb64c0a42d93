"""The page on which an organiser makes, copies and revokes links."""

from contextlib import suppress
from dataclasses import dataclass

from chalicelib.club.keys import KeyRecord
from chalicelib.core.errors import Impossible, NotFound
from chalicelib.core.model import is_id
from chalicelib.gateway import credentials
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.links import base_url
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access import keys, sharing
from chalicelib.service.access.admission import Need
from chalicelib.service.access.links import Link, ending_with, live_links, live_records, made_by
from chalicelib.service.clubs.desk import cannot_be_locked_out, note_on_desk
from chalicelib.service.context import Context
from chalicelib.web.roster.names import choosable
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.links import invitation, on_a_laptop, only_here, qr_code
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import attempt, page, redirect

SCORER_LINKS_IN_VIEW = 3
EMBED_HEAD, EMBED_ROW = 160, 50  # pixels


@dataclass(frozen=True)
class Row:
    link: Link
    key: str | None
    maker: str
    made: list[Link]


@dataclass(frozen=True)
class LinkRows:
    own: Row
    saved: list[Row]
    helpers: list[Row]
    members: list[Row]
    personal: list[Row]
    hosts: list[Row]
    viewers: list[Row]
    scorers: list[Row]
    earlier_scorers: list[Row]
    embed: str | None
    embed_height: int
    some_makers_unknown: bool

    @classmethod
    def of(cls, context: Context, address: str) -> "LinkRows":
        records = live_records(context)
        links = live_links(context, with_deleted=True)
        rows = [_row(context, link, record, links) for link, record in records]
        own = next(row for row in rows if row.link.id == context.caller.key_id)
        organisers = [row for row in rows if row.link.kind == "organiser" and row is not own]
        viewers = [row for row in rows if row.link.kind == "viewer" and not row.link.evening]
        scorers = [row for row in rows if row.link.kind != "host" and row.link.evening]
        members = [row for row in rows if row.link.kind == "member"]
        return cls(
            own=own,
            saved=[row for row in organisers if row.link.owner],
            helpers=[row for row in organisers if not row.link.owner],
            members=[row for row in members if row.link.player is None],
            personal=[row for row in members if row.link.player],
            hosts=[row for row in rows if row.link.kind == "host"],
            viewers=viewers,
            scorers=scorers[:SCORER_LINKS_IN_VIEW],
            earlier_scorers=scorers[SCORER_LINKS_IN_VIEW:],
            embed_height=EMBED_HEAD + EMBED_ROW * max(len(context.roster.without_guests().players), 12),
            embed=_embed(context, address, viewers),
            some_makers_unknown=any(row.link.made_by is None for row in viewers + scorers),
        )


def _row(context: Context, link: Link, record: KeyRecord, links: list[Link]) -> Row:
    made = made_by(links, ending_with(context, record)) if link.kind == "organiser" else []
    return Row(link, record.key, _maker(context, link), made)


def _maker(context: Context, link: Link) -> str:
    maker = link.made_by
    if maker is None:
        return ""
    if maker.id is None:
        return maker.label
    if maker.id == context.caller.key_id:
        return "you"
    of_its_evening = context.evening(link.evening).keys if link.evening else []
    if any(record.id == maker.id for record in context.club.keys + of_its_evening):
        return maker.label
    return f"{maker.label}, whose own link is turned off"


def _embed(context: Context, address: str, viewers: list[Row]) -> str | None:
    if context.club.settings.public:
        return f"{address}/embed"
    if viewers:
        return f"{address}/embed?key={viewers[0].key}"
    return None


route = Routes()


@route("GET", C + "/access", Need.ORGANISE)
def access(call: Call, context: Context) -> Reply:
    """Her own link is on a page apart from all that she shares."""
    return links(call, context)


@route("POST", C + "/access", Need.ORGANISE, safe_to_repeat=True)
def change_access(call: Call, context: Context, form: Form) -> Reply:
    return change_links(call, context, form)


@route("GET", C + "/links", Need.ORGANISE)
def links(
    call: Call, context: Context, errors: FormErrors | None = None, issued: keys.IssuedKey | None = None
) -> Reply:
    address = f"{base_url(call)}/clubs/{context.club_id}"
    return page(
        call,
        context,
        "access.html" if issued or call.here.endswith("/access") else "links.html",
        errors,
        invitation=invitation(call, context),
        is_safe=cannot_be_locked_out(context),
        rows=LinkRows.of(context, address),
        address=address,
        issued=issued,
        restored=call.reads and call.asked("after") == "restore",
        evening_count=len(context.register.days()),
        qr_code=qr_code,
        only_here=only_here(call),
        on_a_laptop=on_a_laptop(call),
        predecessor=sharing.predecessor(context.club, context.caller.key_id),
        players=[(player.id, player.name) for player in choosable(context)],
    )


@route("POST", C + "/links", Need.ORGANISE, safe_to_repeat=True)
def change_links(call: Call, context: Context, form: Form) -> Reply:
    def act() -> Reply:
        if "sign_out" in form:
            return _sign_out(call, context)
        if "revoke" in form:
            _revoke(context, form)
            if form["revoke"] == context.caller.key_id:
                return _sign_out(call, context)
            return redirect(call, call.here, "revoked")
        if "kept" in form:
            note_on_desk(context, link_kept=True)
            return redirect(call, f"/clubs/{context.club_id}", "saved")
        if "take_over" in form:
            note_on_desk(context, link_kept=False)
            sharing.take_over(context)
            return redirect(call, f"/clubs/{context.club_id}/access", "taken-over")
        if "group_chat" in form:
            sharing.member_link_key(context)
            return redirect(call, call.here, "saved")
        if "hand_on" in form:
            successor = sharing.Successor(label=form["successor"] or "Successor")
            return links(call, context, issued=sharing.name_successor(context, successor, form.id))
        wanted = _wanted(form)
        issued = keys.issue_key(context, wanted, form.id)
        if wanted.kind == "organiser":
            return links(call, context, issued=issued)
        return redirect(call, call.here, "saved")

    fields = {"label": "successor"} if "hand_on" in form else {}
    return attempt(context, form, act, lambda errors: links(call, context, errors), fields)


def _wanted(form: Form) -> keys.NewKey:
    if "personal" not in form:
        return keys.NewKey.model_validate({"kind": form["kind"], "label": form["label"] or "Shared link"})
    if not form["player"]:
        raise Impossible("Choose whose link it is.", "player")
    return keys.NewKey(kind="member", label="Her own link", player=form["player"])


def _sign_out(call: Call, context: Context) -> Reply:
    names = [name for name in call.cookies if name.startswith(f"bunco.{context.club_id}.")]
    ours = [name for name in names if all(map(is_id, name.split(".")))]
    return redirect(call, "/", cookies=[credentials.cookie(call, name, "", 0) for name in ours])


def _revoke(context: Context, form: Form) -> None:
    with suppress(NotFound):  # a second tap, or another organiser was first
        if is_id(form["evening"]):
            keys.revoke_scorer_key(context, form["evening"], form["revoke"])
        else:
            keys.revoke_key(context, form["revoke"], with_links="keep" not in form)
