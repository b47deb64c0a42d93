"""Say in or out for an evening, and read who is coming."""

from dataclasses import replace
from typing import Literal

from pydantic import ConfigDict, Field

from chalicelib.club.replies import Answer, Replies, ReplyChange, Seats
from chalicelib.club.replying import is_repeat, replying
from chalicelib.core.errors import Conflict
from chalicelib.core.model import Id, Model
from chalicelib.service.access.admission import check_may_act_for
from chalicelib.service.context import Context
from chalicelib.store import kinds

State = Literal["open", "cancelled", "closed", "begun", "past"]
NO_SEATS: dict[State, str] = {
    "cancelled": "This evening is cancelled",
    "closed": "This evening is closed",
    "begun": "This evening has begun",
}


class NewReply(Model):
    answer: Answer
    sub: Id | None = Field(None, description="With `out`: who gets her seat.")


class RepliesView(Model):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    in_: list[str] = Field(validation_alias="in", serialization_alias="in", description="They have a seat.")
    silent: list[str] = Field(description="Members who have not replied.")
    waiting: list[str] = Field(description="The next to move up is first.")
    out: list[str]
    open_seats: int = Field(description="0 unless `state` is `open` or `past`.")
    seats: int
    holding: list[str] = Field(description="Those of `silent` for whom a seat is kept.")
    subs: dict[str, str] = Field(description="Each member who has named a sub, and that sub.")
    state: State = Field(description="`past`: never played, so like `open` it gives out seats.")


def read_replies(context: Context, evening_id: str) -> RepliesView:
    seats, state = _seats(context, evening_id), _state(context, evening_id)
    return RepliesView(
        in_=seats.seated,
        silent=seats.silent,
        waiting=seats.waiting,
        out=seats.out,
        open_seats=0 if state in NO_SEATS else seats.open,
        seats=seats.count,
        holding=seats.holding,
        subs=seats.subs,
        state=state,
    )


def coming(context: Context, evening_id: str) -> list[str]:
    """Who should be ticked: those who are in, and the silent members whose seats are kept."""
    seats = _seats(context, evening_id)
    return seats.seated + seats.holding


def reply(
    context: Context, evening_id: str, player: str, answer: Answer | None, sub: str | None = None
) -> RepliesView:
    """No answer takes her reply back."""
    context.roster.player(player)
    person = context.club.person(player)
    check_may_act_for(context, person)
    if sub:
        context.roster.check_known([sub], "sub")
        sub = context.club.person(sub)
    before, state = _seats(context, evening_id), _state(context, evening_id)

    def change(stored: Replies | None) -> Replies:
        seats = replace(before, replies=stored or Replies())
        if is_repeat(seats, person, answer, sub):
            return seats.replies
        asks = answer == "in" and person not in seats.seated + seats.holding
        if state in NO_SEATS and (asks or sub):
            raise Conflict(
                f"{NO_SEATS[state]}, so it gives out no more seats. Ask the hostess.",
                "answer",
                code="replies_closed",
            )
        return replying(seats, person, answer, sub).noting(_change(context, person, answer, sub))

    ref = kinds.REPLIES.of(context.life, evening_id)
    context.change(ref, change)
    return read_replies(context, evening_id)


def take_back(context: Context, evening_id: str, player: str) -> RepliesView:
    return reply(context, evening_id, player, None)


def erase_replies(context: Context, players: list[str]) -> None:
    for evening_id in context.stored_evenings():
        ref = kinds.REPLIES.of(context.life, evening_id)
        if context.read(ref):
            context.change(ref, lambda stored: (stored or Replies()).erasing(players))


def stored_replies(context: Context, evening_id: str) -> Replies:
    context.evening(evening_id)
    return context.read(kinds.REPLIES.of(context.life, evening_id)) or Replies()


def _seats(context: Context, evening_id: str) -> Seats:
    replies = stored_replies(context, evening_id)
    return Seats(replies, context.roster, context.club.aliases(), context.evening(evening_id).seats)


def _state(context: Context, evening_id: str) -> State:
    evening = context.evening(evening_id)
    if evening.cancelled:
        return "cancelled"
    if evening.closed:
        return "closed"
    first_rounds = context.docs.each(kinds.ROUND.all(context.life, evening_id), limit=2).values()
    if any(played.has_begun for played in first_rounds) or context.cards(evening_id).current():
        return "begun"
    if evening.date < context.today():
        return "past"
    return "open"


def _change(context: Context, person: str, answer: Answer | None, sub: str | None) -> ReplyChange:
    caller = context.caller
    return ReplyChange(
        at=context.stamp().at,
        player=person,
        answer=answer,
        sub=sub,
        role=caller.role,
        key_id=caller.key_id,
        link="" if caller.is_personal else caller.key_label,
        by=caller.player,
    )
