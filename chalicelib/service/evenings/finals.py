"""Seating a final, undoing that, and bringing it back."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from pydantic import Field

from chalicelib.club.finals import SHOWN_AS_MISSED, Championships, Final, Seed, in_seeding_order
from chalicelib.core.errors import Conflict, Forbidden, Impossible, NotFound, Stale, VersionNeeded
from chalicelib.core.model import Id, Model
from chalicelib.core.versions import check_overwrite, etag_of, matches
from chalicelib.core.wording import counted, spoken
from chalicelib.game.limits import MAX_TABLES
from chalicelib.service.context import Context
from chalicelib.service.evenings.final_places import championship_evening, seated_final, stored_final
from chalicelib.service.evenings.final_seeding import contenders, gone_home, rounds_begun
from chalicelib.service.evenings.final_views import FinalView, read_final
from chalicelib.service.responses import Stored
from chalicelib.store import kinds


class NewFinal(Model):
    size: Literal[4, 8] = 4
    period: Id | None = Field(None, description="For a championship: whose standings seed it.")
    pass_over: list[Id] = Field(
        [], max_length=4 * MAX_TABLES, description="Besides those who are marked as having left."
    )


def seat_final(context: Context, evening_id: str, wish: NewFinal) -> Stored[FinalView]:
    if wish.period and context.caller.role != "organiser":
        raise Forbidden("Only an organiser can seat a championship.", "period")
    context.roster.check_known(wish.pass_over, "pass_over")
    asked = set(map(context.club.person, wish.pass_over))
    away = asked | gone_home(context, evening_id)
    everyone = contenders(context, evening_id, wish.period)
    present = [seed for seed in everyone if seed.player not in away]
    asked.intersection_update(seed.player for seed in everyone)
    is_new = seated_final(context, evening_id) is None

    def seat(old: Final | None) -> Final:
        if old and not old.undone:
            if (len(old.seeds), old.period) != (wish.size, wish.period) or asked - set(old.passed_over):
                raise Conflict(
                    "A different final is seated already. Undo it first.", "size", code="already_stored"
                )
            return old
        _check_enough(present, wish)
        draw = old.draw if old else secrets.token_hex(8)
        order = in_seeding_order(present, draw)
        return Final(
            draw=draw,
            seeds=order[: wish.size],
            missed=order[wish.size :][:SHOWN_AS_MISSED],
            passed_over=[seed.player for seed in in_seeding_order(everyone, draw) if seed.player in away],
            period=wish.period,
            after_rounds=rounds_begun(context, evening_id),
        )

    if is_new:
        _check_enough(present, wish)
        _point_to_it(context, evening_id, wish.period)
    context.change(kinds.FINAL.of(context.life, evening_id), seat)
    return replace(read_final(context, evening_id), created=is_new)


def undo_final(context: Context, evening_id: str, if_match: str | None) -> Stored[FinalView]:
    def undo(final: Final) -> Final:
        if not final.undone and if_match is None:
            raise VersionNeeded("To undo a final, send its ETag as If-Match.")
        if not final.undone:
            check_overwrite("final", None, etag_of(final), if_match)
        return final.but(undone=True)

    return change_final(context, evening_id, undo)


def bring_final_back(context: Context, evening_id: str) -> Stored[FinalView]:
    if final := stored_final(context, evening_id):
        _point_to_it(context, evening_id, final.period)
    return change_final(context, evening_id, lambda final: final.but(undone=False))


def change_final(context: Context, evening_id: str, change: Callable[[Final], Final]) -> Stored[FinalView]:
    def changed(final: Final | None) -> Final:
        if final is None:
            raise NotFound("No final has been seated for this evening.", "evening")
        return change(final)

    context.evening(evening_id)
    context.change(kinds.FINAL.of(context.life, evening_id), changed)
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


def _point_to_it(context: Context, evening_id: str, period_id: str | None) -> None:
    """Before the final is put: a pointer to nothing is harmless, but a final without one is not found."""

    def listing(old: Championships | None) -> Championships:
        others = [each for each in (old or Championships()).evenings if each != evening_id]
        return Championships(evenings=[*others, evening_id])

    if period_id:
        other = championship_evening(context, period_id)
        if other and other != evening_id:
            day = spoken(context.evening(other).date)
            raise Conflict(f"That championship is seated already, on {day}. Undo it there first.", "period")
        context.change(kinds.CHAMPIONSHIPS.all(context.life).at(period_id), listing)
    context.change_evening(evening_id, lambda evening: evening.but(has_final=True))
