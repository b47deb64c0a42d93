"""Seating a final, its results, undoing it, and bringing it back."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pydantic import Field

from chalicelib.club.finals import (
    SHOWN_AS_MISSED,
    Championships,
    Final,
    FinalScore,
    FinalTable,
    Seed,
    Stage,
    in_seeding_order,
)
from chalicelib.core.errors import Conflict, Forbidden, Impossible, NotFound, Stale, VersionNeeded
from chalicelib.core.model import Id, Model
from chalicelib.core.versions import check_overwrite, etag_of, matches
from chalicelib.core.wording import counted, joined, spoken
from chalicelib.game.limits import MAX_TABLES
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.finals.seeding import championship_evening, contenders, rounds_begun
from chalicelib.service.finals.views import FinalView, existing_final, read_final
from chalicelib.service.play.live import settlement, stored_final
from chalicelib.service.responses import Stored
from chalicelib.store import kinds


class NewFinal(Model):
    size: Literal[4, 8] = 4
    period: Id | None = Field(None, description="For a championship: whose standings seed it.")
    pass_over: list[Id] = Field(
        [], max_length=4 * MAX_TABLES, description="Besides those who are marked as having left."
    )


@act
def seat_final(context: Context, evening_id: str, wish: NewFinal) -> Stored[FinalView]:
    if wish.period and context.caller.role != "organiser":
        raise Forbidden("Only an organiser can seat a championship.", "period")
    context.roster.check_known(wish.pass_over, "pass_over")
    everyone = contenders(context, evening_id, wish.period)
    asked = {seed.player for seed in everyone}.intersection(context.merges.people(wish.pass_over))
    old = stored_final(context, evening_id)
    if old and not old.undone:
        if (len(old.seeds), old.period) != (wish.size, wish.period) or asked - set(old.passed_over):
            raise Conflict(
                "A different final is seated already. Undo it first.", "size", code="already_stored"
            )
        return read_final(context, evening_id)
    away = asked | context.night(evening_id).gone
    draw = old.draw if old else secrets.token_hex(8)
    order = in_seeding_order(everyone, draw)
    present = [seed for seed in order if seed.player not in away]
    _check_enough(present, wish)
    final = Final(
        draw=draw,
        seeds=present[: wish.size],
        missed=present[wish.size :][:SHOWN_AS_MISSED],
        passed_over=[seed.player for seed in order if seed.player in away],
        period=wish.period,
        after_rounds=rounds_begun(context, evening_id),
    )
    _claim_championship(context, evening_id, final.period)
    return replace(save_final(context, evening_id, final), created=True)


@act
def undo_final(context: Context, evening_id: str, if_match: str | None) -> Stored[FinalView]:
    final = existing_final(context, evening_id)
    if not final.undone:
        if if_match is None:
            raise VersionNeeded("To undo a final, send its ETag as If-Match.")
        check_overwrite("final", None, etag_of(final), if_match)
    return save_final(context, evening_id, final.but(undone=True))


@act
def bring_final_back(context: Context, evening_id: str) -> Stored[FinalView]:
    final = existing_final(context, evening_id)
    if final.undone:
        _claim_championship(context, evening_id, final.period)
    return save_final(context, evening_id, final.but(undone=False))


def save_final(context: Context, evening_id: str, final: Final) -> Stored[FinalView]:
    evening = context.evening(evening_id)
    paid = settlement(context, evening_id).payouts if evening.closed else None
    context.save(kinds.FINAL.of(context.generation, evening_id), final)
    context.save_evening(evening_id, evening.but(has_final=True))
    if paid is not None and (due := settlement(context, evening_id).payouts) != paid:
        moved = joined(
            each.name for each in context.by_name(p for p in paid | due if paid.get(p) != due.get(p))
        )
        message = f"That would change the prize money of {moved}, which is paid. Reopen the night first."
        raise Conflict(message, code="evening_closed")
    return read_final(context, evening_id)


def check_as_read(final: Final, if_match: str | None, replaces: bool) -> None:
    """Adding to a final needs no ETag. Replacing something does."""
    etag = etag_of(final)
    if if_match is None and replaces:
        raise Conflict(
            "Something else is stored. To replace it, send the final's ETag as If-Match.",
            etag=etag,
            code="already_stored",
        )
    if if_match is not None and not matches(if_match, etag):
        raise Stale("The final has changed since you read it.", etag=etag)


def _check_enough(present: list[Seed], wish: NewFinal) -> None:
    if len(present) < wish.size:
        having = "a place in those standings" if wish.period else "a result or a card tonight"
        raise Impossible(
            f"A final of {wish.size} needs {wish.size} players who are here and have {having}. "
            f"That is true of {counted(len(present), 'player')}.",
            "size",
        )


def _claim_championship(context: Context, evening_id: str, period_id: str | None) -> None:
    if period_id is None:
        return
    if other := championship_evening(context, period_id):
        day = spoken(context.evening(other).date)
        raise Conflict(f"That championship is seated already, on {day}. Undo it there first.", "period")
    ref = kinds.CHAMPIONSHIPS.all(context.generation).at(period_id)
    others = [each for each in (context.read(ref) or Championships()).evenings if each != evening_id]
    # Written even if it is unchanged, so that of two claims at once one clashes.
    context.unit.stage(ref, Championships(evenings=[*others, evening_id]))


class FinalTableReport(Model):
    players: list[Id] = Field(min_length=4, max_length=4, description="The table's `players`, as read.")
    scores: list[FinalScore | None] = Field(max_length=3, description="By round. Null is not yet played.")
    roll_off: list[Id] = Field([], max_length=2, description="Who won it, of those who are `level`.")


class FinalPlaces(Model):
    places: list[Id] = Field(max_length=4, description="The winner first. An empty list takes them back.")


@act
def record_final_table(
    context: Context, evening_id: str, number: int, report: FinalTableReport, if_match: str | None
) -> Stored[FinalView]:
    final = existing_final(context, evening_id)
    stage = _stage(final, number)
    old = stage.table
    if context.merges.people(report.players) != context.merges.people(old.players):
        raise Conflict("Other players sit at this table now. Look at the final again.", "players")
    new = FinalTable(
        players=old.players,
        scores=[*report.scores, None, None, None][:3],
        roll_off=_as_seated(context, report.roll_off, final, "roll_off"),
    )
    new.check(stage.places)
    if new != old:
        check_as_read(final, if_match, _replaces(new, old))
        final = _agreeing(context, final.but(tables=final.tables | {number: new}))
    return save_final(context, evening_id, final)


@act
def name_final_places(
    context: Context, evening_id: str, wish: FinalPlaces, if_match: str | None
) -> Stored[FinalView]:
    final = existing_final(context, evening_id)
    _check_seated(final)
    named = _as_seated(context, wish.places, final, "places")
    if len(set(named)) < len(named):
        raise Impossible("Someone is named for two places.", "places")
    if named != final.named:
        check_as_read(final, if_match, bool(final.named))
        final = _agreeing(context, final.but(named=named))
    return save_final(context, evening_id, final)


def _check_seated(final: Final) -> None:
    if final.undone:
        raise Conflict("This final has been undone. Bring it back, or seat a new one.")


def _stage(final: Final, number: int) -> Stage:
    _check_seated(final)
    for stage in final.stages():
        if stage.number == number:
            return stage
    raise NotFound(f"Nobody is seated at table {number} of this final.", "table")


def _as_seated(context: Context, players: Sequence[str], final: Final, field: str) -> list[str]:
    """The ids under which they were seated, which a merge since then has not changed."""
    person = context.merges.person
    seated = {person(player): player for player in reversed(final.finalists)}
    if not seated.keys() >= set(map(person, players)):
        raise Impossible("Only someone who plays in the final can be named.", field)
    return [seated[person(player)] for player in players]


def _replaces(new: FinalTable, old: FinalTable) -> bool:
    if old.roll_off and old.roll_off != new.roll_off:
        return True
    return any(was not in (None, now) for was, now in zip(old.scores, new.scores, strict=True))


def _agreeing(context: Context, final: Final) -> Final:
    winner = final.winner_by_results()
    if winner and final.named and final.named[0] != winner:
        by_results, by_hand = (context.named(p).name for p in (winner, final.named[0]))
        raise Conflict(
            f"The results make {by_results} the winner, but {by_hand} is named by hand. "
            "Correct the results, or leave the named places empty."
        )
    return final
