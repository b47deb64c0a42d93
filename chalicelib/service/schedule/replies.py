"""Say in or out for an evening, read who is coming, and the reminder for the group chat."""

from datetime import datetime
from typing import Literal

from pydantic import ConfigDict, Field

from chalicelib.club.evening import Evening
from chalicelib.club.evening_details import clock_time
from chalicelib.club.replies import KEPT_CHANGES, Answer, Replies, ReplyChange, SeatQueue, is_repeat, replying
from chalicelib.core.model import Id, Model
from chalicelib.core.wording import counted
from chalicelib.service.access.admission import check_may_act_for
from chalicelib.service.access.sharing import find_member_link_key
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.states import ALLOWED, check_allows, state_of
from chalicelib.store import kinds

ReplyState = Literal["open", "cancelled", "closed", "begun", "past"]


class NewReply(Model):
    answer: Answer
    sub: Id | None = Field(None, description="With `out`: who gets her seat.")


class RepliesView(Model):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    in_: list[str] = Field(validation_alias="in", serialization_alias="in", description="They have a seat.")
    silent: list[str] = Field(description="Members who have not replied.")
    waiting: list[str] = Field(description="The next to move up is first.")
    out: list[str]
    open_seats: int = Field(description="0 unless `state` is `open`.")
    seats: int
    holding: list[str] = Field(description="Those of `silent` for whom a seat is kept.")
    subs: dict[str, str] = Field(description="Each member who has named a sub, and that sub.")
    state: ReplyState = Field(description="`past`: its day has gone, and it was never played.")


def read_replies(context: Context, evening_id: str) -> RepliesView:
    seats, state = _seats(context, evening_id), state_of(context, evening_id)
    return RepliesView(
        in_=seats.seated,
        silent=seats.silent,
        waiting=seats.waiting,
        out=seats.out,
        open_seats=seats.open if state in ALLOWED["ask_for_seat"] else 0,
        seats=seats.count,
        holding=seats.holding,
        subs=seats.subs,
        state="open" if state == "coming" or state == "seated" else state,
    )


def coming(context: Context, evening_id: str) -> list[str]:
    """Who should be ticked: those who are in, and the silent members whose seats are kept."""
    seats = _seats(context, evening_id)
    return seats.seated + seats.holding


@act
def reply(
    context: Context, evening_id: str, player: str, answer: Answer | None, sub: str | None = None
) -> RepliesView:
    """No answer takes her reply back."""
    context.roster.player(player)
    person = context.merges.person(player)
    check_may_act_for(context, person)
    if sub:
        sub = context.real_person(sub, "sub")
    seats = _seats(context, evening_id)
    if not is_repeat(seats, person, answer, sub):
        asks = sub or (answer == "in" and person not in seats.seated + seats.holding)
        check_allows(context, evening_id, "ask_for_seat" if asks else "reply", "answer", "replies_closed")
        replies = replying(seats, person, answer, sub).noting(_change(context, person, answer, sub))
        context.save(kinds.REPLIES.of(context.generation, evening_id), replies)
    return read_replies(context, evening_id)


def stored_replies(context: Context, evening_id: str) -> Replies:
    context.evening(evening_id)
    return context.read(kinds.REPLIES.of(context.generation, evening_id)) or Replies()


def _seats(context: Context, evening_id: str) -> SeatQueue:
    replies = stored_replies(context, evening_id)
    return SeatQueue(replies, context.roster, context.merges, context.evening(evening_id).seats)


def _change(context: Context, person: str, answer: Answer | None, sub: str | None) -> ReplyChange:
    caller = context.caller
    return ReplyChange(
        at=context.now(),
        player=person,
        answer=answer,
        sub=sub,
        role=caller.role,
        key_id=caller.key_id,
        link="" if caller.is_personal else caller.key_label,
        by=caller.player,
    )


class LoggedReply(Model):
    at: datetime
    player: str
    answer: Answer | None = Field(description="Null if the reply was taken back.")
    sub: str | None
    role: str = Field(description="The kind of key that was used.")
    key_id: str | None
    link: str = Field(description="That key's label. Empty for a player's own key.")
    by: str | None = Field(description="The key's player, or the name that was picked on the device.")


class ReplyLog(Model):
    changes: list[LoggedReply] = Field(description=f"The latest {KEPT_CHANGES}, latest first.")


def read_reply_log(context: Context, evening_id: str) -> ReplyLog:
    changes = []
    for change in reversed(stored_replies(context, evening_id).changes):
        named = {"player": change.player, "sub": change.sub, "by": change.by}
        people = {field: context.merges.person(player) for field, player in named.items() if player}
        changes.append(LoggedReply(**dict(change) | people))
    return ReplyLog(changes=changes)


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
