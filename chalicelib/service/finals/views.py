"""A final as the API, its page and the TV show it."""

from pydantic import Field

from chalicelib.club.finals import TIE_BREAK, Final, FinalScore, Seed, Stage
from chalicelib.club.periods import find_period
from chalicelib.core.errors import NotFound
from chalicelib.core.model import Model
from chalicelib.core.versions import etag_of
from chalicelib.service.context import Context
from chalicelib.service.finals.seeding import championship_evening, changes_since, places_of, title_of
from chalicelib.service.play.live import stored_final
from chalicelib.service.responses import Named, Stored


class SeedView(Named):
    wins: int
    buncos: int
    points: int
    why: str | None = Field(None, description="Why she is behind the last one who has a seat.")


class FinalLine(Named):
    wins: int
    points: int
    through: bool = Field(description="She has won this table, or goes on to the last.")


class FinalRound(Model):
    a: list[Named]
    b: list[Named]
    score: FinalScore | None


class FinalTableView(Model):
    table: int
    title: str
    players: list[str]
    rounds: list[FinalRound]
    lines: list[FinalLine] = Field(description="Best first.")
    level: list[Named] = Field(description="Who must roll off.")
    places_to_roll_for: int
    roll_off: list[str]
    decided: bool


class FinalView(Model):
    evening: str
    title: str
    period: str | None
    undone: bool
    tie_break: str
    finalists: list[SeedView] = Field(description="With their totals when it was seated, best first.")
    just_missed: list[SeedView]
    passed_over: list[Named]
    tables: list[FinalTableView] = Field(description="With eight, table 3 appears once 1 and 2 are decided.")
    named: list[str] = Field(description="The first places, if they were named by hand.")
    places: list[Named] = Field(description="The winner first. Empty until it is decided.")
    warnings: list[str]


def existing_final(context: Context, evening_id: str) -> Final:
    final = stored_final(context, evening_id)
    if final is None:
        raise NotFound("No final has been seated for this night.", "evening")
    return final


def read_final(context: Context, evening_id: str) -> Stored[FinalView]:
    final = existing_final(context, evening_id)
    view = final_view(context, evening_id, final)
    if not final.undone:
        view = view.but(warnings=changes_since(context, evening_id, final))
    return Stored(view, etag_of(final))


def read_championship(context: Context, period_id: str) -> Stored[FinalView]:
    period = find_period(period_id, context.club.seasons)
    evening_id = championship_evening(context, period_id)
    if evening_id is None:
        raise NotFound(f"No championship has been seated for {period.title}.", "period")
    return read_final(context, evening_id)


def final_view(context: Context, evening_id: str, final: Final) -> FinalView:
    """Without its warnings, which take a count of the whole night."""
    last_in = final.seeds[-1]
    return FinalView(
        evening=evening_id,
        title=title_of(context, final),
        period=final.period,
        undone=final.undone,
        tie_break=TIE_BREAK,
        finalists=[seed_view(context, seed) for seed in final.seeds],
        just_missed=[seed_view(context, seed).but(why=seed.why_behind(last_in)) for seed in final.missed],
        passed_over=_named(context, final.passed_over),
        tables=[_table(context, stage) for stage in final.stages()],
        named=list(map(context.merges.person, final.named)),
        places=[] if final.undone else _named(context, places_of(context, final)),
        warnings=[],
    )


def seed_view(context: Context, seed: Seed) -> SeedView:
    her = context.named(seed.player)
    return SeedView(id=her.id, name=her.name, wins=seed.wins, buncos=seed.buncos, points=seed.points)


def _table(context: Context, stage: Stage) -> FinalTableView:
    table, lines, rounds = stage.table, [], []
    marks, order = table.marks(), table.order()
    for place, her in enumerate(_named(context, order)):
        wins, points = marks[order[place]]
        through = stage.is_decided and place < stage.places
        lines.append(FinalLine(id=her.id, name=her.name, wins=wins, points=points, through=through))
    for (a, b), score in zip(table.teams(), table.scores, strict=True):
        rounds.append(FinalRound(a=_named(context, a), b=_named(context, b), score=score))
    return FinalTableView(
        table=stage.number,
        title="The final table" if stage.places == 1 else f"Semi-final {stage.number}",
        players=list(map(context.merges.person, table.players)),
        rounds=rounds,
        lines=lines,
        level=_named(context, table.level(stage.places)),
        places_to_roll_for=table.places_to_roll_for(stage.places),
        roll_off=list(map(context.merges.person, table.roll_off)),
        decided=stage.is_decided,
    )


def _named(context: Context, players: list[str]) -> list[Named]:
    return [context.named(player) for player in players]
