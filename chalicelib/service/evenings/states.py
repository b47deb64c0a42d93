"""What each state of an evening allows. A deleted one allows nothing: it is not found."""

from typing import Literal

from chalicelib.club.evening import Evening
from chalicelib.core.errors import Code, Conflict, Forbidden
from chalicelib.core.wording import spoken
from chalicelib.service.context import Context
from chalicelib.service.facts import ScoresWritten
from chalicelib.store import kinds

State = Literal[
    "coming",  # its day is ahead, or it is today and nobody is ticked yet
    "seated",  # it is today, and people are ticked
    "begun",  # it has a round under way, a result or a card
    "past",  # its day has gone, and it was never played
    "closed",
    "cancelled",
]
Action = Literal[
    "score",
    "correct",
    "add_player",
    "run",
    "change_prizes",
    "reply",
    "ask_for_seat",
    "take_hosting",
    "leave_hosting",
]

UNFINISHED: set[State] = {"coming", "seated", "begun", "past"}
ALLOWED: dict[Action, set[State]] = {
    "score": UNFINISHED,
    "correct": UNFINISHED | {"closed"},  # scoring, for whoever runs the evening
    "add_player": UNFINISHED | {"closed"},
    "run": UNFINISHED,  # the door, draws, and the host's forms for the round that is on
    "change_prizes": UNFINISHED | {"cancelled"},
    "reply": {"coming", "seated", "begun"},
    "ask_for_seat": {"coming", "seated"},
    "take_hosting": {"coming", "seated"},
    "leave_hosting": {"coming"},  # or the night would have nobody to close it
}

_WHY_NOT: dict[State, tuple[str, Code]] = {
    "seated": ("The night of {day} is under way, so nothing was done. Ask an organiser.", "conflict"),
    "begun": ("The night of {day} has begun, so nothing was done. Ask whoever runs it.", "conflict"),
    "past": ("The night of {day} is over, so nothing was done.", "conflict"),
    "closed": (
        "The night of {day} is closed, so nothing was done. It can be reopened under Prizes.",
        "evening_closed",
    ),
    "cancelled": (
        "The night of {day} is cancelled, so nothing was done. An organiser can put it back on.",
        "evening_cancelled",
    ),
}


def state_of(context: Context, evening_id: str) -> State:
    evening = context.evening(evening_id)
    if evening.cancelled:
        return "cancelled"
    if evening.closed:
        return "closed"
    if has_begun(context, evening_id):
        return "begun"
    if evening.date < context.today():
        return "past"
    return "seated" if evening.date == context.today() and evening.players else "coming"


def has_begun(context: Context, evening_id: str) -> bool:
    first_rounds = context.docs.each(kinds.ROUND.all(context.generation, evening_id), limit=2).values()
    return any(played.has_begun for played in first_rounds) or bool(context.cards(evening_id).current())


def is_to_come(context: Context, evening_id: str) -> bool:
    """A cancelled or deleted night too, since it can be brought back."""
    evening = context.stored_evening(evening_id)
    return evening.date >= context.today() and not evening.closed and not has_begun(context, evening_id)


def allows(context: Context, evening_id: str, action: Action) -> bool:
    evening = context.evening(evening_id)
    if not (evening.closed or evening.cancelled) and ALLOWED[action] >= UNFINISHED:
        return True  # without a look at its rounds, for which recording has no call to spare
    return state_of(context, evening_id) in ALLOWED[action]


def check_allows(
    context: Context, evening_id: str, action: Action, field: str = "evening", code: Code | None = None
) -> None:
    if not allows(context, evening_id, action):
        raise not_while(state_of(context, evening_id), context.evening(evening_id), field, code)


def not_while(state: State, evening: Evening, field: str, code: Code | None = None) -> Conflict:
    words, usual_code = _WHY_NOT[state]
    return Conflict(words.format(day=spoken(evening.date)), field, code=code or usual_code)


def check_may_score(context: Context, evening_id: str) -> None:
    check_allows(context, evening_id, "correct")
    if not context.caller.runs_evening and not allows(context, evening_id, "score"):
        raise Forbidden(
            "This night is finished. Ask the organiser to reopen it, or to make the change.",
            code="evening_closed",
        )


def hold_evening(context: Context, fact: ScoresWritten) -> None:
    """However its scores arrived, an evening that has some was held."""
    evening = context.evening(fact.evening)
    if not evening.is_held and context.has_scores(fact.evening):
        context.save_evening(fact.evening, evening.but(is_planned=False, cancelled=False))
