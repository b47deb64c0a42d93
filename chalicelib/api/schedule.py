"""The schedule, who hosts, who is coming, and the calendar."""

from chalicelib.api.paths import C, E
from chalicelib.gateway.call import Call
from chalicelib.gateway.links import base_url, on_this_computer
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.responses import File
from chalicelib.service.schedule import feed, hosting, replanning, replies, schedule
from chalicelib.service.schedule.replies import NewReply, RepliesView

route = Routes("Schedule")
HOSTESS = E + "/hosting/{player}"


@route("POST", C + "/schedule", Need.ORGANISE)
def make_schedule(context: Context, body: schedule.Schedule) -> schedule.Scheduled:
    """Plan a night for each date of a rule. Safe to repeat."""
    return schedule.make_schedule(context, body)


@route("POST", C + "/schedule/undo", Need.ORGANISE)
def undo_schedule(context: Context, body: schedule.ScheduleId) -> schedule.Unscheduled:
    """Take a schedule back, except for nights that have been changed, opened or replied to since."""
    return schedule.undo_schedule(context, body.id)


@route("GET", C + "/schedule/seats", Need.ORGANISE)
def read_crowding(context: Context) -> replanning.Crowding:
    """Read which coming nights have fewer seats than the club has members."""
    return replanning.read_crowding(context)


@route("POST", C + "/schedule/seats", Need.ORGANISE)
def add_seats(context: Context, body: replanning.MoreSeats) -> replanning.SeatsAdded:
    """Give those nights more seats."""
    return replanning.add_seats(context, body)


@route("PUT", HOSTESS, Need.MEMBER)
def take_hosting(context: Context, evening: str, player: str, body: hosting.Offer) -> hosting.Hosted:
    """Take a date that has no hostess."""
    return hosting.take_hosting(context, evening, player, body.place)


@route("DELETE", HOSTESS, Need.MEMBER)
def give_up_hosting(context: Context, evening: str, player: str) -> hosting.Hosted:
    """Give up her date. Its place and note are cleared."""
    return hosting.give_up_hosting(context, evening, player)


@route("POST", HOSTESS + "/swap", Need.MEMBER)
def swap_hosting(context: Context, evening: str, player: str, body: hosting.Swap) -> hosting.Hosted:
    """Swap her date for another. Place and note go with their hostess. Safe to repeat."""
    return hosting.swap_hosting(context, evening, player, body.evening)


@route("GET", E + "/replies", Need.INSIDE, group="Replies")
def read_replies(context: Context, evening: str) -> RepliesView:
    """Read who is in, silent, waiting and out, and how many seats are open."""
    return replies.read_replies(context, evening)


@route("PUT", E + "/replies/{player}", Need.INSIDE, group="Replies")
def put_reply(context: Context, evening: str, player: str, body: NewReply) -> RepliesView:
    """Say in or out, and perhaps who subs. It replaces her earlier reply, and is safe to repeat."""
    return replies.reply(context, evening, player, body.answer, body.sub, body.ask)


@route("DELETE", E + "/replies/{player}", Need.INSIDE, group="Replies")
def take_reply_back(context: Context, evening: str, player: str) -> RepliesView:
    """Take a reply back. A member holds her seat again, unless it has gone to another."""
    return replies.reply(context, evening, player, None)


@route("GET", E + "/reply-log", Need.INSIDE, group="Replies")
def read_reply_log(context: Context, evening: str) -> replies.ReplyLog:
    """Read who changed which reply, and by which link."""
    return replies.read_reply_log(context, evening)


@route("GET", E + "/reminder", Need.HOST, group="Replies")
def read_reminder(call: Call, context: Context, evening: str) -> replies.Reminder:
    """Read a reminder for the group chat: when, where, who has not answered, and the members' link."""
    return replies.read_reminder(context, evening, base_url(call), on_this_computer(base_url(call)))


@route("GET", C + "/calendar.ics", Need.FEED, group="Calendar", gives="text/calendar", key_in_address=True)
def read_calendar_feed(context: Context) -> File:
    """Read the last three months and what is coming. `calendar_url` is this, with a feed key as `?key=`."""
    return feed.club_calendar(context)


@route("GET", C + "/evenings/{evening}/calendar.ics", Need.INSIDE, group="Calendar", gives="text/calendar")
def download_night(context: Context, evening: str) -> File:
    """Download one night, with the id that it has in the feed."""
    return feed.night_calendar(context, evening)
