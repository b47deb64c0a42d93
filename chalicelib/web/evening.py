"""The host's page: who came, the scorer link, and the evening's details."""

from collections.abc import Collection

from chalicelib.club.evening import Evening, EveningDetails
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.merging import merge, merge_ticks
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access import keys
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import edit_evening, read_evening
from chalicelib.service.evenings.live import read_live
from chalicelib.service.evenings.opening import DateTaken, check_date_free
from chalicelib.service.roster.players import PlayerView, add_players, all_players
from chalicelib.web.links import base_url, only_here, qr_code
from chalicelib.web.paths import E
from chalicelib.web.render import Trouble, attempt, page, redirect
from chalicelib.web.roster import typed_players

route = Routes()


def choosable(context: Context, also: Collection[str] = ()) -> list[PlayerView]:
    return [p for p in all_players(context) if p.id in also or (p.status != "retired" and not p.merged_into)]


def same_day(trouble: Trouble | None) -> dict[str, Evening]:
    """The evenings to ask her about, if the form came back because its date is taken."""
    if trouble and isinstance(trouble.cause, DateTaken):
        return trouble.cause.evenings
    return {}


@route("GET", E, Need.FOLLOW)
def host(call: Call, context: Context, evening: str, trouble: Trouble | None = None) -> Reply:
    stored, live = context.evening(evening), read_live(context, evening)
    seated = {player for table in live.seating for player in table.a + table.b}
    key = next(filter(None, (keys.shown_again(context, record) for record in stored.keys)), None)
    link = key and f"{base_url(call)}{call.here}/score?key={key}"
    return page(
        call,
        context,
        "evening.html",
        trouble,
        evening=stored,
        evening_id=evening,
        live=live,
        same_day=same_day(trouble),
        unseated=[context.shown.name(p) for p in map(context.club.person, stored.players) if p not in seated],
        on_paper=bool(context.cards(evening).current()) and (live.game, live.round) == (1, 1),
        players=choosable(context, [*stored.players, stored.host or ""])
        if context.caller.role == "organiser"
        else [],
        link=link,
        qr=link and qr_code(link),
        only_here=only_here(call),
    )


@route("POST", E, Need.ORGANISE)
def change_evening(call: Call, context: Context, evening: str, form: Form) -> Reply:
    def act() -> Reply:
        match form["action"]:
            case "link":
                keys.issue_scorer_key(context, evening, keys.NewScorerKey())
            case "revoke":
                for record in context.evening(evening).keys:
                    keys.revoke_scorer_key(context, evening, record.id)
                return redirect(call, call.here, "revoked")
            case "players":
                _save_players(context, evening, form)
            case _:
                _save_details(context, evening, form)
        return redirect(call, call.here, "saved")

    return attempt(form, act, lambda trouble: host(call, context, evening, trouble))


def _save_players(context: Context, evening_id: str, form: Form) -> None:
    stored = read_evening(context, evening_id)
    walk_ins = [player.id for player in add_players(context, typed_players(form, "sub"))]
    players = dict.fromkeys(merge_ticks(form, "players", stored.value.players) + walk_ins)
    edit_evening(context, evening_id, EveningDetails(players=list(players)), stored.etag)


def _save_details(context: Context, evening_id: str, form: Form) -> None:
    stored = read_evening(context, evening_id)
    merged = merge(form, stored.value.model_dump(include={"date", "title", "host", "in_standings"}))
    changes: dict[str, object] = {
        "date": merged["date"],
        "title": merged["title"] or None,
        "host": merged["host"] or None,
        "in_standings": bool(merged["in_standings"]),
    }
    if form["action"] == "rules":
        changes["rules"] = context.club.settings.rules.model_dump()
    details = EveningDetails.model_validate(changes)
    if details.date and merged.edited("date"):
        check_date_free(context.evenings(), details.date, form["besides"].split())
    edit_evening(context, evening_id, details, stored.etag)
