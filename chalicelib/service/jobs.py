"""Jobs: acts that are too long for one commit.

An act begins a job by storing it, with all that it needs, in its own commit. A worker then goes through
steps that are each safe to repeat, and the job notes how many are done. A request works on it for one
slice of time. What it leaves, the heal function or the laptop's server finishes.
"""

import base64
import secrets
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

from chalicelib.club.jobs import Job, JobInput, JobKind
from chalicelib.core.errors import NotFound, Unavailable
from chalicelib.service.context import Caller, Context
from chalicelib.store import kinds
from chalicelib.store.addresses import Generation, Ref
from chalicelib.store.unit_of_work import UnitOfWork, atomically

SLICE_SECONDS = 10.0  # with the longest step, well within a gateway's 29
SAVE_SECONDS = 2.0
PATIENCE_SECONDS = 6.0  # a runner that saves nothing for so long has been killed
PART_CHARACTERS = 380_000
ORPHANED_AFTER = timedelta(hours=1)


def begin(context: Context, kind: JobKind, job_id: str, given: bytes = b"") -> None:
    """Within an act. It takes the place of any job with this id, whose runner then stops."""
    earlier = cancel(context, job_id)
    text = base64.b64encode(zlib.compress(given)).decode() if given else ""
    parts = [text[start : start + PART_CHARACTERS] for start in range(0, len(text), PART_CHARACTERS)]
    job = Job(
        kind=kind,
        id=job_id,
        club=context.club_id,
        generation=context.generation.tag,
        began=context.clock(),
        by=context.caller.label,
        input_id=secrets.token_hex(8),
        input_parts=len(parts),
        running=earlier is not None and earlier.running,
    )
    for ref, part in zip(_input_refs(job), parts, strict=True):
        if len(parts) == 1:
            context.unit.stage(ref, JobInput(text=part, at=job.began))
        else:  # too much for a commit, and harmless if that never comes
            context.docs.put(ref, JobInput(text=part, at=job.began), None)
    context.unit.stage(_ref(job.club, job.id), job)


def cancel(context: Context, job_id: str) -> Job | None:
    """Within an act. Gives the job, if there was one."""
    job = find(context, job_id)
    if job:
        context.unit.stage(_ref(job.club, job.id), None)
        if job.input_parts == 1:  # a longer one is left for `finish_all`
            context.unit.stage(_input_refs(job)[0], None)
    return job


def carry_on_afterwards(context: Context, job_id: str) -> None:
    """Within an act: one slice of work once it is committed."""
    context.unit.afterwards.append(partial(carry_on, context, job_id))


def find(context: Context, job_id: str) -> Job | None:
    return context.read(_ref(context.club_id, job_id))


def unfinished_jobs(context: Context, ids_from: str = "") -> list[Job]:
    prefix = f"{context.club_id}#{ids_from}"
    return list(context.docs.afresh().each(kinds.JOB.all(kinds.NO_CLUB).between(prefix, prefix)).values())


def input_of(context: Context, job: Job) -> bytes:
    docs = context.docs.afresh()
    docs.fetch(*_input_refs(job))
    parts = [part.text for ref in _input_refs(job) if (part := docs.read(ref))]
    if len(parts) < job.input_parts:
        raise Unavailable("Someone else has just finished this. Please look again.")
    return zlib.decompress(base64.b64decode("".join(parts)))


def carry_on(
    context: Context,
    ids_from: str = "",
    seconds: float = SLICE_SECONDS,
    tell: Callable[[Job], None] = lambda _: None,
) -> Job | None:
    """One slice of work on the club's jobs whose ids begin so. Gives the first that is still unfinished."""
    stop = context.docs.timer.monotonic() + seconds
    while waiting := unfinished_jobs(context, ids_from):
        oldest = min(waiting, key=lambda job: job.began)
        if unfinished := _Runner(context, oldest, stop, tell).run():
            return unfinished
    return None


