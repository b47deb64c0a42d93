"""Who is coming to an evening."""

from chalicelib.api.paths import E
from chalicelib.gateway.call import Call
from chalicelib.gateway.links import base_url, on_this_computer
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.schedule import replies
from chalicelib.service.schedule.replies import NewReply, RepliesView

route = Routes("Replies")


@route("GET", E + "/replies", Need.INSIDE)
def read_replies(context: Context, evening: str) -> RepliesView:
    """Read who is in, silent, waiting and out, and how many seats are open."""
    return replies.read_replies(context, evening)


@route("PUT", E + "/replies/{player}", Need.INSIDE)
def put_reply(context: Context, evening: str, player: str, body: NewReply) -> RepliesView:
    """Say in or out, and perhaps who subs. It replaces her earlier reply, and is safe to repeat."""
    return replies.reply(context, evening, player, body.answer, body.sub)


@route("DELETE", E + "/replies/{player}", Need.INSIDE)
def take_reply_back(context: Context, evening: str, player: str) -> RepliesView:
    """Take a reply back. A member holds her seat again, unless it has gone to another."""
    return replies.reply(context, evening, player, None)


@route("GET", E + "/reply-log", Need.INSIDE)
def read_reply_log(context: Context, evening: str) -> replies.ReplyLog:
    """Read who changed which reply, and by which link."""
    return replies.read_reply_log(context, evening)


@route("GET", E + "/reminder", Need.HOST)
def read_reminder(call: Call, context: Context, evening: str) -> replies.Reminder:
    """Read a reminder for the group chat: when, where, who has not answered, and the members' link."""
    return replies.read_reminder(context, evening, base_url(call), on_this_computer(base_url(call)))
