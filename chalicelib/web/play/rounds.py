"""The host's say in the round that is on: beginning it, its timer, its seats and its tables."""

import re

from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.night import Night
from chalicelib.club.rounds import Place
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import edit_evening
from chalicelib.service.evenings.states import check_allows
from chalicelib.service.play import rounds
from chalicelib.web.shell.render import Action, redirect

FIRST_TIMER_SECONDS = 300


def mark(place: Place) -> str:
    """How a form names the round that it was drawn for."""
    return f"{place.game}-{place.round}"


def seen_round(context: Context, evening_id: str, form: Form) -> Place:
    """A page that was left open acts only on the round that it showed."""
    check_allows(context, evening_id, "run")
    place = context.night(evening_id).current()
    if form["round"] != mark(place):
        raise Conflict(f"It is {place.spoken} by now, so nothing was done. Look again before you send it.")
    return place


def round_values(call: Call, night: Night) -> dict[str, object]:
    place = night.current()
    lately = [each for each in (night.before(place), place) if each]
    return {
        "place": place,
        "has_results": any(played.has_results for played in night.rounds.values()),
        "after_paper": night.round(night.before(place)).on_paper,
        "round_mark": mark(place),
        "timer_length": _as_typed(_seconds(call.asked("length")) or _last_length(night)),
        "given_up": [
            (each, table, f"{mark(each)}-{table}")
            for each in lately
            for table in night.round(each).given_up
            if table not in night.results(each)
        ],
    }


def _begin(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    rounds.start_round(context, evening_id, seen_round(context, evening_id, form))
    return redirect(call, call.here, "begun")


def _start_timer(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    place, seconds = seen_round(context, evening_id, form), _seconds(form["length"])
    if not seconds:
        raise Impossible("Type the minutes, such as 5, 2.5 or 2:30. At most 60.", "length")
    timer = rounds.NewTimer(seconds=seconds, restart=form["action"] == "restart-timer")
    rounds.start_timer(context, evening_id, place, timer)
    return redirect(call, call.here)


def _stop_timer(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    night = context.night(evening_id)
    rounds.stop_timer(context, evening_id, seen_round(context, evening_id, form))
    return redirect(call, f"{call.here}?done=timer-stopped&length={_as_typed(_last_length(night))}")


def _next_round(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    rounds.end_on_paper(context, evening_id, seen_round(context, evening_id, form))
    return redirect(call, call.here)


def _round_before(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    place = seen_round(context, evening_id, form)
    rounds.go_back_to_round(context, evening_id, context.night(evening_id).before(place) or place)
    return redirect(call, call.here)


def _set_games(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    edit_evening(context, evening_id, EveningDetails.model_validate({"games": form.number("games")}))
    return redirect(call, call.here)


def _swap(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    place = seen_round(context, evening_id, form)
    for field in ("player", "other"):
        if not form[field]:
            raise Impossible("Choose two players.", field)
        context.roster.check_known([form[field]], field)
    rounds.swap_players(context, evening_id, place, form["player"], form["other"])
    return redirect(call, call.here, "swapped")


def _reseat(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    rounds.reseat_round(context, evening_id, seen_round(context, evening_id, form))
    return redirect(call, call.here, "reseated")


def _give_up(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    place, table = seen_round(context, evening_id, form), form.number("table")
    if table is None:
        raise Impossible("Choose a table.", "table")
    rounds.give_up_on_table(context, evening_id, place, table)
    return redirect(call, call.here)


def _wait(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    """It names its own round, since giving up may have moved the evening on."""
    for place, played in context.rounds(evening_id).items():
        for table in played.given_up:
            if form["given_up"] == f"{mark(place)}-{table}":
                rounds.wait_for_table(context, evening_id, place, table)
                return redirect(call, call.here, "waiting")
    raise Conflict("That table is no longer given up, so nothing was done.")


def _last_length(night: Night) -> int:
    timers = [played.timer for _, played in sorted(night.rounds.items()) if played.timer]
    return timers[-1].seconds if timers else FIRST_TIMER_SECONDS


def _seconds(typed: str) -> int | None:
    if clock := re.fullmatch(r"([0-9]{1,2}):([0-5][0-9])", typed):
        seconds = 60 * int(clock[1]) + int(clock[2])
    elif re.fullmatch(r"[0-9]{1,2}([.,][0-9]{1,2})?", typed):
        seconds = round(60 * float(typed.replace(",", ".")))
    else:
        return None
    return seconds if seconds <= rounds.MAX_TIMER_SECONDS else None


def _as_typed(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    return f"{minutes}:{rest:02}" if rest else str(minutes)


ROUND_ACTIONS: dict[str, Action] = {
    "begin": _begin,
    "start-timer": _start_timer,
    "restart-timer": _start_timer,
    "stop-timer": _stop_timer,
    "next-round": _next_round,
    "round-before": _round_before,
    "games": _set_games,
    "swap": _swap,
    "reseat": _reseat,
    "give-up": _give_up,
    "wait": _wait,
}
