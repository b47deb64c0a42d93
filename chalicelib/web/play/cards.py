"""Paper: the form for everyone's cards, and the blank sheets to print."""

from urllib.parse import urlencode

from pydantic import ValidationError

from chalicelib.club.cards import Card, SentCard, rounds_on
from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.merges import card_holders
from chalicelib.club.rounds import Place
from chalicelib.core.errors import Forbidden, Impossible
from chalicelib.game.limits import MAX_GAMES
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, merge
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.access.sharing import member_link_key
from chalicelib.service.context import Context
from chalicelib.service.door.door import MAX_FOUND, matching
from chalicelib.service.evenings.evenings import edit_evening
from chalicelib.service.evenings.states import check_may_score
from chalicelib.service.play.cards import card_warnings, record_cards
from chalicelib.service.play.progress import round_state
from chalicelib.service.schedule.replies import expected_on
from chalicelib.web.play.attendance import chosen_player
from chalicelib.web.play.own_card import card_columns, hand_in_link
from chalicelib.web.roster.names import choosable
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.links import only_here, qr_code
from chalicelib.web.shell.paths import E
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()


@route("GET", E + "/cards", Need.SCORE)
def cards_page(call: Call, context: Context, evening: str, errors: FormErrors | None = None) -> Reply:
    stored, cards = context.evening(evening), context.cards(evening)
    current, holders = cards.current(), card_holders(cards, context.merges).keys()
    here = {*current, *(set(map(context.merges.person, stored.came)) - holders)}
    hosting = context.caller.runs_evening
    added = call.query.get("also", []) if hosting else []
    here.update(set(map(context.merges.person, added)) - holders)
    players = choosable(context, here)
    listed = [player for player in players if player.id in here or (hosting and not stored.came)]
    sought = call.asked("q")[:200]
    if stored.fundraiser:
        found = [player for player in matching(context, sought, here) if player in here][:MAX_FOUND]
        listed = [player for player in players if player.id in found or player.id in current]
    to_type = [player.id for player in listed if player.id not in current]
    shown = {player.id for player in listed}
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
        others=[(player.id, player.name) for player in players if player.id not in shown],
        start_at=[player for player in added[-1:] if player in to_type] or to_type[:1],
        columns=[
            column
            for column in card_columns(stored.rules, list(current.values()))
            if not (column == "losses" and stored.rounds)
        ],
        boxes={player: _boxes(card, stored.rounds) for player, card in current.items()},
        qr_code=qr_code,
        only_here=only_here(call),
        hand_in_link=hand_in_link(call, context, evening) if hosting else None,
        warnings=card_warnings(context, evening, context.night(evening)),
    )


def _boxes(card: Card | None, rounds: int | None) -> dict[str, int | None]:
    """Her rounds are shown only where they are not the whole night's."""
    if card is None:
        return {}
    return dict(card) | {"rounds": None if rounds_on(card) == rounds else rounds_on(card)}


@route("POST", E + "/cards", Need.SCORE)
def save_cards(call: Call, context: Context, evening: str, form: Form) -> Reply:
    def act() -> Reply:
        if form["form"] == "night":
            return _set_up(call, context, evening, form)
        cards, rows, rounds = context.cards(evening), _rows(context, form), context.evening(evening).rounds
        saved: dict[str, object] = {}
        for player, row in rows.items():
            boxes = _boxes(cards.history(player).current, rounds)
            saved |= {name: boxes.get(column) for column, name in row.items() if name in form}
        merged = merge(form, saved, together=[saved.keys() & row.values() for row in rows.values()])
        edits = {}
        for player, row in rows.items():
            if any(map(merged.edited, row.values())):
                edits[player] = _card(
                    merged, row, cards.history(player).current, rounds, context.shown.name(player)
                )
        added = call.query.get("also", [])
        if context.caller.runs_evening and (form["forgotten"] or form["walk_in"]):
            present = [*context.evening(evening).came, *cards.current(), *added, *edits]
            added = [*added, chosen_player(context, form, "forgotten", present)]
            stored = context.evening(evening)
            if stored.collect_cards:  # only those who came can hand a card in
                edit_evening(context, evening, EveningDetails(players=[*stored.players, added[-1]]))
        record_cards(context, evening, edits)
        if form["then"] == "winners":
            return redirect(call, call.here.removesuffix("/cards") + "/prizes")
        return redirect(call, f"{call.here}?{urlencode({'done': 'saved', 'also': added}, doseq=True)}")

    check_may_score(context, evening)
    return attempt(
        context, form, act, lambda errors: cards_page(call, context, evening, errors), {"name": "walk_in"}
    )


def _rows(context: Context, form: Form) -> dict[str, dict[str, str]]:
    """Each player's field names by column. The roster and the card bound them, whatever the form says."""
    players = list(dict.fromkeys(form.all("player")))
    context.roster.check_known(players, "player")
    return {
        player: {column: f"{column}-{player}" for column in (*Card.model_fields, "rounds")}
        for player in players
    }


def _card(form: Form, row: dict[str, str], stored: Card | None, rounds: int | None, name: str) -> Card | None:
    """A column that her page did not have keeps its stored number, but for losses that can be worked out."""
    typed = {column: form.number(field) for column, field in row.items() if field in form}
    typed.pop("rounds", None)
    played = form.number(row["rounds"], most=rounds)
    if all(count is None for count in typed.values()) and (stored or played is None):
        return None
    if "losses" not in typed and typed.get("wins", 0) is None:
        raise Impossible(f"How many rounds did {name} win? Put 0 if none.", row["wins"])
    counts: dict[str, int | None] = {column: getattr(stored, column, 0) for column in Card.model_fields}
    counts |= {"losses": None} | {column: count or 0 for column, count in typed.items()}
    try:
        return SentCard.model_validate(counts).completed(rounds if played is None else played, name)
    except ValidationError as error:
        column = str(error.errors()[0]["loc"][0])
        raise Impossible("That number is too large for a card.", row[column]) from None
    except Impossible as error:
        raise Impossible(error.message, row["wins"]) from None


def _set_up(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    if not context.caller.runs_evening:
        raise Forbidden("Ask the hostess to change that.")
    games = {"games": form.number("games")} if "games" in form else {}
    collect = {"collect_cards": form["collect"] == "yes"} if "collect" in form else {}
    edit_evening(context, evening_id, EveningDetails.model_validate(games | collect))
    if collect:
        member_link_key(context)
    return redirect(call, call.here)


@route("GET", E + "/print", Need.SCORE)
def printouts(call: Call, context: Context, evening: str) -> Reply:
    night = context.night(evening)
    games = {str(count): count for count in range(1, MAX_GAMES + 1)}.get(
        call.asked("games"), night.evening.games or 4
    )
    wanted = call.asked("code") if call.asked("games") else night.evening.collect_cards
    with_code = wanted and context.caller.runs_evening and not night.evening.fundraiser
    return page(
        call,
        context,
        "print.html",
        evening=night.evening,
        seating=round_state(night, Place(1, 1)).seating,
        games=games,
        code=qr_code(hand_in_link(call, context, evening)) if with_code else None,
        expected=context.by_name(expected_on(context, evening))
        if night.evening.is_planned and context.caller.sees_private
        else [],
        columns=card_columns(night.evening.rules, []),
    )