def finish_all(context: Context, has_time: Callable[[], bool]) -> list[Exception]:
    """Of every club. One job's failure stops no other, and is given back."""
    failures: list[Exception] = []
    for job in context.docs.afresh().each(kinds.JOB.all(kinds.NO_CLUB)).values():
        try:
            while has_time() and carry_on(replace(context, generation=Generation(job.club)), job.id):
                pass
        except Exception as error:
            failures.append(error)
    _delete_orphans(context.afresh())
    return failures


class _Runner:
    """One process's slice of one job."""

    def __init__(self, context: Context, job: Job, stop: float, tell: Callable[[Job], None]) -> None:
        self._docs, self._timer = context.docs.afresh(), context.docs.timer
        self._job = job
        self._stop = stop
        self._tell = tell
        self._ref = _ref(job.club, job.id)
        self._context = Context(
            docs=context.docs.afresh(),
            generation=Generation(job.club, job.generation),
            caller=Caller("organiser", job.by),
            wiring=context.wiring,
            clock=context.clock,
        )

    def run(self) -> Job | None:
        """Gives the job if time ran out first."""
        if not self._wait_for_other_runner():
            return self._job
        if not self._save(running=True):
            return None
        try:
            is_over = self._work()
        except BaseException:
            with suppress(Unavailable):
                self._save(running=False)
            raise
        if is_over:
            self._delete()
        elif self._save(running=False):
            return self._job
        return None

    def _wait_for_other_runner(self) -> bool:
        """Two at once would do no harm, only the same work twice. False if time ran out."""
        heard_at, revision = self._timer.monotonic(), None
        while (stored := self._docs.read(self._ref)) and stored.running:
            if self._docs.revision(self._ref) != revision:
                heard_at, revision = self._timer.monotonic(), self._docs.revision(self._ref)
            elif self._timer.monotonic() - heard_at > PATIENCE_SECONDS:
                break
            if self._timer.monotonic() > self._stop:
                return False
            self._timer.sleep(0.25)
            self._docs.forget(self._ref)
        return True

    def _work(self) -> bool:
        """True once there is nothing more to do."""
        saved_at = self._timer.monotonic()
        with suppress(NotFound):  # its generation has ended, and takes the work with it
            for done, total in self._context.wiring.workers[self._job.kind](self._context, self._job):
                self._job = self._job.but(done=done, total=total)
                self._tell(self._job)
                now = self._timer.monotonic()
                if now >= self._stop and done < total:
                    return False
                if now - saved_at >= SAVE_SECONDS:
                    saved_at = now
                    if not self._save(running=True):
                        break
        return True

    def _save(self, running: bool) -> bool:
        """False if the job is finished, or another has taken its place."""

        def save(unit: UnitOfWork) -> bool:
            stored = unit.read(self._ref)
            if stored is None or stored.input_id != self._job.input_id:
                return False
            furthest = max(self._job, stored, key=lambda job: job.done)
            self._job = furthest.but(running=running)
            unit.stage(self._ref, self._job)
            return True

        return atomically(self._docs, save)[0]

    def _delete(self) -> None:
        def delete(unit: UnitOfWork) -> None:
            stored = unit.read(self._ref)
            if stored and stored.input_id == self._job.input_id:
                unit.stage(self._ref, None)

        atomically(self._docs, delete)
        if self._job.input_parts:
            self._docs.store.delete_many([ref.key for ref in _input_refs(self._job)])


def _delete_orphans(context: Context) -> None:
    """The input of a job that was never begun, or that another has replaced."""
    span = kinds.JOB_INPUT.all(kinds.NO_CLUB)
    parts = context.docs.each(span)
    old = {span.at(name) for name, part in parts.items() if context.clock() - part.at > ORPHANED_AFTER}
    if old:
        for job in context.docs.each(kinds.JOB.all(kinds.NO_CLUB)).values():
            old.difference_update(_input_refs(job))
        context.docs.store.delete_many([ref.key for ref in old])


def _ref(club_id: str, job_id: str) -> Ref[Job]:
    return kinds.JOB.all(kinds.NO_CLUB).at(f"{club_id}#{job_id}")


def _input_refs(job: Job) -> list[Ref[JobInput]]:
    span = kinds.JOB_INPUT.all(kinds.NO_CLUB)
    return [span.at(f"{job.club}#{job.input_id}#{number}") for number in range(job.input_parts)]
