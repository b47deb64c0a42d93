"""Who is coming, on a planned evening's page: the head count, replying for anyone, and the reminder."""

from functools import partial

from chalicelib.club.replies import Answer
from chalicelib.core.errors import Forbidden, Impossible
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.links import base_url, on_this_computer
from chalicelib.gateway.reply import Reply
from chalicelib.service.access.sharing import member_link_key
from chalicelib.service.context import Context
from chalicelib.service.evenings.states import allows
from chalicelib.service.roster.contacts import contacts_of
from chalicelib.service.schedule.replies import (
    head_count,
    just_seated,
    read_reminder,
    read_replies,
    read_reply_log,
    reply,
    stored_replies,
)
from chalicelib.web.shell.render import Action, redirect


def reply_values(call: Call, context: Context, evening_id: str) -> dict[str, object]:
    evening = context.evening(evening_id)
    # Members go on replying to a night that has been opened.
    was_asked = evening.time or evening.seats or stored_replies(context, evening_id).queue
    if not (evening.is_planned or (was_asked and allows(context, evening_id, "reply"))):
        return {}
    replies, subs = read_replies(context, evening_id), set(context.roster.subs(context.merges))
    answered = [*replies.in_, *replies.waiting, *replies.out]
    return {
        "replies": replies,
        "out_but_ticked": [p for p in context.merges.people(evening.players) if p in replies.out],
        "head_count": head_count(replies),
        "asked": context.by_name({*context.roster.members(context.merges), *answered} - subs),
        "subs": context.by_name(subs),
        "a_sub_has_answered": not subs.isdisjoint(answered),
        "contacts": contacts_of(context),
        "just_seated": just_seated(context, evening_id),
        "reply_changes": read_reply_log(context, evening_id).changes,
        "reminder": read_reminder(context, evening_id, base_url(call), on_this_computer(base_url(call))),
    }


def _reply(answer: Answer | None, call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    player, sub = form["replying"], form["sub"] or None
    if not player:
        raise Impossible("Choose whose reply this is.", "replying")
    replies = reply(context, evening_id, player, answer, sub)
    if (sub or player) in replies.waiting:
        return redirect(call, call.here, "on-waiting-list")
    return redirect(call, call.here, "saved")


def _tapped(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    """One tap in the list, for a reply that came by text. Her row then says what became of it."""
    answer, _, player = form["tapped"].partition(" ")
    if answer == "in":
        reply(context, evening_id, player, "in")
    elif player not in read_replies(context, evening_id).out:  # or she would lose her sub
        reply(context, evening_id, player, "out", None, answer != "surely-out")
    return redirect(call, f"{call.here}#reply-{player}")


def _make_member_link(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    if member_link_key(context) is None:
        raise Forbidden("Ask an organiser to make the members’ link.")
    return redirect(call, call.here, "saved")


REPLY_ACTIONS: dict[str, Action] = {
    "reply-in": partial(_reply, "in"),
    "reply-out": partial(_reply, "out"),
    "reply-back": partial(_reply, None),
    "reply-tap": _tapped,
    "member-link": _make_member_link,
}
