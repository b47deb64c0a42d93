"""Record, correct and void results."""

from collections.abc import Callable, Mapping

from pydantic import Field, field_validator

from chalicelib.club import seats
from chalicelib.club.night import Night
from chalicelib.club.places import Place
from chalicelib.club.rounds import Round
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.core.model import Editable
from chalicelib.core.versions import check_new, check_overwrite
from chalicelib.game.judging import judge, oddities
from chalicelib.game.limits import MAX_TABLES
from chalicelib.game.results import Report, Result
from chalicelib.service.access.admission import check_may_score, closed_first
from chalicelib.service.access.naming import name_in_refusals
from chalicelib.service.context import Context
from chalicelib.service.evenings.reseatings import changes_partners, count_reseating
from chalicelib.service.evenings.rounds import keep_seats
from chalicelib.service.money.ledger_payouts import note_before_scoring
from chalicelib.service.responses import Stored, Voided
from chalicelib.service.scoring.result_views import ResultView, RoundView, result_view, round_view
from chalicelib.service.scoring.traveller import follow_results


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


def _judged(context: Context, evening_id: str, place: Place, table: int, report: Report) -> Result:
    rules, roster = context.evening(evening_id).rules, context.roster
    roster.check_known(report.a.players, "a.players")
    roster.check_known(report.b.players, "b.players")
    result = judge(report, rules, place.round, table, name_in_refusals(context))
    people = result.with_players(context.club.aliases()).players
    if len(set(people)) < len(people):
        raise Impossible(
            "Two of these names are merged into one player, who cannot sit in two seats.", "players"
        )
    return result


def record_result(
    context: Context, evening_id: str, place: Place, table: int, report: Report, if_match: str | None = None
) -> Stored[ResultView]:
    created = False

    def record(played: Round) -> Round:
        nonlocal created
        created = False
        history = played.history(table)
        if _is_retry(result, played.with_dice(table), if_match):
            return played
        check_may_score(context, evening_id)
        created = history.check_put("result", played.was_voided(table, result), if_match) == "new"
        return _recording(context, night, place, played, {table: result})

    with closed_first(context, evening_id):
        result = _judged(context, evening_id, place, table, report)
    night = _lead_up(context, evening_id, place, {table: result})
    played = _store(context, evening_id, night, place, record, [table])
    view = result_view(played, table, _warnings(night, place, played, {table: result})[table])
    return Stored(view, view.etag, created)


def record_round(
    context: Context, evening_id: str, place: Place, reports: list[Report], if_match: str | None = None
) -> Stored[RoundView]:
    """The list is the whole round: a stored table beyond its end is voided."""
    created = False

    def record(played: Round) -> Round:
        nonlocal created
        before = played.results()
        changes: dict[int, Result | None] = {table: None for table in before if table not in results}
        changes |= {t: new for t, new in results.items() if not _is_retry(new, played.with_dice(t), if_match)}
        created = bool(changes) and changes.keys().isdisjoint(before) and if_match is None
        if not changes:
            return played
        check_may_score(context, evening_id)
        _check_round_put(place, played, changes, if_match)
        return _recording(context, night, place, played, changes)

    with closed_first(context, evening_id):
        results = {t: _judged_in_round(context, evening_id, place, t, r) for t, r in enumerate(reports, 1)}
    changes = dict.fromkeys(context.round(evening_id, place).results()) | results
    night = _lead_up(context, evening_id, place, changes)
    played = _store(context, evening_id, night, place, record, list(changes))
    warnings = [
        f"Table {t}: {w}" for t, found in _warnings(night, place, played, results).items() for w in found
    ]
    return Stored(round_view(place, played).but(warnings=warnings), played.etag, created)


def void_result(
    context: Context, evening_id: str, place: Place, table: int, if_match: str | None
) -> Stored[Voided]:
    def void(played: Round) -> Round:
        voids = played.history(table).check_void("result", if_match)
        return _recording(context, night, place, played, {table: None}) if voids else played

    check_may_score(context, evening_id)
    night = _lead_up(context, evening_id, place, {table: None})
    etag = _store(context, evening_id, night, place, void, [table]).history(table).etag
    return Stored(Voided(etag=etag), etag)


def result_warnings(context: Context, evening_id: str, place: Place, table: int) -> list[str]:
    night, played = _lead_up(context, evening_id, place, {}), context.round(evening_id, place)
    result = played.with_dice(table)
    if result is None:
        return []
    return _warnings(night, place, played, {table: result})[table]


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


def _lead_up(context: Context, evening_id: str, place: Place, changes: Mapping[int, Result | None]) -> Night:
    """This round and the one before. For a change that could move later seats, the night with them stored."""
    evening = context.evening(evening_id)
    places = filter(None, (place.before(evening.rules), place))
    night = Night(evening, {each: context.round(evening_id, each) for each in places}, context.club.aliases())
    if any(_is_amendment(night, place, table, new) for table, new in changes.items()):
        return keep_seats(context, evening_id)
    return night


def _is_amendment(night: Night, place: Place, table: int, new: Result | None) -> bool:
    played = night.round(place)
    if table in played.tables:
        return played.with_dice(table) != new
    return table in played.given_up or bool(played.expected and night.is_over(place))


def _store(
    context: Context,
    evening_id: str,
    night: Night,
    place: Place,
    change: Callable[[Round], Round],
    tables: list[int],
) -> Round:
    corrects = any(night.round(place).history(table).current for table in tables)
    note_before_scoring(context, evening_id, corrects)
    played = context.change_round(evening_id, place, change)
    if any(other > place for other in night.rounds) and changes_partners(night.round(place), played):
        count_reseating(context, evening_id)
    if not context.evening(evening_id).closed or context.caller.runs_evening:
        follow_results(context, evening_id, night.with_round(place, played), place, tables)
    return played


def _recording(
    context: Context, night: Night, place: Place, played: Round, changes: Mapping[int, Result | None]
) -> Round:
    if None in changes.values():  # or the round would forget who sat in it
        played = seats.with_seats_stored(night.with_round(place, played), place)
    listed = night.evening.there_for(place)
    playing = 0 if played.has_results else len(night.due(place, listed))
    played = played.recording(changes, context.stamp(), listed, playing)
    played.check_seated_once(changes, night.aliases, name_in_refusals(context))
    return played


def _warnings(night: Night, place: Place, played: Round, results: dict[int, Result]) -> dict[int, list[str]]:
    remarks = seats.remarks(night.with_round(place, played), place, results)
    return {t: oddities(result, night.evening.rules, t) + remarks[t] for t, result in results.items()}
