"""Undo an import. Every put can be repeated, so an undo that was cut short is simply sent again."""

import time
from collections.abc import Iterator

from pydantic import Field

from chalicelib.club.imports import ImportPart, ImportRecord, Left, Step, evening_mark, name_mark
from chalicelib.core.wording import spoken
from chalicelib.service.context import Context
from chalicelib.service.evenings.deleting import bring_back_evening
from chalicelib.service.roster.deleting import delete_players
from chalicelib.service.roster.spellings import forget_spellings
from chalicelib.service.standings.recompute import recompute
from chalicelib.service.transfer.import_records import (
    ImportView,
    change_record,
    import_view,
    parts_of,
    read_record,
)
from chalicelib.service.transfer.undo_steps import take_back
from chalicelib.store import kinds
from chalicelib.store.addresses import Ref
from chalicelib.store.changes import EveningChanged

SECONDS_A_CALL = 15.0
MAX_LEFT = 500
EVENINGS_AT_ONCE = 25


class Kept(Left):
    message: str


class UndoReport(ImportView):
    remaining: int = Field(description="Send the same request again until this is 0.")
    kept: list[Kept] = Field(description=f"What stays because it was edited since; the first {MAX_LEFT}.")


def undo_import(context: Context, import_id: str, seconds: float = SECONDS_A_CALL) -> UndoReport:
    stop = time.monotonic() + seconds
    record = read_record(context, import_id)
    if record.state != "undone":
        record = change_record(context, import_id, state="undoing")
        for _ in _undoing(context, import_id):
            if time.monotonic() > stop:
                break
        record = read_record(context, import_id)
    remaining = 0 if record.state == "undone" else len(context.docs.names(parts_of(context, import_id))) + 1
    kept = [Kept(**dict(left), message=_said(context, left)) for left in record.left]
    return UndoReport(**dict(import_view(import_id, record)), remaining=remaining, kept=kept)


def _undoing(context: Context, import_id: str) -> Iterator[None]:
    """Scores, then the evenings that they leave empty, then the players. A part shrinks as it is done."""
    span = parts_of(context, import_id)
    for name, part in context.docs.each(span).items():
        openings = [step for step in part.steps if step.opened]
        others = [step for step in part.steps if not step.opened]
        if others:
            _note(context, import_id, [left for step in others for left in take_back(context, step)])
            _shrink(context, span.at(name), openings)
            yield
    for name, part in context.docs.each(span).items():
        steps = part.steps
        while steps:
            _note(context, import_id, _remove_evenings(context.afresh(), steps[:EVENINGS_AT_ONCE]))
            steps = steps[EVENINGS_AT_ONCE:]
            _shrink(context, span.at(name), steps)
            yield
        context.docs.delete(span.at(name))
    _note(context, import_id, _remove_people(context.afresh(), read_record(context, import_id)))
    change_record(context, import_id, state="undone", spellings={})


def _shrink(context: Context, ref: Ref[ImportPart], steps: list[Step]) -> None:
    context.change(ref, lambda _: ImportPart(steps=steps))


def _note(context: Context, import_id: str, left: list[Left]) -> None:
    listed = dict.fromkeys([*read_record(context, import_id).left, *left])
    change_record(context, import_id, left=list(listed)[:MAX_LEFT])


def _remove_evenings(context: Context, steps: list[Step]) -> list[Left]:
    """Marked as deleted and recounted first, since only an evening says where its tallies are."""
    going, left = [], []
    for step in steps:
        evening = context.read(kinds.evening(context.life, step.evening))
        if evening is None:
            continue
        if evening_mark(evening) != step.opened or _has_scores(context, step.evening):
            left.append(Left(evening=step.evening))
            continue
        if not evening.deleted_at:
            context.change_evening(step.evening, lambda stored: stored.deleted(context.stamp().at))
        going.append(step.evening)
    recompute(context.afresh(), [EveningChanged(context.club_id, evening_id) for evening_id in going])
    for evening_id in going:
        ref = kinds.evening(context.life, evening_id)
        if _has_scores(context.afresh(), evening_id):  # saved at the last moment
            bring_back_evening(context, evening_id)
            left.append(Left(evening=evening_id))
            continue
        for kind in kinds.owned_by("evening"):
            context.docs.delete_all(kind.all(context.life, evening_id))
        context.docs.delete(ref)
    return left


def _has_scores(context: Context, evening_id: str) -> bool:
    rounds = context.rounds(evening_id).values()
    return bool(context.cards(evening_id).current()) or any(played.has_results for played in rounds)


def _remove_people(context: Context, record: ImportRecord) -> list[Left]:
    roster = context.roster
    ids = {player.name: i for i, player in roster.players.items()}
    remembered = [
        spelling
        for spelling, name in roster.spellings().items()
        if spelling != name and name_mark(spelling) in record.spellings.get(ids[name], [])
    ]
    if remembered:
        forget_spellings(context, remembered)
    added = [player for player in record.players if player in roster.players]
    unedited = [player for player in added if name_mark(roster.name(player)) == record.players[player]]
    gone = delete_players(context, unedited) if unedited else []
    return [Left(player=player) for player in added if player not in gone]


def _said(context: Context, left: Left) -> str:
    name = context.roster.name(left.player or "")
    if left.year:
        return f"{name}'s totals for {left.year} were changed since, and stay."
    if left.evening is None:
        return f"{name} stays on the roster: she was edited since, or is named in something that stays."
    evening = context.read(kinds.evening(context.life, left.evening))
    day = spoken(evening.date) if evening else left.evening
    if left.player:
        return f"{name}'s card of {day} was changed since, and stays."
    if left.table:
        return (
            f"Game {left.game}, round {left.round}, table {left.table} of {day} stays as it was last edited."
        )
    return f"The evening of {day} stays: it was edited since, or has other scores."
