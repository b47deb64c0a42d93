"""The prizes of an evening, its draws, and closing it."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from chalicelib.club.evening_details import EveningDetails
from chalicelib.core.versions import etag_of
from chalicelib.core.wording import amount
from chalicelib.game.limits import GHOST
from chalicelib.game.prize_list import WRITTEN_DOWN
from chalicelib.gateway.call import Call
from chalicelib.gateway.forms import Form, merge
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import Consent, edit_evening, put_evening, read_evening
from chalicelib.service.money.draws import WantedDraw, make_draw
from chalicelib.service.money.paid import paid_marks, read_paid
from chalicelib.service.money.prizes import (
    Closing,
    PrizeSheet,
    UnseenWarnings,
    close_evening,
    read_prizes,
)
from chalicelib.service.money.warnings import traveller_candidates
from chalicelib.service.play.progress import progress
from chalicelib.service.play.traveller import Traveller, hand_over_traveller
from chalicelib.web.money.prize_form import FIELDS, list_fields, other_prizes, saved_prizes, typed_prizes
from chalicelib.web.shell.forms import FormErrors
from chalicelib.web.shell.paths import E
from chalicelib.web.shell.render import attempt, page, redirect

route = Routes()
RECORDED = ("traveller", "door_prize")


@route("GET", E + "/prizes", Need.FOLLOW)
def prizes(call: Call, context: Context, evening: str, errors: FormErrors | None = None) -> Reply:
    sheet = read_prizes(context, evening)
    saved = _saved(context, evening, sheet)
    named = progress(context, context.night(evening), {line.id for line in sheet.players}).people
    people = {person.id: person.name for person in named if person.id != GHOST}
    for holder in filter(None, (saved[field] for field in [*RECORDED, *_recorded(sheet)])):
        people.setdefault(holder, context.shown.name(holder))
    return page(
        call,
        context,
        "prizes.html",
        errors,
        evening=context.evening(evening),
        sheet=sheet,
        saved=saved,
        saved_prizes=saved_prizes(context.evening(evening).rules),
        others=other_prizes(context.evening(evening).rules),
        people=people.items(),
        in_doubt=[context.shown.name(player) for player in traveller_candidates(context.night(evening))],
        cash=read_paid(context, evening) if context.caller.runs_evening else None,
        excepted=call.query.get("unpaid", []),
        first_closing=context.cash(evening).everyone_paid is None,
        seen=" ".join(map(_digest, sheet.warnings)),
        not_closed=call.reads and bool(call.asked("unseen")),
    )


@route("POST", E + "/prizes", Need.HOST)
def settle_prizes(call: Call, context: Context, evening: str, form: Form) -> Reply:
    def act() -> Reply:
        if form["form"] == "draw":
            make_draw(context, evening, WantedDraw(prize=form["prize"], not_here=form["not_here"] or None))
            return redirect(call, call.here, "drawn")
        stored = read_evening(context, evening)
        sheet = read_prizes(context, evening)
        saved, ties = _saved(context, evening, sheet), _may_tie(sheet)
        merged = merge(form, saved, together=[(f"roll_off_{c}", f"level_{c}") for c in ties])
        changes: dict[str, object] = {c: merged[c] or None for c in RECORDED if merged.edited(c)}
        changes["pot_cents"] = merged.cents("pot") if "pot" in form else stored.value.pot_cents
        rolled_off = [prize for prize in ties if merged.edited(f"roll_off_{prize}")]
        changes["roll_offs"] = _winners(
            stored.value.roll_offs, {p: merged[f"roll_off_{p}"] for p in rolled_off}
        )
        named = {prize: merged[prize] for prize in _recorded(sheet) if merged.edited(prize)}
        changes["recorded_winners"] = _winners(stored.value.recorded_winners, named)
        # Handed over like a bunco, so that it settles a doubt and later buncos still move her.
        traveller = merged["traveller"] if merged.edited("traveller") else ""
        if traveller:
            context.roster.check_known([traveller], "traveller")
            del changes["traveller"]
        put_evening(
            context, evening, EveningDetails.model_validate(changes), stored.etag, rolled_off=rolled_off
        )
        if traveller:
            hand_over_traveller(context, evening, Traveller(player=traveller))
        if _save_prizes(context, evening, form) and form["action"] != "reopened":
            # Not finished on sums that she has not seen.
            kept = {
                "done": "payouts-changed" if stored.value.closed else "prizes-saved",
                "unpaid": form.all("unpaid"),
            }
            return redirect(call, f"{call.here}?{urlencode(kept, doseq=True)}")
        return _close_or_reopen(call, context, evening, form)

    return attempt(
        context,
        form,
        act,
        lambda errors: prizes(call, context, evening, errors),
        FIELDS | {"pot_cents": "pot"},
    )


def _close_or_reopen(call: Call, context: Context, evening_id: str, form: Form) -> Reply:
    """After the edits, which stay in any case: a roll-off can settle one warning and bring up another."""
    if form["action"] == "reopened":
        edit_evening(context, evening_id, EveningDetails(closed=False))
        return redirect(call, call.here, "reopened")
    if form["action"] != "closed":
        kept = {"done": "saved", "unpaid": form.all("unpaid")}
        return redirect(call, f"{call.here}?{urlencode(kept, doseq=True)}")
    seen = [
        each for each in read_prizes(context, evening_id).warnings if _digest(each) in form["seen"].split()
    ]
    try:
        close_evening(
            context,
            evening_id,
            Closing(seen=seen, unpaid=_still_unpaid(context, evening_id, form)),
        )
    except UnseenWarnings:
        return redirect(
            call, f"{call.here}?{urlencode({'unseen': 'yes', 'unpaid': form.all('unpaid')}, doseq=True)}"
        )
    return redirect(call, f"{call.here}?done=closed#share")


def _still_unpaid(context: Context, evening_id: str, form: Form) -> list[str] | None:
    """Someone may have been marked on another phone since this page was drawn."""
    paid = paid_marks(context, evening_id)
    return [each for each in form.all("unpaid") if each not in paid] if form["asked_who_paid"] else None


def _digest(warning: str) -> str:
    return etag_of(warning).strip('"')[:12]


def _saved(context: Context, evening_id: str, sheet: PrizeSheet) -> dict[str, str]:
    evening = context.evening(evening_id)
    saved = {"pot": amount(evening.pot_cents)}
    for category in RECORDED:
        saved[category] = context.merges.person(getattr(evening, category) or "")
    if traveller_candidates(context.night(evening_id)):
        saved["traveller"] = ""
    for prize_id in _recorded(sheet):
        saved[prize_id] = context.merges.person(evening.recorded_winners.get(prize_id, ""))
    for prize_id in _may_tie(sheet):
        saved[f"level_{prize_id}"] = saved[f"roll_off_{prize_id}"] = ""
    for prize in sheet.prizes:
        if len(prize.level) > 1 and not prize.with_place_above:
            saved[f"level_{prize.id}"] = " ".join(sorted(player.id for player in prize.level))
            if len(prize.winners) == 1:
                saved[f"roll_off_{prize.id}"] = prize.winners[0].id
    return saved


def _recorded(sheet: PrizeSheet) -> list[str]:
    return [prize.id for prize in sheet.prizes if prize.category == "recorded"]


def _may_tie(sheet: PrizeSheet) -> list[str]:
    return [prize.id for prize in sheet.prizes if prize.category not in WRITTEN_DOWN]


def _winners(stored: Mapping[Any, str], edited: dict[str, str]) -> dict[str, str]:
    winners = {**stored, **edited}
    return {prize: winner for prize, winner in winners.items() if winner}


def _save_prizes(context: Context, evening_id: str, form: Form) -> bool:
    """After the winners, which she chose among the prizes that she saw."""
    rules = context.evening(evening_id).rules
    saved = saved_prizes(rules)
    if not any(map(form.edited, saved)):
        return False
    merged = merge(form, saved, together=[list_fields(rules)])
    details = EveningDetails.model_validate({"rules": typed_prizes(merged, rules)})
    edit_evening(context, evening_id, details, consent=Consent(although_closed=bool(form["although_closed"])))
    return True
