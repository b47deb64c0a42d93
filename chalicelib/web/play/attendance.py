"""The host's forms for who is here: ticking many, and one who arrives or leaves."""

from urllib.parse import urlencode

from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.night import Night
from chalicelib.club.rounds import Place
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, merge_ticks
from chalicelib.gateway.reply import Reply
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import edit_evening
from chalicelib.service.play.attendance import Move, move_player, whereabouts
from chalicelib.service.play.rounds import start_round
from chalicelib.service.roster.players import add_walk_ins
from chalicelib.web.play.rounds import mark, seen_round
from chalicelib.web.shell.people import typed_names
from chalicelib.web.shell.render import Action, redirect

# Beside the API's `next_round` and `now`, which here also say that the round is being played.
BEFORE_IT_BEGINS = "before"
WHENS = (BEFORE_IT_BEGINS, "next_round", "now")


def attendance_values(call: Call, context: Context, night: Night) -> dict[str, object]:
    """The address only names whom to tell about. What is said of her is read from the evening."""
    player, place = call.asked("moved"), night.current()
    moved = whereabouts(night, player) if call.reads and player in context.roster.players else None
    undo = {name: call.asked(name) for name in ("moved", "undo", "round", "when")}
    can_undo = moved and undo["round"] == mark(place) and undo["undo"] == _opposite(moved.here)
    return {
        "moved": moved,
        "undo": undo if can_undo else None,
        "here": night.here,
        "next_round": place.after(night.evening.rules),
        "next_to_begin": night.next_to_begin(),
        "ticks_mark": mark(night.next_to_begin()),
    }


def chosen_player(context: Context, form: Form, field: str, present: list[str]) -> str:
    """From the roster, or typed as `walk_in`."""
    if bool(form[field]) == bool(form["walk_in"]):
        raise Impossible("Choose one name from the list, or type one, but not both.", field)
    if form[field]:
        return context.real_person(form[field], field)
    return add_walk_ins(context, [form["walk_in"]], present, "walk_in")[0]


def _tick(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    first = context.night(evening_id).next_to_begin()
    if form["from"] not in ("", mark(first)):
        raise Conflict(f"Play has gone on, so nothing is saved yet. This would now hold from {first.spoken}.")
    ticked = merge_ticks(form, "players", context.evening(evening_id).players)
    players = dict.fromkeys(ticked + add_walk_ins(context, typed_names(form), ticked, "names"))
    edit_evening(context, evening_id, EveningDetails(players=list(players)))
    return redirect(call, call.here, "saved")


def _arrive(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    place = _round_for(context, evening_id, form)
    player = chosen_player(context, form, "arriving", context.evening(evening_id).players)
    return _move(call, context, evening_id, form, place, player, True)


def _leave(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    place = _round_for(context, evening_id, form)
    if not form["leaving"]:
        raise Impossible("Choose who leaves.", "leaving")
    return _move(
        call, context, evening_id, form, place, context.real_person(form["leaving"], "leaving"), False
    )


def _undo(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    _round_for(context, evening_id, form)
    player = form["moved"]
    move_player(context, evening_id, player, _as_move(form, form["undo"] == "arrive"))
    return redirect(call, f"{call.here}?{urlencode({'done': 'undone', 'moved': player})}")


def _move(
    call: Call, context: Context, evening_id: str, form: Form, place: Place, player: str, here: bool
) -> Reply:
    if form["when"] != BEFORE_IT_BEGINS and not context.round(evening_id, place).has_begun:
        start_round(context, evening_id, place)
    was_here = player in context.night(evening_id).here
    move_player(context, evening_id, player, _as_move(form, here))
    told = {"moved": player}
    if was_here != here:
        told |= {"undo": _opposite(here), "round": mark(place), "when": form["when"]}
    return redirect(call, f"{call.here}?{urlencode(told)}")


def _round_for(context: Context, evening_id: str, form: Form) -> Place:
    place = seen_round(context, evening_id, form)
    if form["when"] not in WHENS:
        raise Impossible("Choose from when.", "when")
    if form["when"] == BEFORE_IT_BEGINS and context.round(evening_id, place).has_begun:
        raise Conflict(f"Round {place.round} has begun by now, so nothing was done. Choose again.", "when")
    return place


def _as_move(form: Form, here: bool) -> Move:
    return Move(here=here, when="now" if form["when"] == "now" else "next_round")


def _opposite(here: bool) -> str:
    return "leave" if here else "arrive"


ATTENDANCE_ACTIONS: dict[str, Action] = {"players": _tick, "arrive": _arrive, "leave": _leave, "undo": _undo}
