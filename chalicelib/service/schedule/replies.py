"""Say in or out for an evening, and read who is coming."""

from typing import Literal

from pydantic import ConfigDict, Field

from chalicelib.club.replies import Answer, Replies, ReplyChange, SeatQueue
from chalicelib.club.replying import is_repeat, replying
from chalicelib.core.model import Id, Model
from chalicelib.service.access.admission import check_may_act_for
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
