"""A use case as one act: what it saves, and all that follows, is stored together or not at all."""

import secrets
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

from pydantic_core import from_json, to_json

from chalicelib.club.jobs import Job
from chalicelib.club.merges import mentioned
from chalicelib.core.errors import Conflict, NotFound, Unavailable
from chalicelib.service import jobs
from chalicelib.service.context import Context
from chalicelib.service.facts import Fact
from chalicelib.store import generations, kinds
from chalicelib.store.formats import decode, ids_in
from chalicelib.store.generations import LEASE_SECONDS
from chalicelib.store.protocol import Outdated, Write
from chalicelib.store.unit_of_work import UnitOfWork, atomically

P = ParamSpec("P")
R = TypeVar("R")


def act(use_case: Callable[Concatenate[Context, P], R]) -> Callable[Concatenate[Context, P], R]:
    """It may run more than once, so it does nothing but read and save. Within another act it joins that."""

    @wraps(use_case)
    def acting(context: Context, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return run(context, lambda inside: use_case(inside, *args, **kwargs))

    return acting


def run(context: Context, work: Callable[[Context], R]) -> R:
    if isinstance(context.docs, UnitOfWork):
        return work(context)
    units: list[UnitOfWork] = []

    def attempt(unit: UnitOfWork) -> R:
        inside = replace(context, docs=unit)
        if units:
            context.readmit(inside)
        units.append(unit)
        answer = work(inside)
        _follow_named_players(inside)
        return answer

    answer, writes = atomically(context.docs, attempt)
    _look_again(context, writes)
    for carry_on in units[-1].afterwards:
        with suppress(Unavailable):  # the act stands, and its job will be finished
            carry_on()
    return answer


def announce_each(context: Context, facts: Sequence[Fact]) -> None:
    """For an act that reaches any number of evenings. What its commit has no room for becomes a job."""
    for position, fact in enumerate(facts):
        if context.unit.is_full:
            rest = [(type(each).__name__, each) for each in facts[position:]]
            job_id = f"consequences-{secrets.token_hex(4)}"
            jobs.begin(context, "consequences", job_id, to_json(rest))
            jobs.carry_on_afterwards(context, job_id)
            return
        context.announce(fact)


def announce_rest(context: Context, job: Job) -> Iterator[tuple[int, int]]:
    by_name = {kind.__name__: kind for kind in context.wiring.consequences}
    facts = from_json(jobs.input_of(context, job))
    for done, (name, fields) in enumerate(facts[job.done :], job.done + 1):
        fact = by_name[name].model_validate(fields)
        with suppress(NotFound, Conflict):  # that evening has changed since
            run(context.afresh(), partial(Context.announce, fact=fact))
        yield done, len(facts)


def _follow_named_players(context: Context) -> None:
    """Naming a player calls off a deletion of her that is under way, and is noted if she is a newcomer."""
    written = _within_club(context, context.unit.writes())
    if not written:
        return
    roster = context.roster
    if roster.deleting:
        roster = roster.spared(_named_in(written, roster.deleting))
    for write in written:
        kind = kinds.kind_at(write.key)
        if roster.named_in and write.item and kind and kind.keeps_players:
            roster = roster.naming(ids_in(write.item), kinds.evening_of(write.key))
    if roster is not context.roster:
        context.save_roster(roster)


def _look_again(context: Context, writes: list[Write]) -> None:
    """The writer's half of the lease in `store/generations.py`. It costs a quick writer no call."""
    written = _within_club(context, writes)
    if not written:
        return
    generations.club_after_write(context.docs, context.generation, [write.key for write in written])
    context.check_writable()
    for evening_id in {write.key.pk.removeprefix(context.roster_ref.key.pk)[1:] for write in written} - {""}:
        _check_evening_stays(context, evening_id, written)
    _keep_named_players(context, written)


def _within_club(context: Context, writes: list[Write]) -> list[Write]:
    """The puts of facts under the keys of its generation."""
    if not context.generation.tag:
        return []
    return [write for write in writes if write.item and write.key.pk.startswith(context.roster_ref.key.pk)]


def _check_evening_stays(context: Context, evening_id: str, written: list[Write]) -> None:
    """The undo of an import may have taken it away, and must leave nothing under its id."""
    ref = kinds.evening(context.generation, evening_id)
    seen = context.read(ref)
    if (seen and seen.deleted_at) or any(write.key == ref.key for write in written):
        return
    context.docs.forget_older(LEASE_SECONDS, ref)
    try:
        context.evening(evening_id)
    except NotFound:
        for write in written:
            if write.item and write.expected is None and write.key.pk.endswith(f"#{evening_id}"):
                with suppress(Outdated):
                    context.docs.store.delete(write.key, write.item.revision)
        raise


def _keep_named_players(context: Context, written: list[Write]) -> None:
    """A deletion may have looked through the club before this write landed."""
    seen = context.roster
    context.docs.forget_older(LEASE_SECONDS, context.roster_ref)
    now = context.roster
    if now is seen:
        return
    going = {player for player in seen.players if player not in now.players or player in now.deleting}
    if going and (named := _named_in(written, going)):
        kept = {player: seen.players[player] for player in named}
        run(context, lambda inside: inside.save_roster(inside.roster.keeping(kept)))


def _named_in(written: list[Write], players: Collection[str]) -> set[str]:
    named: set[str] = set()
    for write in written:
        kind = kinds.kind_at(write.key)
        if write.item and kind and kind.keeps_players:
            named |= mentioned(decode(write.item, kind), players)
    return named
