"""The schedule, and who hosts."""

from chalicelib.api.paths import C, E
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.schedule import hosting, schedule

route = Routes("Schedule")
HOSTESS = E + "/hosting/{player}"


@route("POST", C + "/schedule", Need.ORGANISE)
def make_schedule(context: Context, body: schedule.Schedule) -> schedule.Scheduled:
    """Plan a night for each date of a rule. Safe to repeat."""
    return schedule.make_schedule(context, body)


@route("POST", C + "/schedule/undo", Need.ORGANISE)
def undo_schedule(context: Context, body: schedule.ScheduleId) -> schedule.Unscheduled:
    """Delete the nights that a schedule made, except those changed or opened since."""
    return schedule.undo_schedule(context, body.id)


@route("PUT", HOSTESS, Need.MEMBER)
def take_hosting(context: Context, evening: str, player: str, body: hosting.Offer) -> hosting.Hosted:
    """Take a date that has no hostess."""
    return hosting.take_hosting(context, evening, player, body.place)


@route("DELETE", HOSTESS, Need.MEMBER)
def give_up_hosting(context: Context, evening: str, player: str) -> hosting.Hosted:
    """Give up her date. Its place is cleared."""
    return hosting.give_up_hosting(context, evening, player)


@route("POST", HOSTESS + "/swap", Need.MEMBER)
def swap_hosting(context: Context, evening: str, player: str, body: hosting.Swap) -> hosting.Hosted:
    """Swap her date for another. A place leaves with its hostess. Safe to repeat."""
    return hosting.swap_hosting(context, evening, player, body.evening)
