"""The prizes of an evening, and closing it."""

from chalicelib.club.evening import EveningDetails
from chalicelib.core.wording import amount
from chalicelib.game.limits import GHOST
from chalicelib.game.prizes import RECORDED
from chalicelib.game.rules import Category
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form
from chalicelib.gateway.merging import merge
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import put_evening, read_evening
from chalicelib.service.evenings.live import read_live
from chalicelib.service.money.prizes import MEASURES, PrizeSheet, read_prizes
from chalicelib.web.paths import E
from chalicelib.web.render import Trouble, attempt, page, redirect

route = Routes()


@route("GET", E + "/prizes", Need.FOLLOW)
def prizes(call: Call, context: Context, evening: str, trouble: Trouble | None = None) -> Reply:
    sheet = read_prizes(context, evening)
    saved = _saved(context, evening, sheet)
    people = {person.id: person.name for person in read_live(context, evening).people if person.id != GHOST}
    for holder in filter(None, (saved[category] for category in RECORDED)):
        people.setdefault(holder, context.shown.name(holder))
    return page(
        call,
        context,
        "prizes.html",
        trouble,
        evening=context.evening(evening),
        sheet=sheet,
        saved=saved,
        people=people.items(),
    )


@route("POST", E + "/prizes", Need.ORGANISE)
def settle_prizes(call: Call, context: Context, evening: str, form: Form) -> Reply:
    def act() -> Reply:
        stored = read_evening(context, evening)
        saved = _saved(context, evening, read_prizes(context, evening))
        merged = merge(form, saved, together=[(f"roll_off_{c}", f"level_{c}") for c in MEASURES])
        changes: dict[str, object] = {c: merged[c] or None for c in RECORDED if merged.edited(c)}
        changes["pot_cents"] = merged.cents("pot")
        rolled_off = [category for category in MEASURES if merged.edited(f"roll_off_{category}")]
        changes["roll_offs"] = _roll_offs(stored.value.roll_offs, merged, rolled_off)
        done = "saved"
        if form["action"] in ("closed", "reopened"):
            done = form["action"]
            changes["closed"] = done == "closed"
        put_evening(context, evening, EveningDetails.model_validate(changes), stored.etag, rolled_off)
        return redirect(call, call.here, done)

    return attempt(form, act, lambda trouble: prizes(call, context, evening, trouble), {"pot_cents": "pot"})


def _saved(context: Context, evening_id: str, sheet: PrizeSheet) -> dict[str, str]:
    evening = context.evening(evening_id)
    saved = {"pot": amount(evening.pot_cents)}
    for category in RECORDED:
        saved[category] = context.club.person(getattr(evening, category) or "")
    for category in MEASURES:
        saved[f"level_{category}"] = saved[f"roll_off_{category}"] = ""
    for prize in sheet.prizes:
        if len(prize.level) > 1:
            saved[f"level_{prize.category}"] = " ".join(sorted(player.id for player in prize.level))
            if len(prize.winners) == 1:
                saved[f"roll_off_{prize.category}"] = prize.winners[0].id
    return saved


def _roll_offs(stored: dict[Category, str], form: Form, edited: list[Category]) -> dict[Category, str]:
    winners = stored | {category: form[f"roll_off_{category}"] for category in edited}
    return {category: winner for category, winner in winners.items() if winner}
