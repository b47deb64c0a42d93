"""Record, correct, void and read results."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from pydantic import AwareDatetime, Field, field_validator

from chalicelib.club.rounds import Place, Round
from chalicelib.club.seat_changes import Seen, unheard
from chalicelib.club.seats import remarks
from chalicelib.core.errors import Conflict, Impossible, NotFound
from chalicelib.core.model import Editable, Model
from chalicelib.core.versions import check_new, check_overwrite
from chalicelib.game.judging import judge, oddities
from chalicelib.game.limits import MAX_TABLES
from chalicelib.game.results import Report, Result
from chalicelib.service.access.admission import name_in_refusals
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.states import check_may_score
from chalicelib.service.play.writing import lead_up, write_results
from chalicelib.service.responses import Listing, Paging, Recorded, Stored, ToTheSecond, Voided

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


class RoundReport(Editable):
    read_only = frozenset({"game", "round", "warnings"})

    tables: list[Report] = Field(min_length=1, max_length=MAX_TABLES, description="Table 1 first.")

    @field_validator("tables", mode="before")
    @classmethod
    def _keeps_table_numbers(cls, tables: object) -> object:
        for position, sent in enumerate(tables if isinstance(tables, list) else [], 1):
            if isinstance(sent, dict) and sent.get("table", position) != position:
                raise ValueError(
                    f"Entry {position} is another table's. A round with a gap is sent table by table"
                )
        return tables


class SeenSeats(Model):
    seen_seats: str | None = Field(
        None,
        pattern=r"^[a-z0-9-]{1,40}(,[a-z0-9-]{1,40}){3}$",
        description="The four ids that the seating last gave this table. If it has changed since, "
        "the answer is 409 with the new `seats` and the `missed` ones: ask who rolled, and send again.",
    )
    seen_changes: int = Field(0, ge=0, description="How many `earlier_seats` the table had at that time.")
    ahead_since: AwareDatetime | None = Field(
        None,
        description="For a round begun without a seating: when you last had news. Drop it after a 409.",
    )

    @property
    def seen(self) -> Seen | None:
        if not self.seen_seats:
            return None
        return Seen(self.seen_seats.split(","), self.seen_changes, self.ahead_since)


def _judged(context: Context, evening_id: str, place: Place, table: int, report: Report) -> Result:
    rules, roster = context.evening(evening_id).rules, context.roster
    roster.check_known(report.a.players, "a.players")
    roster.check_known(report.b.players, "b.players")
    result = judge(report, rules, place.round, table, name_in_refusals(context))
    people = result.with_players(context.merges).players
    if len(set(people)) < len(people):
        raise Impossible(
            "Two of these names are merged into one player, who cannot sit in two seats.", "players"
        )
    return result


@act
def record_result(
    context: Context,
    evening_id: str,
    place: Place,
    table: int,
    report: Report,
    if_match: str | None = None,
    seen: Seen | None = None,
) -> Stored[ResultView]:
    with _closed_first(context, evening_id):
        result = _judged(context, evening_id, place, table, report)
    played, outcome = context.round(evening_id, place), "same"
    if not _is_retry(result, played.with_dice(table), if_match):
        check_may_score(context, evening_id)
        if seen:
            _check_seats_seen(context, evening_id, place, table, result, seen)
        outcome = played.history(table).check_put("result", played.was_voided(table, result), if_match)
        write_results(context, evening_id, place, {table: result})
    warnings = _warnings(context, evening_id, place, {table: result})[table]
    view = result_view(context.round(evening_id, place), table, warnings)
    return Stored(view, view.etag, created=outcome == "new")


@act
def record_round(
    context: Context, evening_id: str, place: Place, reports: list[Report], if_match: str | None = None
) -> Stored[RoundView]:
    """The list is the whole round: a stored table beyond its end is voided."""
    with _closed_first(context, evening_id):
        results = {t: _judged_in_round(context, evening_id, place, t, r) for t, r in enumerate(reports, 1)}
    played = context.round(evening_id, place)
    before = played.results()
    changes: dict[int, Result | None] = {table: None for table in before if table not in results}
    changes |= {t: new for t, new in results.items() if not _is_retry(new, played.with_dice(t), if_match)}
    if changes:
        check_may_score(context, evening_id)
        _check_round_put(place, played, changes, if_match)
        write_results(context, evening_id, place, changes)
    by_table = _warnings(context, evening_id, place, results)
    warnings = [f"Table {table}: {warning}" for table, found in by_table.items() for warning in found]
    created = bool(changes) and changes.keys().isdisjoint(before) and if_match is None
    played = context.round(evening_id, place)
    return Stored(round_view(place, played).but(warnings=warnings), played.etag, created)


@act
def void_result(
    context: Context, evening_id: str, place: Place, table: int, if_match: str | None
) -> Stored[Voided]:
    check_may_score(context, evening_id)
    if context.round(evening_id, place).history(table).check_void("result", if_match):
        write_results(context, evening_id, place, {table: None})
    etag = context.round(evening_id, place).history(table).etag
    return Stored(Voided(etag=etag), etag)


def result_warnings(context: Context, evening_id: str, place: Place, table: int) -> list[str]:
    context.evening(evening_id)
    result = context.round(evening_id, place).with_dice(table)
    if result is None:
        return []
    return _warnings(context, evening_id, place, {table: result})[table]


@contextmanager
def _closed_first(context: Context, evening_id: str) -> Iterator[None]:
    """Only judging tells a retry, which a closed evening still answers. What it finds wrong is not told."""
    try:
        yield
    except Impossible:
        check_may_score(context, evening_id)
        raise


def _check_seats_seen(
    context: Context, evening_id: str, place: Place, table: int, result: Result, seen: Seen
) -> None:
    # Seats that are not stored yet depend on the whole evening.
    is_seated = context.round(evening_id, place).seating
    night = lead_up(context, evening_id, place) if is_seated else context.night(evening_id)
    if news := unheard(night, place, table, result.seats, seen):
        raise Conflict(
            f"The seats at table {table} have changed.",
            seats=news.seats,
            missed=news.missed,
            changes=news.changes,
            people=context.by_name(set(news.seats).union(*news.missed)),
            code="seats_changed",
        )


def _is_retry(new: Result, stored: Result | None, if_match: str | None) -> bool:
    # A second phone may name the teams the other way round, or type what the first one rolled.
    agrees = stored is not None and if_match is None and not new.rolls and new.same_score(stored)
    return agrees or new == stored


def _judged_in_round(context: Context, evening_id: str, place: Place, table: int, report: Report) -> Result:
    try:
        return _judged(context, evening_id, place, table, report)
    except Impossible as error:
        raise Impossible(f"Table {table}: {error.message}", f"tables.{table - 1}.{error.field}") from None


def _check_round_put(
    place: Place, played: Round, changes: Mapping[int, Result | None], if_match: str | None
) -> None:
    if not played.tables:
        check_new("round", if_match)
    elif if_match is not None or not changes.keys().isdisjoint(played.results()):
        check_overwrite("round", round_view(place, played), played.etag, if_match)
    elif voided := [
        table for table, result in changes.items() if result and played.was_voided(table, result)
    ]:
        message = (
            f"This very result was voided at table {voided[0]}. To bring it back, send the ETag as If-Match."
        )
        raise Conflict(message, f"tables.{voided[0] - 1}", etag=played.etag, code="voided")


def _warnings(
    context: Context, evening_id: str, place: Place, results: dict[int, Result]
) -> dict[int, list[str]]:
    night = lead_up(context, evening_id, place)
    about_seats = remarks(night, place, results)
    return {t: oddities(result, night.evening.rules, t) + about_seats[t] for t, result in results.items()}
