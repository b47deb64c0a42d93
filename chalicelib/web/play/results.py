"""The grid of results, and one table's form: enter, correct, void or bring back its result."""

from chalicelib.club.rounds import Place
from chalicelib.club.seats import seats_at
from chalicelib.core.errors import Impossible
from chalicelib.game.limits import GHOST, MAX_COUNT, MAX_POINTS
from chalicelib.game.results import SEATS, Report, Result
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, check_seen, merge
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.states import check_may_score
from chalicelib.service.play.results import record_result, result_warnings, void_result
from chalicelib.web.roster.names import choosable
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import E
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()
TABLE = E + "/games/{game}/rounds/{round}/tables/{table}"
COUNTS = ("buncos", "mini_buncos")
FIELDS = {"a.points": "a_points", "b.points": "b_points", "a.players": "a1", "b.players": "b1"}


@route("GET", TABLE, Need.SCORE)
def table_page(
    call: Call, context: Context, evening: str, place: Place, table: int, errors: FormErrors | None = None
) -> Reply:
    night = context.night(evening)
    history = night.round(place).history(table)
    seats = history.current.seats if history.current else seats_at(night, place, table)
    here = {
        *night.due(place),
        *night.came,
        *seats,
        *(player for result in night.all_results() for player in result.players),
    }
    people = [(p.id, p.name) for p in choosable(context, here) if p.id in here or context.caller.runs_evening]
    return page(
        call,
        context,
        "table.html",
        errors,
        evening=night.evening,
        place=place,
        table=table,
        target=night.evening.rules.target(place.round),
        history=history,
        saved=dict(zip(SEATS, seats, strict=True)) | _saved(history.current),
        people=[*people, (GHOST, "Ghost")],
    )


@route("GET", TABLE + "/saved", Need.SCORE)
def saved_page(call: Call, context: Context, evening: str, place: Place, table: int) -> Reply:
    warnings = result_warnings(context, evening, place, table)
    back = call.here.removesuffix("/saved")
    if not warnings:
        return redirect(call, back)
    return page(
        call,
        context,
        "table_saved.html",
        evening=context.evening(evening),
        warnings=warnings,
        back=call.prefix + back,
    )


@route("POST", TABLE, Need.SCORE)
def save_table(call: Call, context: Context, evening: str, place: Place, table: int, form: Form) -> Reply:
    def act() -> Reply:
        history = context.round(evening, place).history(table)
        saved = _saved(history.current)
        etag = history.etag if history.versions else None
        if "void" in form:
            if history.current:
                check_seen(form, saved)
            void_result(context, evening, place, table, etag)
            return redirect(call, call.here, "voided")
        if "restore" in form:
            check_seen(form, saved)
            report = _earlier(context, evening, place, table, form)
        else:
            # Half of her result and half of someone else's would be a result that nobody saw played.
            merged = merge(form, saved, together=[saved])
            if history.current and not any(map(merged.edited, saved)):
                return redirect(call, grid, "saved")
            report = _typed(merged)
        if record_result(context, evening, place, table, report, etag).value.warnings:
            return redirect(call, f"{call.here}/saved")
        return redirect(call, grid, "saved")

    check_may_score(context, evening)
    grid = f"/clubs/{context.club_id}/evenings/{evening}/grid"
    return attempt(
        context, form, act, lambda errors: table_page(call, context, evening, place, table, errors), FIELDS
    )


def _saved(result: Result | None) -> dict[str, object]:
    """Without a result the seats are only suggested, so they are not among what is saved."""
    saved: dict[str, object] = dict.fromkeys(["a_points", "b_points", "winner"])
    for seat in SEATS:
        saved |= {f"{seat}_{kind}": None for kind in COUNTS}
    if result is None:
        return saved
    saved |= {"a_points": result.a.points, "b_points": result.b.points}
    if result.a.points == result.b.points:
        saved["winner"] = result.winner
    for seat, player in zip(SEATS, result.seats, strict=True):
        saved[seat] = player
        saved |= {f"{seat}_{kind}": getattr(result, kind).get(player) for kind in COUNTS}
    return saved


def _typed(form: Form) -> Report:
    report: dict[str, object] = {"winner": form["winner"] or None}
    for side in "ab":
        points = form.number(f"{side}_points", MAX_POINTS)
        report[side] = {"players": [form[f"{side}1"], form[f"{side}2"]], "points": points}
    for kind in COUNTS:
        report[kind] = {seat: form.number(f"{seat}_{kind}", MAX_COUNT) or 0 for seat in SEATS}
    return Report.model_validate(report)


def _earlier(context: Context, evening_id: str, place: Place, table: int, form: Form) -> Report:
    for version in context.round(evening_id, place).history(table).versions:
        if version.value and version.number == form.number("restore"):
            return Report(**dict(version.value))
    raise Impossible("That version is no longer kept.")


@route("GET", E + "/grid", Need.FOLLOW)
def grid_page(call: Call, context: Context, evening: str) -> Reply:
    night = context.night(evening)
    now = night.current()
    begun = {place for place, played in night.rounds.items() if played.has_begun or played.tables}
    places = sorted(begun if night.evening.closed else {*begun, now})
    games = {str(place.game): place.game for place in places}
    game = games.get(call.asked("game")) or max((place.game for place in begun), default=1)
    rounds = [(place, night.round(place), night.still_out(place)) for place in places if place.game == game]
    return page(
        call, context, "grid.html", evening=night.evening, rounds=rounds, game=game, games=games.values()
    )
