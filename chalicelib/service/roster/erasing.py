"""The job that takes an erased person out of every document, and out of our safety copies."""

import secrets
from collections.abc import Iterator
from functools import partial

from pydantic_core import to_json

from chalicelib.club.erasure import Erasure
from chalicelib.club.jobs import Job
from chalicelib.core.model import Model
from chalicelib.service import jobs
from chalicelib.service.acts import act, run
from chalicelib.service.context import Context
from chalicelib.service.facts import PlayersErased
from chalicelib.store import kinds
from chalicelib.store.addresses import Ref


def begin_erasing(context: Context, fact: PlayersErased) -> None:
    job_id = f"erasure-{secrets.token_hex(4)}"
    jobs.begin(context, "erasure", job_id, to_json(fact.erasure))
    jobs.carry_on_afterwards(context, job_id)


def erase_everywhere(context: Context, job: Job) -> Iterator[tuple[int, int]]:
    """Deleted evenings too, since they can be brought back. By id, since a date may change meanwhile."""
    erasure = Erasure.model_validate_json(jobs.input_of(context, job))
    evenings = sorted(context.stored_evenings())
    steps = [partial(_from_evening, evening_id=each) for each in evenings]
    run(context.afresh(), lambda inside: inside.save_club(erasure.from_document(inside.club)))
    for done, step in enumerate(steps[job.done :], job.done + 1):
        step(context.afresh(), erasure)
        yield done, len(steps) + 1
    for name in context.docs.each(kinds.PERSONAL_KEYS.all(context.generation)):
        _from_document(context, erasure, kinds.PERSONAL_KEYS.all(context.generation).at(name))
    context.docs.store.scrub(context.club_id, erasure.from_json)


def _from_evening(context: Context, erasure: Erasure, evening_id: str) -> None:
    _from_plans(context, erasure, evening_id)
    for kind in kinds.owned_by("evening"):
        span = kind.all(context.generation, evening_id)
        names = context.docs.each(span) if kind.many else [""]
        for name in names:
            _from_document(context, erasure, span.at(name))


@act
def _from_plans(context: Context, erasure: Erasure, evening_id: str) -> None:
    if evening := context.find_evening(evening_id):
        context.save_evening(evening_id, erasure.from_document(evening))
    ref = kinds.REPLIES.of(context.generation, evening_id)
    if replies := context.read(ref):
        context.save(ref, replies.erasing(erasure.people))


@act
def _from_document(context: Context, erasure: Erasure, ref: Ref[Model]) -> None:
    if document := context.read(ref):
        context.save(ref, erasure.from_document(document))
