"""A player hands in her own card, on her own phone."""

from chalicelib.club.cards import Card, SentCard
from chalicelib.club.merges import card_holders
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.game.rules import HouseRules
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.links import base_url
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.access.sharing import find_member_link_key
from chalicelib.service.context import Context
from chalicelib.service.play.cards import record_card
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import E
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()


def card_columns(rules: HouseRules, cards: list[Card]) -> list[str]:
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


def hand_in_link(call: Call, context: Context, evening_id: str) -> str:
    """Without the group's key it works on the phones that have opened the club before."""
    key = find_member_link_key(context)
    return f"{base_url(call)}/clubs/{context.club_id}/evenings/{evening_id}/my-card" + f"?key={key}" * bool(
        key
    )


@route("GET", E + "/my-card", Need.INSIDE)
def own_card(call: Call, context: Context, evening: str, errors: FormErrors | None = None) -> Reply:
    stored, caller = context.evening(evening), context.caller
    came = context.by_name(context.merges.people(stored.came))
    wanted = caller.player if caller.is_personal or "player" not in call.query else call.asked("player")
    her = next((each for each in came if each.id == wanted), None)
    return page(
        call,
        context,
        "own_card.html",
        errors,
        evening=stored,
        came=came,
        her=her,
        history=context.cards(evening).history(_holder(context, evening, her.id)) if her else None,
        columns=[column for column in card_columns(stored.rules, []) if column != "losses"],
    )


@route("POST", E + "/my-card", Need.INSIDE)
def hand_in(call: Call, context: Context, evening: str, form: Form) -> Reply:
    def act() -> Reply:
        player, whole = _holder(context, evening, form["player"]), context.evening(evening).rounds
        if form.number("wins") is None:
            raise Impossible("Choose how many rounds you won.", "wins")
        history = context.cards(evening).history(player)
        typed = {column: form.number(column) or 0 for column in Card.model_fields if column in form}
        sent = SentCard.model_validate(dict(history.current or {}) | typed | {"losses": None})
        card = sent.completed(form.number("rounds", most=whole) if form["rounds"] else whole, "You")
        if history.current != card and form["version"] != str(len(history.versions)):
            raise Conflict(
                "Nothing was saved: someone has just entered this card. Check it, and hand in again."
            )
        record_card(
            context, evening, player, SentCard(**dict(card)), history.etag if history.versions else None
        )
        return redirect(call, f"{call.here}?player={context.merges.person(player)}&done=handed-in")

    return attempt(context, form, act, lambda errors: own_card(call, context, evening, errors))


def _holder(context: Context, evening_id: str, person: str) -> str:
    return card_holders(context.cards(evening_id), context.merges).get(person, person)
