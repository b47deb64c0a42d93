"""The final's page: seating it, its results, and undoing it."""

import re
from collections.abc import Callable

from chalicelib.club.finals import TIE_BREAK, FinalScore, in_seeding_order
from chalicelib.club.periods import Period, find_period
from chalicelib.core.errors import Conflict, Impossible, Malformed
from chalicelib.game.limits import MAX_POINTS
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, check_seen, merge
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.finals.finals import (
    FinalPlaces,
    FinalTableReport,
    NewFinal,
    bring_final_back,
    name_final_places,
    record_final_table,
    seat_final,
    undo_final,
)
from chalicelib.service.finals.seeding import contenders
from chalicelib.service.finals.views import FinalTableView, FinalView, read_final, seed_view
from chalicelib.service.play.live import stored_final
from chalicelib.service.standings.standings import club_periods
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import E
from chalicelib.web.shell.render import attempt, page, redirect

PLACES = ("first", "second", "third")
FIELDS = {"places": "first"}


def table_fields(table: FinalTableView) -> dict[str, str]:
    fields = {}
    for number, played in enumerate(table.rounds, 1):
        for team in "ab":
            fields[f"{team}-{table.table}-{number}"] = (
                str(getattr(played.score, team)) if played.score else ""
            )
    for number, winner in enumerate([*table.roll_off, "", ""][:2], 1):
        fields[f"roll_off-{table.table}-{number}"] = winner
    return fields


def places_fields(final: FinalView) -> dict[str, str]:
    return dict(zip(PLACES, [*final.named, "", "", ""], strict=False))


def _seat(context: Context, evening_id: str, form: Form) -> str:
    wish = {"size": form.number("size"), "period": form["period"] or None, "pass_over": form.all("pass_over")}
    seat_final(context, evening_id, NewFinal.model_validate(wish))
    return "final-seated"


def _save(context: Context, evening_id: str, form: Form) -> str:
    """The final table first: correcting a table before it may seat it anew."""
    for number in (3, 2, 1):
        if any(
            form.edited(name) for name in form.fields if re.fullmatch(rf"(a|b|roll_off)-{number}-\d", name)
        ):
            _save_table(context, evening_id, number, form)
    if any(map(form.edited, PLACES)):
        _name_places(context, evening_id, form)
    return "saved"


def _save_table(context: Context, evening_id: str, table_number: int, form: Form) -> None:
    read = read_final(context, evening_id)
    table = next((each for each in read.value.tables if each.table == table_number), None)
    if table is None or form[f"players-{table_number}"].split() != table.players:
        raise Conflict("The final’s seats have changed since you opened the page, so this was not saved.")
    pairs = [(f"a-{table.table}-{number}", f"b-{table.table}-{number}") for number in (1, 2, 3)]
    roll_offs = [f"roll_off-{table.table}-{number}" for number in (1, 2)]
    merged = merge(form, table_fields(table), together=[*pairs, roll_offs])
    scores = [_score(merged, *pair) for pair in pairs]
    winners = [merged[name] for name in roll_offs if merged[name]]
    corrected = scores != [played.score for played in table.rounds]
    if corrected and not any(map(merged.edited, roll_offs)):
        winners = []  # that roll-off settled other scores
    report = FinalTableReport(players=table.players, scores=scores, roll_off=winners)
    record_final_table(context, evening_id, table.table, report, read.etag)


def _score(form: Form, a_field: str, b_field: str) -> FinalScore | None:
    a, b = form.number(a_field, MAX_POINTS), form.number(b_field, MAX_POINTS)
    if a is None and b is None:
        return None
    if a is None or b is None:
        raise Impossible("Type both teams’ points, or neither.", a_field if a is None else b_field)
    if a == b:
        raise Impossible("This round is tied. In a final, roll on until one team leads.", b_field)
    return FinalScore(a=a, b=b)


def _name_places(context: Context, evening_id: str, form: Form) -> None:
    read = read_final(context, evening_id)
    merged = merge(form, places_fields(read.value), together=[PLACES])
    named = [merged[place] for place in PLACES if merged[place]]
    for place in PLACES[: len(named)]:
        if not merged[place]:
            raise Impossible("Name this place too, or none after it.", place)
    name_final_places(context, evening_id, FinalPlaces(places=named), read.etag)


def _undo(context: Context, evening_id: str, form: Form) -> str:
    read = read_final(context, evening_id)
    check_seen(form, {"version": read.etag})
    undo_final(context, evening_id, read.etag)
    return "undone"


def _bring_back(context: Context, evening_id: str, form: Form) -> str:
    bring_final_back(context, evening_id)
    return "final-back"


ACTIONS: dict[str, Callable[[Context, str, Form], str]] = {
    "seat": _seat,
    "scores": _save,
    "undo": _undo,
    "back": _bring_back,
}

route = Routes()
MOST_CONTENDERS_SHOWN = 12


@route("GET", E + "/final", Need.FOLLOW)
def final(call: Call, context: Context, evening: str, errors: FormErrors | None = None) -> Reply:
    shown: dict[str, object] = {"evening": context.evening(evening), "final": None, "tie_break": TIE_BREAK}
    stored = stored_final(context, evening)
    if stored:
        read = read_final(context, evening)
        shown |= {"final": read.value, "version": read.etag}
        shown |= {"table_fields": table_fields, "named": places_fields(read.value)}
    if (stored is None or stored.undone) and context.caller.runs_evening:
        shown |= _choices(call, context, evening)
    return page(call, context, "final.html", errors, **shown)


@route("POST", E + "/final", Need.HOST)
def run_final(call: Call, context: Context, evening: str, form: Form) -> Reply:
    def act() -> Reply:
        action = ACTIONS.get(form["form"])
        if action is None:
            raise Malformed("The form did not arrive whole. Reload the page and try again.")
        return redirect(call, call.here, action(context, evening, form))

    return attempt(context, form, act, lambda errors: final(call, context, evening, errors), FIELDS)


def _choices(call: Call, context: Context, evening_id: str) -> dict[str, object]:
    period, periods = None, []
    if context.caller.role == "organiser":
        periods = _periods(context)
        if call.asked("period"):
            period = find_period(call.asked("period"), context.club.seasons)
    gone = context.night(evening_id).gone
    everyone = in_seeding_order(contenders(context, evening_id, period.id if period else None), draw="")
    here = [seed for seed in everyone if seed.player not in gone]
    return {
        "period": period,
        "periods": [(each.id, each.title) for each in periods],
        "contenders": [seed_view(context, seed) for seed in here[:MOST_CONTENDERS_SHOWN]],
        "gone": [context.shown.name(seed.player) for seed in everyone if seed.player in gone],
    }


def _periods(context: Context) -> list[Period]:
    """Seasons, then years, then months, each with the newest first."""
    return club_periods(context)[::-1]
