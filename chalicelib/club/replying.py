"""What a reply does to the queue. Nobody loses her seat by another's reply, but for a sub who is un-named."""

from dataclasses import replace

from chalicelib.club.replies import Answer, Hold, Replies, Reply, SeatQueue
from chalicelib.core.errors import Conflict, Impossible


def is_repeat(seats: SeatQueue, person: str, answer: Answer | None, sub: str | None) -> bool:
    return (seats.answer(person), seats.sub_of(person)) == (answer, sub)


def replying(seats: SeatQueue, person: str, answer: Answer | None, sub: str | None = None) -> Replies:
    """No answer takes her reply back. `person` and `sub` are ids after merges."""
    if is_repeat(seats, person, answer, sub):
        return seats.replies
    _check(seats, person, answer, sub)
    if not seats.plays(person):
        return seats.replies
    queue = _seated_first(seats)
    number = 1 + max((reply.number for reply in seats.replies.queue), default=0)
    new = Reply(player=person, answer=answer, sub=sub, number=number, hold=_hold(seats, person))
    named = seats.sub_of(person)
    if named and not sub and seats.claims[named] == person and seats.answer(named) == "in":
        queue = _leaving_place_to(queue, person, named)
        new = new.but(hold="let_go")
    if answer == "out" and not sub:
        new = new.but(hold="let_go")
    if person not in seats.claims.values():
        queue.pop(person, None)
    queue[person] = new
    if answer == "out":
        queue = _no_longer_a_sub(seats, queue, person)
    if sub and seats.answer(sub) == "out":
        del queue[sub]  # the later word holds
    if answer is None:
        queue = _silent_again(seats, queue, person)
    return _stored(seats, queue)


def _check(seats: SeatQueue, person: str, answer: Answer | None, sub: str | None) -> None:
    name = seats.roster.name
    if answer == "in" and not seats.plays(person):
        raise Conflict(f"{name(person)} has retired. An organiser can bring her back.", "player")
    if sub is None:
        return
    if answer != "out":
        raise Impossible("A sub comes in place of someone who is out. Say out, or name no sub.", "sub")
    if sub == person:
        raise Impossible(f"{name(person)} cannot be her own sub.", "sub")
    if person not in seats.members:
        raise Impossible(f"Only a member names a sub. {name(person)} can just say out.", "sub")
    if not seats.plays(sub):
        raise Impossible(f"{name(sub)} has retired. Choose another sub.", "sub")
    if sub in seats.members and (seats.members_hold or seats.answer(sub)):
        raise Conflict(f"{name(sub)} is a member, and replies for herself. Choose another sub.", "sub")
    for member, named in seats.subs.items():
        if named == sub:
            raise Conflict(f"{name(sub)} already subs for {name(member)}. Choose another sub.", "sub")


def _hold(seats: SeatQueue, person: str) -> Hold:
    if person in seats.said:
        return seats.said[person].hold
    return "held" if person in seats.holding else "none"


def _seated_first(seats: SeatQueue) -> dict[str, Reply]:
    """So that a place in the queue that was not being used cannot later unseat someone."""
    first = {seats.claims[person]: seats.said[seats.claims[person]] for person in seats.seated}
    return first | seats.said


def _leaving_place_to(queue: dict[str, Reply], member: str, sub: str) -> dict[str, Reply]:
    """A sub who has said in herself keeps the seat that she was given."""
    passed = {}
    for person, reply in queue.items():
        if person == member:
            passed[sub] = queue[sub].but(hold=reply.hold)
        elif person != sub:
            passed[person] = reply
    return passed


def _no_longer_a_sub(seats: SeatQueue, queue: dict[str, Reply], sub: str) -> dict[str, Reply]:
    members = [member for member, named in seats.subs.items() if named == sub]
    return queue | {member: queue[member].but(sub=None, hold="let_go") for member in members}


def _silent_again(seats: SeatQueue, queue: dict[str, Reply], person: str) -> dict[str, Reply]:
    """She holds her seat again, unless it has gone to another."""
    without = {other: reply for other, reply in queue.items() if other != person}
    after = replace(seats, replies=_stored(seats, without))
    if set(after.waiting).isdisjoint(seats.seated):
        return without
    return without | {person: queue[person].but(hold="let_go")}


def _stored(seats: SeatQueue, queue: dict[str, Reply]) -> Replies:
    return seats.replies.but(queue=list(queue.values()))
