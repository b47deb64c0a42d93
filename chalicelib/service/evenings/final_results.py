"""A final's results: a table's three rounds, or just who won."""

from collections.abc import Sequence

from pydantic import Field

from chalicelib.club.final_tables import FinalScore, FinalTable
from chalicelib.club.finals import Final, Stage
from chalicelib.core.errors import Conflict, Impossible, NotFound
from chalicelib.core.model import Id, Model
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.final_views import FinalView, existing_final
from chalicelib.service.evenings.finals import check_as_read, save_final
from chalicelib.service.responses import Stored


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
