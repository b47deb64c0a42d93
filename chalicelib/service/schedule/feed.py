"""The club's nights as iCalendar. The same nights always give the same bytes, so an ETag holds."""

from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING
from uuid import NAMESPACE_URL, uuid5
from zoneinfo import ZoneInfo

from chalicelib.club.index import Listed
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import evenings_from, gone_since, listing_of
from chalicelib.service.facts import HostessChanged
from chalicelib.service.responses import File
from chalicelib.service.schedule.hosting import address_of

if TYPE_CHECKING:
    from icalendar import Alarm, Event

MEDIA_TYPE = "text/calendar; charset=utf-8"
RECENT_PAST = timedelta(days=92)
MAX_NIGHTS = 300
LENGTH = timedelta(hours=3)
REFRESH = timedelta(hours=12)


def club_calendar(context: Context) -> File:
    """An app may keep a night that the feed no longer has, so one that is gone is told of too."""
    first = context.today() - RECENT_PAST
    nights = evenings_from(context, first, MAX_NIGHTS) + gone_since(context, first, 2 * MAX_NIGHTS)
    latest = {night.id: night for night in sorted(nights, key=lambda night: night.sequence)}
    current = sorted(latest.values(), key=lambda night: (night.date, night.id))
    return File(f"{context.club_id}.ics", MEDIA_TYPE, _written(context, current, is_feed=True))


def reissue_calendar(context: Context, fact: HostessChanged) -> None:
    context.save_club(context.club.but(reissues=context.club.reissues + 1))


def night_calendar(context: Context, evening_id: str) -> File:
    night = listing_of(context, evening_id)
    return File(f"{context.club_id}-{night.date}.ics", MEDIA_TYPE, _written(context, [night], is_feed=False))


def _written(context: Context, nights: list[Listed], is_feed: bool) -> bytes:
    from icalendar import (  # a tenth of a second that other requests need not pay
        Calendar,
        Timezone,
        vDuration,
    )

    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Bunco league//EN")
    if is_feed:  # with a name, some apps would make a whole new calendar for one night
        calendar.add("x-wr-calname", context.club.settings.name)
        calendar.add("refresh-interval", vDuration(REFRESH), parameters={"VALUE": "DURATION"})
    for night in nights:
        calendar.add_component(_event(context, night))
    if not nights:  # a calendar must have a component
        calendar.add_component(Timezone.from_tzid("UTC"))
    return bytes(calendar.to_ical())


def _event(context: Context, night: Listed) -> "Event":
    from icalendar import Event

    event = Event()
    event.add("uid", _uid(context, night))
    event.add("dtstamp", max(night.changed_at or context.club.created_at, _last_restored(context)))
    event.add("sequence", _sequence(context, night))
    event.add("summary", _title(context, night))
    if night.time is None:
        event.add("dtstart", night.date)
        event.add("dtend", night.date + timedelta(days=1))
    else:
        # In UTC, so that no app has to know the club's clock changes.
        zone = ZoneInfo(context.club.settings.timezone)
        start = datetime.fromisoformat(f"{night.date}T{night.time}").replace(tzinfo=zone).astimezone(UTC)
        event.add("dtstart", start)
        event.add("dtend", start + LENGTH)
    if address := address_of(context, night):
        event.add("location", address)
    if description := _description(context, night):
        event.add("description", description)
    if night.cancelled:
        event.add("status", "CANCELLED")
    else:
        event.add("status", "CONFIRMED")
        event.add_component(_reminder(context, night))
    return event


def _last_restored(context: Context) -> datetime:
    return max(context.club.created_at, context.club.restored_at or context.club.created_at)


def _sequence(context: Context, night: Listed) -> int:
    """Apps ignore a lower number. A restore loses the later edits, so it counts one for each second."""
    before_restore = _last_restored(context) - context.club.created_at
    return night.sequence + context.club.reissues + int(before_restore.total_seconds())


def _uid(context: Context, night: Listed) -> str:
    """Of what a move and a restore both keep. A club's generation, for one, ends at a restore."""
    founded = int(context.club.created_at.timestamp())
    return str(uuid5(NAMESPACE_URL, f"bunco:{context.club_id}:{founded}:{night.id}"))


def _title(context: Context, night: Listed) -> str:
    title = context.club.settings.name
    if night.title:
        title += f": {night.title}"
    # Some apps draw a cancelled event like any other.
    return f"Cancelled: {title}" if night.cancelled else title


def _description(context: Context, night: Listed) -> str:
    lines = []
    if night.host:
        lines.append(f"Hosted by {context.shown.name(night.host)}.")
    if night.note:
        lines.append(night.note)
    return "\n".join(lines)


def _reminder(context: Context, night: Listed) -> "Alarm":
    from icalendar import Alarm

    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", _title(context, night))
    # A whole day begins at midnight, so its reminder comes at nine on the morning before.
    alarm.add("trigger", timedelta(hours=-15 if night.time is None else -24))
    return alarm
