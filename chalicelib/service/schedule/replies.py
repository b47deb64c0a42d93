"""Say in or out for an evening, read who is coming, and the reminder for the group chat."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Literal

from pydantic import ConfigDict, Field

from chalicelib.club.evening import Evening
from chalicelib.club.evening_details import clock_time
from chalicelib.club.replies import (
    KEPT_CHANGES,
    Answer,
    Replies,
    ReplyChange,
    SeatQueue,
    is_repeat,
    replying,
    ticks_after,
)
from chalicelib.club.rounds import FIRST
from chalicelib.core.errors import Conflict
from chalicelib.core.model import Flag, Id, Model
from chalicelib.core.wording import counted, spoken
from chalicelib.service.access.admission import check_may_act_for
from chalicelib.service.access.sharing import find_member_link_key
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.states import ALLOWED, allows, check_allows, state_of
from chalicelib.service.schedule.hosting import address_of
from chalicelib.store import kinds

ReplyState = Literal["open", "cancelled", "closed", "begun", "past"]
NEWS_FOR = timedelta(days=3)  # how long it is worth telling her that she has a seat


class NewReply(Model):
    answer: Answer
    sub: Id | None = Field(None, description="With `out`: who gets her seat.")
    ask: Flag = Field(
        False,
        description="Ask, with `seat_at_stake`, before `out` gives her seat to another, or if she hosts.",
    )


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
    dropped: dict[str, str] = Field(description="Each member whose sub has said out since, and that sub.")
    moved_from: date | None = Field(
        description="Replies for that date do not count: everyone is asked again."
    )
    state: ReplyState = Field(description="`past`: its day has gone, and it was never played.")


class SeatAtStake(Conflict):
    def __init__(self, message: str) -> None:
        super().__init__(message, "answer", code="seat_at_stake")


def read_replies(context: Context, evening_id: str) -> RepliesView:
    seats, state = seat_queue(context, evening_id), state_of(context, evening_id)
    return RepliesView(
        in_=seats.seated,
        silent=seats.silent,
        waiting=seats.waiting,
        out=seats.out,
        open_seats=seats.open if state in ALLOWED["ask_for_seat"] else 0,
        seats=seats.count,
        holding=seats.holding,
        subs=seats.subs,
        dropped=seats.dropped,
        moved_from=context.evening(evening_id).moved_from,
        state="open" if state == "coming" or state == "seated" else state,
    )


def expected_on(context: Context, evening_id: str) -> list[str]:
    """Who should be ticked: those who are in, and the silent members whose seats are kept."""
    seats = seat_queue(context, evening_id)
    return seats.seated + seats.holding


@act
def reply(
    context: Context,
    evening_id: str,
    player: str,
    answer: Answer | None,
    sub: str | None = None,
    ask: bool = False,
) -> RepliesView:
    """No answer takes her reply back."""
    context.roster.player(player)
    person = context.merges.person(player)
    check_may_act_for(context, person)
    if sub:
        sub = context.real_person(sub, "sub")
    seats = seat_queue(context, evening_id)
    if not is_repeat(seats, person, answer, sub):
        asks = sub or (answer == "in" and person not in seats.seated + seats.holding)
        check_allows(context, evening_id, "ask_for_seat" if asks else "reply", "answer", "replies_closed")
        _check_sub_can_come(context, seats, person, sub)
        after = _after(context, evening_id, person, answer, sub)
        if ask and answer == "out":
            _ask_first(context, seats, after, person, sub)
        if after.ticked != seats.ticked:
            _move_ticks(context, evening_id, after.ticked)
        moved_up = [each for each in seats.waiting if each in after.seated and each not in (person, sub)]
        replies = after.replies.noting(_change(context, person, answer, sub).but(moved_up=moved_up))
        context.save(kinds.REPLIES.of(context.generation, evening_id), replies)
        context.unit.require(kinds.evening(context.generation, evening_id))  # it may be moving or opening
    return read_replies(context, evening_id)


def would_be_seated(context: Context, evening_id: str, person: str) -> bool:
    """If she said In now."""
    may_ask = allows(context, evening_id, "ask_for_seat") and seat_queue(context, evening_id).plays(person)
    return may_ask and person in _after(context, evening_id, person, "in", None).seated


def _after(
    context: Context, evening_id: str, person: str, answer: Answer | None, sub: str | None
) -> SeatQueue:
    """Ticks follow replies until play begins."""
    seats = seat_queue(context, evening_id)
    after = replace(seats, replies=replying(seats, person, answer, sub))
    if seats.ticked and allows(context, evening_id, "ask_for_seat"):
        return replace(after, ticked=ticks_after(seats, after))
    return after


def _check_sub_can_come(context: Context, seats: SeatQueue, person: str, sub: str | None) -> None:
    """Her own answer stands. Whoever runs the evening may have heard otherwise, unless it is her own seat."""
    may_overrule = context.caller.runs_evening and context.caller.player != person
    if sub and seats.answer(sub) == "out" and not may_overrule:
        name = context.shown.name(sub)
        raise Conflict(
            f"{name} has said that she is out. She can change that herself, or choose another.", "sub"
        )


def _ask_first(context: Context, before: SeatQueue, after: SeatQueue, person: str, sub: str | None) -> None:
    if person == before.host and before.answer(person) != "out":
        raise SeatAtStake(f"{context.shown.name(person)} hosts this night.")
    moving_up = [each for each in after.seated if each not in before.seated and each != sub]
    if moving_up:
        raise SeatAtStake(f"{context.shown.name(moving_up[0])} is waiting, and would get the seat.")


def _move_ticks(context: Context, evening_id: str, ticked: Sequence[str]) -> None:
    evening = context.evening(evening_id)
    staying = [player for player in evening.players if context.merges.person(player) in ticked]
    arriving = [person for person in ticked if person not in context.merges.people(staying)]
    context.save_evening(evening_id, evening.with_players(staying + arriving, FIRST))


def just_seated(context: Context, evening_id: str) -> list[str]:
    """Who has moved up from the waiting list in the last days. Nothing tells her but a text."""
    seats, since = seat_queue(context, evening_id), context.now() - NEWS_FOR
    moved_up = [each for change in seats.replies.changes if change.at > since for each in change.moved_up]
    is_ahead = context.evening(evening_id).is_planned
    return [each for each in context.merges.people(moved_up) if is_ahead and each in seats.seated]


def stored_replies(context: Context, evening_id: str) -> Replies:
    moves = context.evening(evening_id).moves
    return (context.read(kinds.REPLIES.of(context.generation, evening_id)) or Replies()).after(moves)


def seat_queue(context: Context, evening_id: str) -> SeatQueue:
    evening, merges = context.evening(evening_id), context.merges
    came = (
        []
        if evening.fundraiser or evening.is_planned
        else [*evening.came, *context.cards(evening_id).current()]
    )
    return SeatQueue(
        stored_replies(context, evening_id),
        context.roster,
        merges,
        evening.seats,
        host=merges.person_if_any(evening.host),
        ticked=list(dict.fromkeys(merges.people(came))),
    )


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
        changes.append(LoggedReply(**change.model_dump(exclude={"moved_up"}) | people))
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
    if evening.moved_from:
        lines.append(f"It has moved from {spoken(evening.moved_from)}, so please answer again.")
    if evening.host:
        lines.append(f"Hostess: {context.named(evening.host).name}")
    if address := address_of(context, evening):
        lines.append(f"Where: {address}")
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
