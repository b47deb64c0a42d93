"""An evening's replies, and who has a seat by them. One document, so that one put decides the last seat."""

from collections.abc import Collection, Sequence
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
    dropped: str | None = None  # the sub whom she named, and who has said out since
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
    moved_up: list[str] = []  # from the waiting list, by this change


class Replies(Model):
    queue: list[Reply] = []  # in order of asking
    changes: list[ReplyChange] = []  # oldest first
    moves: int = 0  # the evening's, when the queue was formed

    def after(self, moves: int) -> "Replies":
        """A night that has moved asks everyone again."""
        return self if moves == self.moves else self.but(queue=[], moves=moves)

    def passed_on(self, leaving: Collection[str], successor: str | None) -> "Replies":
        """Her sub keeps the seat. Her successor gets it only if she has not given it away."""
        hers = max((r for r in self.queue if r.player in leaving), key=lambda r: r.number, default=None)
        is_free = successor not in (reply.sub for reply in self.queue)
        queue = {
            r.player: r.but(sub=successor) if r.sub in leaving and successor and is_free else r
            for r in self.queue
        }
        if hers is None:
            return self.but(queue=list(queue.values()))
        heir = hers.sub or (successor if hers.answer == "in" and successor in queue else None)
        if heir:
            queue.setdefault(heir, Reply(player=heir, answer="in", number=hers.number))
            queue[hers.player] = hers.but(hold="let_go" if hers.hold == "let_go" else "held")
            queue = _leaving_place_to(queue, hers.player, heir)
        if successor and successor != heir and hers.answer == "out":
            queue[successor] = queue.get(successor, Reply(player=successor)).but(hold="let_go")
        return self.but(queue=list(queue.values()))

    def noting(self, change: ReplyChange) -> "Replies":
        return self.but(changes=[*self.changes, change][-KEPT_CHANGES:])

    def erasing(self, players: Collection[str]) -> "Replies":
        queue, changes = [], []
        for reply in self.queue:
            if reply.player not in players:
                kept = reply.but(dropped=None) if reply.dropped in players else reply
                queue.append(kept.but(sub=None, hold="let_go") if kept.sub in players else kept)
        for change in self.changes:
            if change.player not in players and change.sub not in players:
                moved_up = [each for each in change.moved_up if each not in players]
                changes.append(change.but(by=None if change.by in players else change.by, moved_up=moved_up))
        return self.but(queue=queue, changes=changes)


@dataclass(frozen=True)
class SeatQueue:
    """Worked out on reading, so it follows the roster, merges and the number of seats with no write."""

    replies: Replies
    roster: Roster
    merges: Merges
    limit: int | None
    host: str | None = None
    # Once the evening is open, a seat is a tick: nobody is told of one that the hostess does not see.
    ticked: Sequence[str] = ()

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
        for person in sorted(self.said, key=lambda each: (not self._hosts(each), not self._is_own(each))):
            if self.answer(person) == "in":
                claims.setdefault(person, person)
            elif sub := self.sub_of(person):
                claims.setdefault(sub, person)
        return claims

    @cached_property
    def silent(self) -> list[str]:
        asked = self.members | ({self.host: None} if self.host and self.plays(self.host) else {})
        return [p for p in asked if self.answer(p) is None and p not in self.claims]

    @cached_property
    def holding(self) -> list[str]:
        """Those of the silent for whom a seat is kept."""
        if self.ticked:
            return [person for person in self.silent if person in self.ticked]
        return [p for p in self.silent if p == self.host or (self.members_hold and p not in self.said)]

    @cached_property
    def seated(self) -> list[str]:
        """Members first. Anyone else gets only a seat that no member can still ask for."""
        if self.ticked:
            return [person for person in self.claims if person in self.ticked]
        # A sub who hosts a full club makes one more, sooner than put a member out.
        extra = self.members_hold and self.host is not None and self.host not in self.members
        own = [person for person, source in self.claims.items() if self._is_own(source)]
        own = own[: self.count + extra - len(self.holding)]
        may_ask = {*self.holding, *(person for person in self.silent if person not in self.said)}
        others = [person for person in self.claims if person not in own]
        return own + others[: max(0, self.count - len(own) - len(may_ask))]

    @property
    def waiting(self) -> list[str]:
        return [person for person in self.claims if person not in self.seated]

    @property
    def out(self) -> list[str]:
        return [person for person in self.said if self.answer(person) == "out"]

    @property
    def open(self) -> int:
        taken = len(set(self.ticked) - set(self.out)) if self.ticked else len(self.holding + self.seated)
        return max(0, self.count - taken)

    @property
    def subs(self) -> dict[str, str]:
        """Each member who has named a sub, and that sub."""
        return {person: sub for person in self.said if (sub := self.sub_of(person))}

    @property
    def dropped(self) -> dict[str, str]:
        """Each member whose sub has said out, and that sub."""
        named = {p: self.merges.person(reply.dropped) for p, reply in self.said.items() if reply.dropped}
        return {member: sub for member, sub in named.items() if self.answer(sub) == "out"}

    def _hosts(self, person: str) -> bool:
        """Whether this reply is what brings the hostess."""
        return self.host is not None and self.host == (
            person if self.answer(person) == "in" else self.sub_of(person)
        )

    def _is_own(self, person: str) -> bool:
        hold = self.said[person].hold
        return self._hosts(person) or hold == "held" or (hold == "none" and person in self.members)


def ticks_after(before: SeatQueue, after: SeatQueue) -> list[str]:
    """Who is ticked once a reply has come. Someone whom the hostess has passed over stays unticked."""
    gone = (set(after.out) - set(before.out)) | (
        before.claims.keys() - after.claims.keys() - set(after.silent)
    )
    ticks = [person for person in before.ticked if person not in gone]
    passed_over = replace(before, ticked=()).seated
    back = [person for person in replace(after, ticked=()).holding if person not in before.silent]
    next_up = [p for p in after.claims if p not in passed_over or p not in before.claims]
    for person in back + next_up:
        has_room = len(ticks) < max(after.count, len(before.ticked))
        if person not in ticks and (has_room or person == after.host):
            ticks.append(person)
    return ticks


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
    if named in seats.members and named not in (sub, *queue):  # or her silence would unseat someone
        queue[named] = Reply(player=named, hold="let_go")
    if answer == "out" and not sub:
        new = new.but(hold="let_go")
    if person not in seats.claims.values():
        queue.pop(person, None)
    queue[person] = new
    if answer == "out":
        queue = _no_longer_a_sub(seats, queue, person)
    if sub and seats.answer(sub) == "out":
        del queue[sub]  # on the word of whoever runs the evening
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
    return queue | {member: queue[member].but(sub=None, hold="let_go", dropped=sub) for member in members}


def _silent_again(seats: SeatQueue, queue: dict[str, Reply], person: str) -> dict[str, Reply]:
    """She holds her seat again, unless it has gone to another."""
    without = {other: reply for other, reply in queue.items() if other != person}
    after = replace(seats, replies=_stored(seats, without))
    if set(after.waiting).isdisjoint(seats.seated):
        return without
    return without | {person: queue[person].but(hold="let_go")}


def _stored(seats: SeatQueue, queue: dict[str, Reply]) -> Replies:
    return seats.replies.but(queue=list(queue.values()))
