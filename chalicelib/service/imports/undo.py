"""Undo an import, as a job: its scores, then the evenings that they leave empty, then its players."""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from functools import partial
from typing import TypeVar

from pydantic import Field

from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.imports import ImportRecord, Left, Step, evening_digest, name_digest, version_digest
from chalicelib.club.jobs import Job
from chalicelib.club.merges import doubles
from chalicelib.club.rounds import Place, Round
from chalicelib.core.errors import Conflict
from chalicelib.core.model import Model
from chalicelib.core.versions import History
from chalicelib.core.wording import spoken
from chalicelib.service import jobs
from chalicelib.service.acts import act, run
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import put_evening
from chalicelib.service.imports.records import (
    ImportView,
    import_parts,
    import_view,
    job_id,
    read_import,
    records,
    save_import,
)
from chalicelib.service.play.writing import write_cards, write_round
from chalicelib.service.roster.deleting import delete_marked, mark_for_deletion
from chalicelib.service.standings.counting import put_totals, stored_totals
from chalicelib.service.standings.recompute import recompute
from chalicelib.store import generations, kinds
from chalicelib.store.addresses import EveningChanged

MAX_LEFT = 500
EVENINGS_AT_ONCE = 10


class Kept(Left):
    message: str


class UndoReport(ImportView):
    remaining: int = Field(description="Send the same request again until this is 0.")
    kept: list[Kept] = Field(description=f"What stays because it was edited since; the first {MAX_LEFT}.")


@act
def start_undo(context: Context, import_id: str) -> None:
    record, job = read_import(context, import_id), jobs.find(context, job_id(import_id))
    if record.state != "undone" and (job is None or job.kind != "undo"):
        save_import(context, import_id, record.but(state="undoing"))
        jobs.begin(context, "undo", job_id(import_id))


def undo_import(context: Context, import_id: str, seconds: float = jobs.SLICE_SECONDS) -> UndoReport:
    """With one slice of the work."""
    start_undo(context.afresh(), import_id)
    job = jobs.carry_on(context, job_id(import_id), seconds)
    context = context.afresh()
    return UndoReport(
        **dict(import_view(context, import_id, records(context))),
        remaining=max(job.total - job.done, 1) if job else 0,
        kept=what_stayed(context, import_id),
    )


def what_stayed(context: Context, import_id: str) -> list[Kept]:
    """Without what the undo of a later import has taken since."""
    kept = []
    for left in read_import(context, import_id).left:
        has_evening = left.evening is None or context.find_evening(left.evening)
        if has_evening and (left.player is None or left.player in context.roster.players):
            kept.append(Kept(**dict(left), message=_said(context, left)))
    return kept


def take_import_back(context: Context, job: Job) -> Iterator[tuple[int, int]]:
    import_id = job.id.removeprefix(job_id(""))
    if read_import(context, import_id).state != "undone":
        steps = _steps(context, import_id)
        for done, step in enumerate(steps[job.done :], job.done + 1):
            step()
            yield done, len(steps) + 1
        _finish(context.afresh(), import_id)
    context.docs.delete_all(import_parts(context, import_id))


def _steps(context: Context, import_id: str) -> list[Callable[[], object]]:
    """With the evenings that earlier undos had to leave, since this import had scores in them."""
    written = [
        step for part in context.docs.each(import_parts(context, import_id)).values() for step in part.steps
    ]
    steps: list[Callable[[], object]] = [
        partial(run, context, partial(_take_back, import_id, step)) for step in written if not step.opened
    ]
    opened_by = {import_id: [(step.evening, step.opened) for step in written if step.opened]}
    for earlier_id, record in _undone_before(context).items():
        opened_by[earlier_id] = list(record.leftovers.items())
    for opener, opened in opened_by.items():
        for start in range(0, len(opened), EVENINGS_AT_ONCE):
            some = dict(opened[start : start + EVENINGS_AT_ONCE])
            steps.append(partial(_remove_evenings, context, opener, some))
    return steps


