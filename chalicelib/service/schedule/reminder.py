"""The words to paste into the group chat before an evening."""

from pydantic import Field

from chalicelib.club.evening import Evening
from chalicelib.club.plans import clock_time
from chalicelib.core.model import Model
from chalicelib.core.wording import counted
from chalicelib.service.access.sharing import find_member_link_key
from chalicelib.service.context import Context
from chalicelib.service.schedule.replies import RepliesView, read_replies


class Reminder(Model):
    text: str
    link: str | None = Field(description="The members' link. Null until an organiser has made one.")
    local: bool = Field(description="The service runs on a laptop, so the link works only on its Wi-Fi.")


def read_reminder(context: Context, evening_id: str, base_url: str, only_here: bool) -> Reminder:
    """A link that works on this computer only is no use in the chat, so the words leave it out."""
    evening, replies = context.evening(evening_id), read_replies(context, evening_id)
    key = find_member_link_key(context)
    link = f"{base_url}/clubs/{context.club_id}?key={key}" if key else None
    local = not base_url.startswith("https:")
    if evening.cancelled:
        return Reminder(text=f"Bunco on {_when(evening)} is cancelled.", link=link, local=local)
    lines = _details(context, evening)
    lines.append(head_count(replies))
    if replies.state == "open":
        if replies.silent:
            lines.append(f"Not heard from: {', '.join(sorted(map(context.shown.name, replies.silent)))}.")
        lines += _how_to_answer(None if only_here else link, local)
    return Reminder(text="\n".join(lines), link=link, local=local)


def head_count(replies: RepliesView) -> str:
    parts = [f"{len(replies.in_)} in"]
    if replies.holding:
        parts.append(f"{len(replies.holding)} not answered")
    if replies.open_seats and replies.silent and not replies.holding:
        parts.append(f"{counted(replies.open_seats, 'seat')} open")
    elif replies.open_seats:
        parts.append(f"{counted(replies.open_seats, 'sub')} needed")
    if replies.waiting:
        parts.append(f"{len(replies.waiting)} waiting")
    return ", ".join(parts) + "."


def _details(context: Context, evening: Evening) -> list[str]:
    lines = [f"Bunco is on {_when(evening)}."]
    if evening.host:
        lines.append(f"Hostess: {context.named(evening.host).name}")
    if evening.place:
        lines.append(f"Where: {evening.place}")
    if evening.title:
        lines.append(f"Theme: {evening.title}")
    if evening.note:
        lines.append(evening.note)
    return lines


def _when(evening: Evening) -> str:
    day = f"{evening.date:%A, %B} {evening.date.day}"
    if evening.time is None:
        return day
    return f"{day}, at {clock_time(evening.time)}"


def _how_to_answer(link: str | None, local: bool) -> list[str]:
    if link and not local:
        return [f"Say in or out, or who subs for you: {link}"]
    lines = ["Please answer here: in or out, or who subs for you."]
    if link:
        lines.append(f"This link works only on the Wi-Fi of the club’s laptop: {link}")
    return lines
