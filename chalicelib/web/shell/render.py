"""Templates to HTML, and the two ways in which a form ends: on to the next page, or back with its errors."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError

from chalicelib.club.cards import describe_card
from chalicelib.club.evening_details import clock_time
from chalicelib.club.keys import evening_in
from chalicelib.club.rounds import describe
from chalicelib.core.errors import Refusal
from chalicelib.core.model import is_id
from chalicelib.core.wording import counted, full_stop, money, rank_mark, spoken, with_weekday
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, form_token
from chalicelib.gateway.problems import Failure, failure_headers
from chalicelib.gateway.reply import Reply
from chalicelib.service.clubs.site import site_contact
from chalicelib.service.context import NOBODY, Context
from chalicelib.web.shell.assets import asset_path
from chalicelib.web.shell.forms import Drawing, FormErrors, form_errors
from chalicelib.web.shell.links import sharing_by
from chalicelib.web.shell.lists import few, most
from chalicelib.web.shell.people import PeopleTable

if TYPE_CHECKING:
    from jinja2 import Environment

HTML = "text/html; charset=utf-8"
POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'"
# The tab that a page is under, by the first part of its path. Any other is under Club.
SECTIONS = {"": "Home"} | dict.fromkeys(("standings", "awards", "records", "players"), "Standings")
SECTIONS |= dict.fromkeys(("nights", "evenings", "new-schedule", "new-evening", "new-fundraiser"), "Nights")
# A redirect names one of these, so that no link can put its own words on a page.
DONE = {
    "saved": "Saved.",
    "handed-in": "Thank you. The hostess has your card.",
    "added": "Those names are on the roster. Any that were there already are not doubled.",
    "merged": "Merged. You can undo it below.",
    "voided": "Removed. You can bring it back from its history.",
    "revoked": "Turned off. That link no longer works.",
    "still-signed-in": "That link works, but this browser stays signed in with your own. "
    "To use the other one here, first sign out under Club, My access.",
    "drawn": "Drawn. The winner is below, and stays on record.",
    "payouts-changed": "Saved. This night is finished, so check the payouts below against what was paid.",
    "prizes-saved": "Saved. Check the new sums below before you finish the night.",
    "restored": "The club is as it was in that backup. "
    "To undo this, restore the backup that you downloaded before.",
    "removed": "Removed.",
    "closed": "The night is finished.",
    "begun": "The round has begun. Its seats stay as they are.",
    "timer-stopped": "The timer is stopped.",
    "swapped": "They have changed seats. Swap them again to undo it.",
    "reseated": "The round is seated afresh. Tell the tables.",
    "waiting": "That table’s result is waited for again.",
    "on-waiting-list": "Saved. No seat is open, so she waits, and moves up by herself.",
    "final-seated": "The final is seated. Call them to the table.",
    "final-back": "The final is back, with its results.",
    "undone": "Undone.",
    "linked": "The scorer link is ready.",
    "host-linked": "The hostess’s link is ready, under For the hostess.",
    "taken-over": "The club is yours. Keep your organiser link somewhere safe.",
    "brought-back": "The night is back, with everything that it had.",
    "reopened": "The night is open again.",
    "deleted": "The club is deleted.",
    "you-host": "Thank you! You host this night.",
    "date-given-up": "You no longer host this night. You can take it again below.",
    "dates-swapped": "Swapped. You now host this night. Swap again to undo it.",
    "made-member": "She is a member now.",
    "tickets": "Those names are on the ticket list. Any that were there already are not doubled.",
    "erased": "The name is erased.",
    "written": "Written in. The balance below has it.",
    "counted": "Counted. The balance goes on from here.",
    "dues-set": "The dues are set. Whoever has yet to pay is listed below.",
    "refunded": "Her refund is written down. An organiser can remove it under Money.",
    "retired": "She has retired. Her results stay.",
    "out-and-open": "You’re not coming, and the night needs a hostess.",
    "swapped-links-ended": "Swapped. You now host this night. Swap again to undo it. "
    "The old hostess links have ended: ask the organiser for new ones.",
    "given-up-link-ended": "You no longer host this night, and its hostess link has ended. "
    "You can take it again below.",
}


@cache
def _templates() -> "Environment":
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(sorted(Path(__file__).parents[1].glob("*/templates"))),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    wording = (
        clock_time,
        counted,
        describe,
        describe_card,
        few,
        full_stop,
        money,
        most,
        rank_mark,
        spoken,
        with_weekday,
    )
    templates.filters |= {each.__name__: each for each in (*wording, zip)}
    templates.globals["die"] = templates.get_template("die.html").module.die  # type: ignore[attr-defined]
    return templates


def page(
    call: Call, context: Context | None, template: str, errors: FormErrors | None = None, **values: object
) -> Reply:
    club_url = f"{call.prefix}/clubs/{context.club_id}" if context else ""
    shared: dict[str, object] = {
        "root": call.prefix,
        "asset": lambda name: call.prefix + asset_path(name),
        "club": None,
        "role": context.caller.role if context else "public",
        "token": form_token(context.caller.key) if context and context.caller.key else "",
        "c": club_url,
        "e": f"{club_url}/evenings/{call.path.get('evening', '')}",
        "done": DONE.get(call.asked("done")) if call.reads else None,
        "errors": errors,
        "people_table": PeopleTable.of(errors),
        "drawing": Drawing(errors),
    }
    if context and context.club_id:
        shared |= _about_the_club(call, context)
    html = _templates().get_template(template).render(shared | values)
    headers = {
        "Content-Security-Policy": POLICY + "; frame-ancestors 'none'" * (template != "embed.html"),
        "Referrer-Policy": "no-referrer",
    }
    if errors:
        headers |= failure_headers(errors.failure)
    return Reply(html.encode(errors="replace"), HTML, errors.failure.status if errors else 200, headers)


def _section(path: str) -> str:
    first, *rest = path.split("/")[3:] or [""]
    is_about_the_roster = first == "players" and len(rest) > 1
    return "Club" if is_about_the_roster else SECTIONS.get(first, "Club")


def _about_the_club(call: Call, context: Context) -> dict[str, object]:
    """Templates get values, and nothing with which to read or decide."""
    return {
        "club": context.club.settings,
        "club_id": context.club_id,
        "section": _section(call.here),
        "reader": context.caller,
        "roster": context.shown,
        "shown_text": context.shown_text,
        "merges": context.merges,
        "zone": context.club.zone,
        "today": context.today(),
        "clock": context.clock(),
        "sharing_by": sharing_by(call, context),
    }


def error_page(call: Call, failure: Failure) -> Reply:
    progress = failure.model_extra if "total" in (failure.model_extra or {}) else None
    reply = page(
        call,
        None,
        "error.html",
        failure=failure,
        progress=progress,
        reloads=call.reads,
        for_the_site=not call.here.startswith("/clubs/"),
        her_night=_her_night(call),
        contact=site_contact(call.runtime.context("", NOBODY)) if failure.status in (401, 403) else None,
    )
    return replace(reply, status=failure.status, headers=reply.headers | failure_headers(failure))


def _her_night(call: Call) -> str | None:
    """Where a hostess's or a scorekeeper's link does work, when she has tried it on the club's home."""
    club, key = call.path.get("club", ""), call.asked("key")
    held = [evening_in(each) for name, each in call.cookies.items() if name.startswith(f"bunco.{club}.")]
    evening_id = evening_in(key) or max(filter(None, held), default=None)
    if not (evening_id and is_id(club)) or call.path.get("evening") == evening_id:
        return None
    return f"{call.prefix}/clubs/{club}/evenings/{evening_id}" + f"?key={key}" * bool(evening_in(key))


def redirect(call: Call, path: str, done: str = "", cookies: list[str] | None = None) -> Reply:
    headers: dict[str, object] = {"Location": call.prefix + path + f"?done={done}" * bool(done)}
    return Reply(media_type=HTML, status=303, headers=headers | ({"Set-Cookie": cookies} if cookies else {}))


def attempt(
    context: Context,
    form: Form,
    action: Callable[[], Reply],
    show_again: Callable[[FormErrors], Reply],
    fields: Mapping[str, str] | None = None,
) -> Reply:
    """Every form's view goes through here. `fields` maps an error's path to its field's name."""
    if form.held_back:
        return show_again(form_errors(form, form.held_back, {}))
    try:
        return action()
    except (Refusal, ValidationError) as error:
        context.unit.roll_back()
        return show_again(form_errors(form, error, fields or {}))


Action = Callable[[Call, Context, str, Form], Reply]
