"""Read results, rounds and their history."""

from pydantic import Field

from chalicelib.club.places import Place
from chalicelib.club.rounds import Round
from chalicelib.core.errors import NotFound
from chalicelib.core.model import Model
from chalicelib.game.results import Result
from chalicelib.service.context import Context
from chalicelib.service.responses import Listing, Paging, Recorded, Stored, ToTheSecond

RESULTS_A_PAGE = 2_000


class ResultView(Result, Recorded):
    table: int


class RoundView(Model):
    game: int
    round: int
    tables: list[ResultView]
    warnings: list[str] = []


class RoundList(Listing):
    rounds: list[RoundView]


class ResultVersion(Model):
    version: int
    at: ToTheSecond
    by: str
    result: Result | None = Field(description="Null for a void.")


class ResultHistory(Model):
    etag: str
    versions: list[ResultVersion]


def read_result(context: Context, evening_id: str, place: Place, table: int) -> Stored[ResultView]:
    context.evening(evening_id)
    view = result_view(context.round(evening_id, place), table)
    return Stored(view, view.etag)


def read_round(context: Context, evening_id: str, place: Place) -> Stored[RoundView]:
    context.evening(evening_id)
    played = context.round(evening_id, place)
    if not played.results():
        raise NotFound(f"Game {place.game}, round {place.round} has no results.", "round")
    return Stored(round_view(place, played), played.etag)


def list_rounds(context: Context, evening_id: str, paging: Paging) -> RoundList:
    """Without the dice, which would not fit one answer; a single round or table has them."""
    rounds = context.night(evening_id).rounds
    tables = max([1, *(len(played.tables) for played in rounds.values())])
    paging = paging.but(limit=min(paging.limit, RESULTS_A_PAGE // tables))
    places, following = paging.of({f"{p.game:02}-{p.round:02}": p for p in rounds if rounds[p].results()})
    views = [round_view(place, rounds[place].but(dice={})) for place in places]
    return RoundList(rounds=views, next=following)


def result_history(context: Context, evening_id: str, place: Place, table: int) -> ResultHistory:
    context.evening(evening_id)
    history = context.round(evening_id, place).history(table)
    if not history.versions:
        raise NotFound(f"Table {table} has no result in this round.", "table")
    versions = [ResultVersion(version=v.number, at=v.at, by=v.by, result=v.value) for v in history.versions]
    return ResultHistory(etag=history.etag, versions=versions)


def result_view(played: Round, table: int, warnings: list[str] | None = None) -> ResultView:
    history, result = played.history(table), played.with_dice(table)
    if result is None:
        why = "; it was voided" if history.versions else ""
        raise NotFound(f"Table {table} has no result in this round{why}.", "table")
    last = history.versions[-1]
    return ResultView(
        **dict(result),
        table=table,
        version=last.number,
        etag=history.etag,
        recorded_at=last.at,
        warnings=warnings or [],
    )


def round_view(place: Place, played: Round) -> RoundView:
    return RoundView(
        game=place.game, round=place.round, tables=[result_view(played, t) for t in played.results()]
    )