def _undone_before(context: Context) -> dict[str, ImportRecord]:
    return {import_id: record for import_id, record in records(context).items() if record.state == "undone"}


def _take_back(import_id: str, step: Step, context: Context) -> None:
    _note(import_id, take_back(context, step), {}, context)


def _note(import_id: str, left: list[Left], leftovers: dict[str, str], context: Context) -> None:
    if left:
        record = read_import(context, import_id)
        listed = list(dict.fromkeys([*record.left, *left]))[:MAX_LEFT]
        save_import(context, import_id, record.but(left=listed, leftovers=record.leftovers | leftovers))


def _remove_evenings(context: Context, import_id: str, digests: dict[str, str]) -> None:
    """Each is first marked as deleted and recounted, since only an evening says where its tallies are."""
    context = context.afresh()
    going = [each for each, digest in digests.items() if _mark_deleted(context, each, digest)]
    recompute(context.afresh(), [EveningChanged(context.club_id, evening_id) for evening_id in going])
    if going:
        generations.wait_for_writers(context.docs)
    context = context.afresh()
    for evening_id in going:
        if context.has_scores(evening_id):  # saved at the last moment
            run(context, partial(_set_deleted, evening_id, None))
        else:
            key = kinds.evening(context.generation, evening_id).key
            generations.delete_with_parts(context.docs.store, context.generation, key)
    _refile(context.afresh(), list(digests))  # also those that a run which was cut short removed
    staying = {each: digest for each, digest in digests.items() if context.find_evening(each)}
    run(context, partial(_note, import_id, [Left(evening=each) for each in staying], staying))


@act
def _refile(context: Context, evening_ids: list[str]) -> None:
    for evening_id in evening_ids:
        context.unit.require(kinds.evening(context.generation, evening_id))  # someone may be taking its id
        context.file_evening(evening_id)


@act
def _mark_deleted(context: Context, evening_id: str, digest: str) -> bool:
    evening = context.find_evening(evening_id)
    if evening is None or evening_digest(evening) != digest or context.has_scores(evening_id):
        return False
    if context.cash(evening_id).has_lines:
        return False
    _set_deleted(evening_id, evening.deleted_at or context.now(), context)
    return True


def _set_deleted(evening_id: str, at: datetime | None, context: Context) -> None:
    context.save_evening(evening_id, context.stored_evening(evening_id).but(deleted_at=at))


def _finish(context: Context, import_id: str) -> None:
    def finish(inside: Context) -> None:
        record = read_import(inside, import_id)
        roster = inside.roster
        for player, digests in record.spellings.items():
            if player in roster.players:
                remembered = [
                    each for each in roster.player(player).spellings if name_digest(each) in digests
                ]
                roster = roster.forgetting(remembered, [player])
        inside.save_roster(roster)
        delete_marked(inside, token)
        save_import(inside, import_id, record.but(state="undone", spellings={}))
        staying = [Left(player=player) for player in record.players if player in inside.roster.players]
        _note(import_id, staying, {}, inside)

    unedited = []
    for record in [read_import(context, import_id), *_undone_before(context).values()]:
        for player, digest in record.players.items():
            if player in context.roster.players and name_digest(context.roster.name(player)) == digest:
                unedited.append(player)
    token = mark_for_deletion(context, unedited)
    run(context, finish)


def _said(context: Context, left: Left) -> str:
    name = context.roster.name(left.player or "")
    if left.year or left.season:
        return f"{name}'s totals for {left.year or 'that season'} were changed since, and stay."
    if left.evening is None:
        return f"{name} stays on the roster: she was edited since, or is named in something that stays."
    day = spoken(context.stored_evening(left.evening).date)
    if left.player:
        return f"{name}'s card of {day} was changed since, and stays."
    if left.table:
        return (
            f"Game {left.game}, round {left.round}, table {left.table} of {day} stays as it was last edited."
        )
    return f"The night of {day} stays: it was edited since, or has money or other scores."


T = TypeVar("T", bound=Model)
K = TypeVar("K")


