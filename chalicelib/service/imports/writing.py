"""Store a plan, as a job. What each write did is noted before it, so that all of it can be undone."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from typing import Any

from pydantic import TypeAdapter

from chalicelib.club.cards import Card
from chalicelib.club.evening import Evening
from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.imports import (
    ImportPart,
    ImportRecord,
    Step,
    evening_digest,
    name_digest,
    version_digest,
)
from chalicelib.club.jobs import Job
from chalicelib.club.roster import Player
from chalicelib.club.rounds import Place
from chalicelib.core.errors import Conflict, Impossible, NotFound
from chalicelib.core.model import Model
from chalicelib.core.versions import History
from chalicelib.game.results import Result
from chalicelib.service import jobs
from chalicelib.service.acts import run
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import edit_evening
from chalicelib.service.imports.draft import Plan
from chalicelib.service.imports.records import (
    drop_oldest,
    import_parts,
    import_ref,
    job_id,
    read_import,
    save_import,
)
from chalicelib.service.play.cards import change_cards
from chalicelib.service.play.writing import write_results
from chalicelib.service.roster.players import new_player_id
from chalicelib.service.standings.counting import put_totals, stored_totals

PART_BYTES = 60_000  # before the step that passes it, and before compression


class PlannedWrite(Model):
    """One document's share of an import."""

    step: Step
    changes: int = 0  # of the plan's
    day: date | None = None  # its evening's
    new_evening: Evening | None = None
    results: dict[int, Result | None] = {}
    cards: dict[str, Card | None] = {}


_WRITES = TypeAdapter(list[PlannedWrite])


def begin_import(context: Context, plan: Plan, record: ImportRecord, import_id: str) -> None:
    """Within an act, for a plan that has no problems."""
    newcomers = [Player(name=each.name).with_status(each.status) for each in plan.new_players.values()]
    roster = context.roster.adding(newcomers, new_player_id)
    ids = dict(zip(plan.new_players, roster.ids_of([each.name for each in newcomers]), strict=True))
    spellings = {spelling: ids.get(player, player) for spelling, player in plan.spellings.items()}
    added = {
        player: name_digest(roster.name(player)) for player in roster.players.keys() - context.roster.players
    }
    digests = defaultdict(list, record.spellings)
    for spelling, player in spellings.items():
        digests[player].append(name_digest(spelling))
    context.save_roster(roster.remembering(spellings))
    save_import(context, import_id, record.but(players=record.players | added, spellings=dict(digests)))
    jobs.begin(context, "import", job_id(import_id), _WRITES.dump_json(list(_writes(plan, ids))))


def write_planned(context: Context, job: Job) -> Iterator[tuple[int, int]]:
    """Its progress is counted in the plan's changes."""
    import_id = job.id.removeprefix(job_id(""))
    writes = _WRITES.validate_json(jobs.input_of(context, job))
    done, total = 0, sum(write.changes for write in writes)
    for number, part in enumerate(_in_parts(writes)):
        context = context.afresh()  # or it would hold on to every round that it writes
        ref = import_parts(context, import_id).at(f"{import_id}#{job.input_id}{number}")
        noted = ImportPart(steps=[write.step for write in part])
        _unless_undone(context, import_id, partial(Context.save, ref=ref, document=noted))
        for write in part:
            if done >= job.done:
                _store(context, import_id, write)
            done += write.changes
            if write.changes and done > job.done:
                yield done, total
    _note(context, import_id, state="imported")
    drop_oldest(context.afresh())


