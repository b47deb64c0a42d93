"""An evening's replies, and who has a seat by them. One document, so that one put decides the last seat."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Literal

from chalicelib.club.merges import Merges
from chalicelib.club.roster import Roster
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Model

KEPT_CHANGES = 200
Answer = Literal["in", "out"]
# Her own seat as a member: she held it when she replied, she had none to hold, or she has let it go.
Hold = Literal["held", "none", "let_go"]


class Reply(Model):
    player: str
    answer: Answer | None = None  # None: taken back after her seat had gone to another
    sub: str | None = None
    hold: Hold = "none"
    number: int = 0  # of two merged players' replies, the higher counts


class ReplyChange(Model):
    at: datetime
    player: str
    answer: Answer | None = None  # None: taken back
    sub: str | None = None
    role: str
    key_id: str | None = None
    link: str = ""  # its label, unless it is one player's own
    by: str | None = None  # the player who was asking, if that is known


class Replies(Model):
    queue: list[Reply] = []  # in order of asking
    changes: list[ReplyChange] = []  # oldest first

    def noting(self, change: ReplyChange) -> "Replies":
        return self.but(changes=[*self.changes, change][-KEPT_CHANGES:])

    def erasing(self, players: Collection[str]) -> "Replies":
        queue, changes = [], []
        for reply in self.queue:
            if reply.player not in players:
                queue.append(reply.but(sub=None, hold="let_go") if reply.sub in players else reply)
        for change in self.changes:
            if change.player not in players and change.sub not in players:
                changes.append(change.but(by=None) if change.by in players else change)
        return Replies(queue=queue, changes=changes)


@dataclass(frozen=True)
class SeatQueue:
    """Worked out on reading, so it follows the roster, merges and the number of seats with no write."""

    replies: Replies
    roster: Roster
    merges: Merges
    limit: int | None

    def plays(self, person: str) -> bool:
        player = self.roster.players.get(person)
        return player is not None and not player.retired and not player.guest

    @cached_property
    def members(self) -> dict[str, None]:
        """In the roster's order."""
        return dict.fromkeys(self.roster.members(self.merges))

    @property
    def count(self) -> int:
        """With no limit set: the tables that the members need."""
        if self.limit is not None:
            return self.limit
        return max(4, len(self.members) + -len(self.members) % 4)

    @property
    def members_hold(self) -> bool:
        return len(self.members) <= self.count

    @cached_property
    def said(self) -> dict[str, Reply]:
        """The reply that counts for each person, in order of asking."""
        by_age = sorted(self.replies.queue, key=lambda reply: reply.number)
        latest = {self.merges.person(reply.player): reply for reply in by_age}
        said: dict[str, Reply] = {}
        for reply in self.replies.queue:
            person = self.merges.person(reply.player)
            if latest[person] is reply and self.plays(person):
                said[person] = reply
        return said

    def answer(self, person: str) -> Answer | None:
        return self.said[person].answer if person in self.said else None

    def sub_of(self, person: str) -> str | None:
        reply = self.said.get(person)
        if reply is None or reply.sub is None:
            return None
        sub = self.merges.person(reply.sub)
        return sub if self.plays(sub) and self.answer(sub) != "out" else None

    @cached_property
    def claims(self) -> dict[str, str]:
        """Everyone who wants a seat, first served first, and whose reply gives her that place."""
        claims: dict[str, str] = {}
        for person in sorted(self.said, key=lambda person: not self._is_own_seat(person)):
            if self.answer(person) == "in":
                claims.setdefault(person, person)
            elif sub := self.sub_of(person):
                claims.setdefault(sub, person)
        return claims

    @cached_property
    def silent(self) -> list[str]:
        return [p for p in self.members if self.answer(p) is None and p not in self.claims]

    @cached_property
    def holding(self) -> list[str]:
        """The silent members for whom a seat is kept."""
        if not self.members_hold:
            return []
        return [person for person in self.silent if person not in self.said]

    @cached_property
    def seated(self) -> list[str]:
        return list(self.claims)[: self.count - len(self.holding)]

    @property
    def waiting(self) -> list[str]:
        return list(self.claims)[len(self.seated) :]

    @property
    def out(self) -> list[str]:
        return [person for person in self.said if self.answer(person) == "out"]

    @property
    def open(self) -> int:
        return self.count - len(self.holding) - len(self.seated)

    @property
    def subs(self) -> dict[str, str]:
        """Each member who has named a sub, and that sub."""
        return {person: sub for person in self.said if (sub := self.sub_of(person))}

    def _is_own_seat(self, person: str) -> bool:
        hold = self.said[person].hold
        return hold == "held" or (hold == "none" and self.members_hold and person in self.members)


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
