"""Paper: the form for everyone's cards, and the blank sheets to print."""

from pydantic import ValidationError

from chalicelib.club.cards import Card
from chalicelib.club.places import Place
from chalicelib.core.errors import Impossible
from chalicelib.game.limits import MAX_GAMES
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.merging import merge
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need, check_may_score
from chalicelib.service.context import Context
from chalicelib.service.evenings.progress import round_state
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
        cards, rows = context.cards(evening), _rows(context, form)
        saved: dict[str, object] = {}
        for player, row in rows.items():
            card = cards.history(player).current
            saved |= {name: getattr(card, column, None) for column, name in row.items() if name in form}
        merged = merge(form, saved, together=[saved.keys() & row.values() for row in rows.values()])
        edits = {}
        for player, row in rows.items():
            if any(map(merged.edited, row.values())):
                edits[player] = _card(merged, row, cards.history(player).current)
        record_cards(context, evening, edits, cards)
        return redirect(call, call.here, "saved")

    check_may_score(context, evening)
    return attempt(form, act, lambda trouble: cards_page(call, context, evening, trouble))


def _rows(context: Context, form: Form) -> dict[str, dict[str, str]]:
    """Each player's field names by column. The roster and the card bound them, whatever the form says."""
    players = list(dict.fromkeys(form.all("player")))
    context.roster.check_known(players, "player")
    return {player: {column: f"{column}-{player}" for column in Card.model_fields} for player in players}


def _card(form: Form, row: dict[str, str], stored: Card | None) -> Card | None:
    """A column that her page did not have keeps its stored number."""
    typed = {column: form.number(name) for column, name in row.items() if name in form}
    if all(count is None for count in typed.values()):
        return None
    counts = {column: getattr(stored, column, 0) for column in row}
    counts |= {column: count or 0 for column, count in typed.items()}
    try:
        return Card(**counts)
    except ValidationError as error:
        column = str(error.errors()[0]["loc"][0])
        raise Impossible("That number is too large for a card.", row[column]) from None


@route("GET", E + "/print", Need.SCORE)
def printouts(call: Call, context: Context, evening: str) -> Reply:
    night = context.night(evening)
    games = {str(count): count for count in range(1, MAX_GAMES + 1)}.get(call.asked("games"), 4)
    return page(
        call,
        context,
        "print.html",
        evening=night.evening,
        seating=round_state(night, Place(1, 1)).seating,
        games=games,
    )
