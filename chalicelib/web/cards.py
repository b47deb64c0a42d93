"""Paper: the form for everyone's cards, and the blank sheets to print."""

from pydantic import ValidationError

from chalicelib.club.cards import Card
from chalicelib.club.rounds import Place
from chalicelib.core.errors import Impossible
from chalicelib.game.limits import MAX_GAMES
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.access.naming import name_in_refusals
from chalicelib.service.context import Context
from chalicelib.service.evenings.live import seats
from chalicelib.service.scoring.cards import card_warnings, record_cards
from chalicelib.web.evening import choosable
from chalicelib.web.paths import E
from chalicelib.web.render import Trouble, attempt, page, redirect

route = Routes()


@route("GET", E + "/cards", Need.SCORE)
def cards_page(call: Call, context: Context, evening: str, trouble: Trouble | None = None) -> Reply:
    stored, cards = context.evening(evening), context.cards(evening)
    holders = {context.club.person(player) for player in cards.current()}
    here = {*cards.current(), *(set(map(context.club.person, stored.players)) - holders)}
    everyone = context.caller.role == "organiser" and not stored.players
    prizes = {prize.category for prize in stored.rules.prizes}
    wanted = {
        "ties": stored.rules.ties == "stand",
        "mini_buncos": "most_mini_buncos" in prizes,
        "points": "high_score" in prizes,
    }
    extra = [
        name
        for name, want in wanted.items()
        if want or any(getattr(c, name) for c in cards.current().values())
    ]
    return page(
        call,
        context,
        "cards.html",
        trouble,
        evening=stored,
        cards=cards,
        players=[player for player in choosable(context, here) if everyone or player.id in here],
        columns=["wins", "losses", "buncos", *extra],
        warnings=card_warnings(context, evening, context.night(evening)),
    )


@route("POST", E + "/cards", Need.SCORE)
def save_cards(call: Call, context: Context, evening: str, form: Form) -> Reply:
    def act() -> Reply:
        # A row that she did not touch is left alone, whatever has been stored there since.
        typed = {p: [form[f"{name}-{p}"] for name in form.all("column")] for p in form.all("player")}
        touched = [p for p, cells in typed.items() if " ".join(cells).strip() != form[f"was-{p}"]]
        record_cards(
            context,
            evening,
            {p: _card(context, form, p) for p in touched},
            {p: form[f"seen-{p}"] for p in touched},
        )
        return redirect(call, call.here, "saved")

    return attempt(form, act, lambda trouble: cards_page(call, context, evening, trouble))


def _card(context: Context, form: Form, player: str) -> Card | None:
    counts = {name: form.number(f"{name}-{player}") for name in Card.model_fields}
    if all(count is None for count in counts.values()):
        return None
    try:
        return Card(**{name: count or 0 for name, count in counts.items()})
    except ValidationError as error:
        field = f"{error.errors()[0]['loc'][0]}-{player}"
        raise Impossible(
            f"{name_in_refusals(context)(player)}'s card has a number that is too large.", field
        ) from None


@route("GET", E + "/print", Need.SCORE)
def printouts(call: Call, context: Context, evening: str) -> Reply:
    night = context.night(evening)
    games = {str(count): count for count in range(1, MAX_GAMES + 1)}.get(call.asked("games"), 4)
    return page(
        call, context, "print.html", evening=night.evening, seating=seats(night, Place(1, 1)), games=games
    )
