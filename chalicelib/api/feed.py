"""The nights, for calendar apps."""

from chalicelib.api.paths import C
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.responses import File
from chalicelib.service.schedule import feed

route = Routes("Calendar")


@route("GET", C + "/calendar.ics", Need.FEED, gives="text/calendar", key_in_address=True)
def read_calendar_feed(context: Context) -> File:
    """Read the last three months and what is coming. `calendar_url` is this, with a feed key as `?key=`."""
    return feed.club_calendar(context)


@route("GET", C + "/evenings/{evening}/calendar.ics", Need.INSIDE, gives="text/calendar")
def download_night(context: Context, evening: str) -> File:
    """Download one night, with the id that it has in the feed."""
    return feed.night_calendar(context, evening)
