"""Pages for results: the tap scorer, the TV board, the grid, and one table's form."""

from chalicelib.club.rounds import Place, Round
from chalicelib.core.errors import Conflict, Impossible, Stale
from chalicelib.core.names import alphabetical
from chalicelib.game.limits import GHOST
from chalicelib.game.results import SEATS, Report
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.live import read_live
from chalicelib.service.scoring.results import record_result, void_result
from chalicelib.web.charts import podium
from chalicelib.web.evening import choosable
from chalicelib.web.paths import E
from chalicelib.web.render import Trouble, attempt, page, redirect

route = Routes()
TABLE = E + "/games/{game}/rounds/{round}/tables/{table}"


@route("GET", E + "/score", Need.SCORE)
def score(call: Call, context: Context, evening: str) -> Reply:
    api = f"{call.prefix}/v1/clubs/{context.club_id}/evenings/{evening}"
    # A deleted club's id may come back; its taps must not.
    storage = f"bunco/{context.club_id}/{context.club.created_at:%Y%m%d%H%M%S}/{evening}"
    return page(
        call,
        context,
        "score.html",
        evening=context.evening(evening),
        live=read_live(context, evening),
        api=api,
        storage=storage,
    )


@route("GET", E + "/board", Need.FOLLOW)
def board(call: Call, context: Context, evening: str) -> Reply:
    live = read_live(context, evening)
    seats = [(p, each.table, team) for each in live.seating for team in "ab" for p in getattr(each, team)]
    by_name = sorted(
        ((context.shown.name(p), t, team) for p, t, team in seats if p != GHOST),
        key=lambda s: alphabetical(s[0]),
    )
    return page(
        call,
        context,
        "board.html",
        evening=context.evening(evening),
        live=live,
        by_name=by_name,
        podium=podium,
    )


@route("GET", E + "/grid", Need.FOLLOW)
def grid(call: Call, context: Context, evening: str) -> Reply:
    night = context.night(evening)
    now = night.current()
    places = sorted({*night.rounds} if night.evening.closed else {*night.rounds, now})
    games = {str(place.game): place.game for place in places}
    game = games.get(call.asked("game")) or max((place.game for place in night.rounds), default=1)
    rounds = [
        (place, night.rounds.get(place) or Round(), night.still_out(place))
        for place in places
        if place.game == game
    ]
    return page(
        call, context, "grid.html", evening=night.evening, rounds=rounds, game=game, games=games.values()
    )


@route("GET", TABLE, Need.SCORE)
def table_page(
    call: Call, context: Context, evening: str, place: Place, table: int, trouble: Trouble | None = None
) -> Reply:
    night = context.night(evening)
    history, seating = night.rounds.get(place, Round()).history(table), night.seating(place) or []
    suggested = seating[table - 1] if table <= len(seating) else [GHOST] * 4
    seats = history.current.seats if history.current else suggested
    here = {
        *night.present(place),
        *seats,
        *(player for result in night.all_results() for player in result.players),
    }
    people = [
        (p.id, p.name) for p in choosable(context, here) if p.id in here or context.caller.role == "organiser"
    ]
    return page(
        call,
        context,
        "table.html",
        trouble,
        evening=night.evening,
        place=place,
        table=table,
        target=night.evening.rules.target(place.round),
        history=history,
        seats=dict(zip(SEATS, seats, strict=True)),
        people=[*people, (GHOST, "Ghost")],
    )


@route("POST", TABLE, Need.SCORE)
def save_table(call: Call, context: Context, evening: str, place: Place, table: int, form: Form) -> Reply:
    def act() -> Reply:
        try:
            if "void" in form:
                void_result(context, evening, place, table, form["etag"])
                return redirect(call, call.here, "voided")
            report = _earlier(context, evening, place, table, form) if "restore" in form else _typed(form)
            warnings = record_result(
                context, evening, place, table, report, form["etag"] or None
            ).value.warnings
        except (Conflict, Stale) as error:
            if "etag" not in error.details:
                raise
            raise Conflict(
                "Someone else has just changed this table: see below. Save again to replace theirs."
            ) from None
        if warnings:
            return page(
                call,
                context,
                "table_saved.html",
                evening=context.evening(evening),
                warnings=warnings,
                back=call.prefix + call.here,
            )
        return redirect(call, f"/clubs/{context.club_id}/evenings/{evening}/grid", "saved")

    return attempt(form, act, lambda trouble: table_page(call, context, evening, place, table, trouble))


def _typed(form: Form) -> Report:
    teams = {
        s: {"players": [form[f"{s}1"], form[f"{s}2"]], "points": form.number(f"{s}_points")} for s in "ab"
    }
    counts = {
        kind: {seat: form.number(f"{seat}_{kind}") or 0 for seat in SEATS}
        for kind in ("buncos", "mini_buncos")
    }
    return Report.model_validate({**teams, **counts, "winner": form["winner"] or None})


def _earlier(context: Context, evening_id: str, place: Place, table: int, form: Form) -> Report:
    for version in context.round(evening_id, place).history(table).versions:
        if version.value and version.number == form.number("restore"):
            return Report(**dict(version.value))
    raise Impossible("That version is no longer kept.")