def take_back(context: Context, step: Step) -> list[Left]:
    if step.period:
        return _totals(context, step.period, step)
    evening = context.find_evening(step.evening)
    if evening is None:
        return []
    if not step.moved:
        return _round(context, step) if step.place else _cards(context, step)
    if evening.date == step.moved[1] and not evening.deleted_at:
        put_evening(context, step.evening, EveningDetails(date=step.moved[0]), "*")
    elif evening.date != step.moved[0]:
        return [Left(evening=step.evening)]
    return []


def _sorted_out(histories: Mapping[K, History[T]], digests: Mapping[K, str]) -> tuple[list[K], list[K]]:
    """Those still as the import left them, and those edited since. The rest it never wrote, or are undone."""
    untouched, edited = [], []
    for key, digest in digests.items():
        if key in histories:
            last = histories[key].versions[-1]
            if version_digest(last.number, last.value) == digest:
                untouched.append(key)
            elif last.number > int(digest.partition(":")[0]):
                edited.append(key)
    return untouched, edited


def _without_last(histories: Mapping[K, History[T]], keys: list[K]) -> dict[K, History[T]]:
    earlier = {key: histories[key].but(versions=histories[key].versions[:-1]) for key in keys}
    return {key: history for key, history in {**histories, **earlier}.items() if history.versions}


def _without_overwritten(
    histories: Mapping[K, History[T]], digests: Mapping[K, str], edited: list[K]
) -> dict[K, History[T]]:
    """Or the undo of a later import would bring back what this one wrote."""
    kept = dict(histories)
    for key in edited:
        versions = [v for v in kept[key].versions if version_digest(v.number, v.value) != digests[key]]
        if any(version.value for version in versions):
            kept[key] = kept[key].but(versions=versions)
        else:
            del kept[key]
    return kept


def _round(context: Context, step: Step) -> list[Left]:
    place = Place(*step.place)
    digests = {int(table): digest for table, digest in step.versions.items()}
    played = context.round(step.evening, place)
    untouched, left = _sorted_out(played.tables, digests)
    played = played.but(tables=_without_overwritten(played.tables, digests, left))
    while True:
        earlier = played.but(tables=_without_last(played.tables, untouched))
        clash = next((table for table in untouched if _seats_twice(context, earlier, table)), None)
        if clash is None:
            break
        untouched.remove(clash)
        left.append(clash)
    dice = {table: tuple(step.dice[table]) for table in untouched if table in step.dice}
    write_round(context, step.evening, place, earlier.but(dice=played.dice | dice))
    return [Left(evening=step.evening, game=place.game, round=place.round, table=table) for table in left]


def _seats_twice(context: Context, played: Round, table: int) -> bool:
    """An old result cannot return if one of its players has been given another table since."""
    try:
        played.check_seated_once({table: None}, context.merges, context.roster.name)
    except Conflict:
        return True
    return False


def _cards(context: Context, step: Step) -> list[Left]:
    cards = context.cards(step.evening)
    untouched, left = _sorted_out(cards.players, step.versions)
    cards = cards.but(players=_without_overwritten(cards.players, step.versions, left))
    earlier = cards.but(players=_without_last(cards.players, untouched))
    # A card cannot return beside that of a player with whom she has been merged since.
    doubled = {p for one, other, _ in doubles({}, earlier, context.merges) for p in (one, other)}
    left += [player for player in untouched if player in doubled]
    returning = [player for player in untouched if player not in doubled]
    write_cards(context, step.evening, cards.but(players=_without_last(cards.players, returning)))
    return [Left(evening=step.evening, player=player) for player in left]


def _totals(context: Context, period: str, step: Step) -> list[Left]:
    stored = stored_totals(context, period)
    totals, left = dict(stored), []
    for player in step.before | step.after:
        before, after = step.before.get(player), step.after.get(player)
        if before == after or stored.get(player) == before:
            continue
        if stored.get(player) != after:
            left.append(Left(year=step.year, season=step.season, player=player))
        elif before and player in context.roster.players:
            totals[player] = before
        else:
            del totals[player]
    if totals != stored:
        put_totals(context, period, totals)
    return left
