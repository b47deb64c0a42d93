"""Paper: the form for everyone's cards, and the blank sheets to print."""

from urllib.parse import urlencode

from pydantic import ValidationError

from chalicelib.club.cards import Card
from chalicelib.club.rounds import Place
from chalicelib.core.errors import Impossible
from chalicelib.game.limits import MAX_GAMES
from chalicelib.game.rules import HouseRules
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, merge
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.door.door import MAX_FOUND, matching
from chalicelib.service.evenings.states import check_may_score
from chalicelib.service.play.cards import card_warnings, record_cards
from chalicelib.service.play.progress import round_state
from chalicelib.web.play.attendance import chosen_player
from chalicelib.web.roster.names import choosable
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import E
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()


@route("GET", E + "/cards", Need.SCORE)
def cards_page(call: Call, context: Context, evening: str, errors: FormErrors | None = None) -> Reply:
    stored, cards = context.evening(evening), context.cards(evening)
    holders = {context.merges.person(player) for player in cards.current()}
    here = {*cards.current(), *(set(map(context.merges.person, stored.came)) - holders)}
    hosting = context.caller.runs_evening
    added = call.query.get("also", []) if hosting else []
    here.update(set(map(context.merges.person, added)) - holders)
    players = choosable(context, here)
    listed = [player for player in players if player.id in here or (hosting and not stored.came)]
    sought = call.asked("q")[:200]
    if stored.fundraiser:
        found = [player for player in matching(context, sought, here) if player in here][:MAX_FOUND]
        listed = [player for player in players if player.id in found or player.id in cards.current()]
    to_type = [player.id for player in listed if player.id not in cards.current()]
    return page(
        call,
        context,
        "cards.html",
        errors,
        evening=stored,
        cards=cards,
        players=listed,
        hosting=hosting,
        sought=sought,
        others=[(player.id, player.name) for player in players if player not in listed],
        start_at=[player for player in added[-1:] if player in to_type] or to_type[:1],
        columns=_columns(stored.rules, list(cards.current().values())),
        warnings=card_warnings(context, evening, context.night(evening)),
    )


def _columns(rules: HouseRules, cards: list[Card]) -> list[str]:
    prizes = {prize.category for prize in rules.prizes}
    in_use = {
        "ties": rules.ties == "stand",
        "mini_buncos": "most_mini_buncos" in prizes,
        "points": "high_score" in prizes,
    }
    columns = ["wins", "losses", "buncos"]
    for column, wanted in in_use.items():
        if wanted or any(getattr(card, column) for card in cards):
            columns.append(column)
    return columns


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
        added = call.query.get("also", [])
        if context.caller.runs_evening and (form["forgotten"] or form["walk_in"]):
            present = [*context.evening(evening).came, *cards.current(), *added, *edits]
            added = [*added, chosen_player(context, form, "forgotten", present)]
        record_cards(context, evening, edits)
        return redirect(call, f"{call.here}?{urlencode({'done': 'saved', 'also': added}, doseq=True)}")

    check_may_score(context, evening)
    return attempt(
        context, form, act, lambda errors: cards_page(call, context, evening, errors), {"name": "walk_in"}
    )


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
        columns=_columns(night.evening.rules, []),
    )