def _writes(plan: Plan, ids: dict[str, str]) -> Iterator[PlannedWrite]:
    unopened = dict(plan.new_evenings)

    def opening(evening_id: str) -> Iterator[PlannedWrite]:
        if evening := unopened.pop(evening_id, None):
            yield PlannedWrite(
                step=Step(evening=evening_id, opened=evening_digest(evening)), new_evening=evening
            )

    seen = plan.seen
    for evening_id, day in plan.moves.items():
        yield PlannedWrite(
            step=Step(evening=evening_id, moved=[seen.evening(evening_id).date, day]), changes=1
        )
    for (evening_id, place), planned in plan.rounds.items():
        yield from opening(evening_id)
        played = seen.round(evening_id, place)
        results = {table: result and result.with_players(ids) for table, result in planned.items()}
        step = Step(
            evening=evening_id,
            place=list(place),
            versions={str(table): _next(played.history(table), result) for table, result in results.items()},
            dice={table: list(dice) for table, dice in played.dice.items() if table in results},
        )
        yield PlannedWrite(step=step, changes=len(results), day=plan.day_of(evening_id), results=results)
    for evening_id, planned_cards in plan.cards.items():
        yield from opening(evening_id)
        cards = {ids.get(player, player): card for player, card in planned_cards.items()}
        versions = {
            player: _next(seen.cards(evening_id).history(player), card) for player, card in cards.items()
        }
        step = Step(evening=evening_id, versions=versions)
        yield PlannedWrite(step=step, changes=len(cards), day=plan.day_of(evening_id), cards=cards)
    for period, totals in plan.years.items():
        after = {ids.get(player, player): counts for player, counts in totals.items()}
        step = Step(before=stored_totals(seen, period), after=after)
        step = step.but(season=period) if period in seen.club.seasons else step.but(year=int(period))
        yield PlannedWrite(step=step, changes=plan.year_changes[period])


def _store(context: Context, import_id: str, write: PlannedWrite) -> None:
    """What someone has changed since the preview stays as they left it."""
    try:
        _unless_undone(context, import_id, partial(_apply, write))
    except (Conflict, Impossible, NotFound):
        _note(context, import_id, overtaken=True)


def _unless_undone(context: Context, import_id: str, work: Callable[[Context], None]) -> None:
    """An undo does not wait for a runner that has stalled, and must not be followed by its writes."""

    def act(inside: Context) -> None:
        inside.unit.require(import_ref(inside, import_id))
        if read_import(inside, import_id).state == "importing":
            work(inside)

    run(context, act)


def _apply(write: PlannedWrite, context: Context) -> None:
    step = write.step
    if step.period:
        _check(stored_totals(context, step.period) in (step.before, step.after))
        put_totals(context, step.period, step.after)
    elif write.new_evening:
        if context.find_evening(step.evening) is None:
            context.save_evening(step.evening, write.new_evening)
    elif step.moved:
        _check(context.evening(step.evening).date in step.moved)
        edit_evening(context, step.evening, EveningDetails(date=step.moved[1]))
    else:
        _check(context.evening(step.evening).date == write.day)
        _apply_scores(context, write)


def _apply_scores(context: Context, write: PlannedWrite) -> None:
    step = write.step
    if write.cards:
        stored = context.cards(step.evening)
        cards = {
            p: card for p, card in write.cards.items() if _is_due(stored.history(p), step.versions[p], card)
        }
        if cards:
            change_cards(context, step.evening, cards)
        return
    place = Place(*step.place)
    played = context.round(step.evening, place)
    due = {
        t: new for t, new in write.results.items() if _is_due(played.history(t), step.versions[str(t)], new)
    }
    if due:
        write_results(context, step.evening, place, due)


def _is_due(history: History[Any], expected: str, value: Model | None) -> bool:
    """False if it has been written already."""
    if _next(history, value) == expected:
        return True
    was_written = any(version_digest(each.number, each.value) == expected for each in history.versions)
    _check(was_written or history.current == value)
    return False


def _check(is_as_planned: bool) -> None:
    if not is_as_planned:
        raise Conflict("Someone has changed this since it was planned.")


def _note(context: Context, import_id: str, **changes: object) -> None:
    def note(inside: Context) -> None:
        save_import(inside, import_id, read_import(inside, import_id).but(**changes))

    _unless_undone(context.afresh(), import_id, note)


def _next(history: History[Any], value: Model | None) -> str:
    return version_digest(history.versions[-1].number + 1 if history.versions else 1, value)


def _in_parts(writes: list[PlannedWrite]) -> Iterator[list[PlannedWrite]]:
    part: list[PlannedWrite] = []
    size = 0
    for write in writes:
        part.append(write)
        size += len(write.step.model_dump_json())
        if size > PART_BYTES:
            yield part
            part, size = [], 0
    if part:
        yield part
