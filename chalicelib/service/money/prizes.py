"""The prize sheet of an evening, its draws, and closing it."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from chalicelib.club.evening import Evening
from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.ranking import PlayerLine, player_lines
from chalicelib.club.roster import MAX_PLAYERS
from chalicelib.club.settlement import Settlement
from chalicelib.core.errors import Conflict
from chalicelib.core.model import Id, Model
from chalicelib.core.wording import money, spoken
from chalicelib.game.prize_list import Category
from chalicelib.game.prizes import Award
from chalicelib.service.acts import act
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import EveningView, edit_evening
from chalicelib.service.facts import RollOffsHeld
from chalicelib.service.money.cash import Payout, currency_of
from chalicelib.service.money.closing import collect_buy_ins
from chalicelib.service.money.paid import paid_marks
from chalicelib.service.money.warnings import closing_warnings, pot_notes, shortfall
from chalicelib.service.play.live import settlement
from chalicelib.service.responses import Named, Stored
from chalicelib.service.standings.records import NewRecord, new_records


class PrizeView(Model):
    id: str = Field(description="For `roll_offs`, `recorded_winners` and draws.")
    category: Category
    title: str
    place: int
    gift: str | None
    value: int | None
    winners: list[Payout]
    level: list[Named] = Field(description="Everyone on the best value, before any roll-off.")
    needs_roll_off: bool = Field(description="Until it is recorded, the prize is shown as shared.")
    passed_down: bool
    with_place_above: bool = Field(description="Those level for the place above share this one too.")
    by_final: bool


class DrawView(Model):
    prize: str
    title: str
    winner: Named
    among: list[Named]
    at: datetime
    not_here: list[Named] = Field([], description="Those who were drawn before her, and had gone.")


class PrizeSheet(Model):
    closed: bool
    currency: str
    pot_cents: int
    kept_cents: int = Field(description="For the kitty or the cause. Below 0 if exact prizes exceed the pot.")
    raised_cents: int = Field(0, description="With a cause: the money that came in, less prizes and costs.")
    cause: str | None
    unawarded_cents: int = Field(
        description="Waits for a winner. With payouts and `kept_cents`, it is the pot."
    )
    prizes: list[PrizeView]
    draws: list[DrawView] = Field(
        description="Every draw made, even for a prize that has since been removed."
    )
    notes: list[str]
    warnings: list[str] = Field(description="What is missing or does not add up. Look before paying out.")
    players: list[PlayerLine]
    summary: str
    records: list[NewRecord] = Field([], description="Club records that this night broke.")


class Closing(Model):
    seen: list[str] | None = Field(
        None, description="The prize sheet's `warnings`, as shown. With any other, it is not closed: 409."
    )
    unpaid: Annotated[list[Id], Field(max_length=MAX_PLAYERS)] | None = Field(
        None,
        description="Everyone else who came has paid. Without it, on a club night where nobody is marked, "
        "everyone has.",
    )


class UnseenWarnings(Conflict):
    def __init__(self, warnings: list[str]) -> None:
        message = "There is a new warning, so the night is still open."
        super().__init__(message, code="unseen_warnings", warnings=warnings)


@act
def close_evening(context: Context, evening_id: str, closing: Closing) -> Stored[EveningView]:
    context.roster.check_known(closing.unpaid or [], "unpaid")
    if not context.evening(evening_id).closed:
        warnings = read_prizes(context, evening_id).warnings if closing.seen is not None else []
        if not set(closing.seen or []).issuperset(warnings):
            raise UnseenWarnings(warnings)
        if closing.unpaid is not None:
            collect_buy_ins(context, evening_id, closing.unpaid)
    elif paid_marks(context, evening_id).keys() & context.merges.people(closing.unpaid or []):
        message = "The night is finished already, with her marked as paid. Take off her mark instead."
        raise Conflict(message, "unpaid", code="evening_closed")
    return edit_evening(context, evening_id, EveningDetails(closed=True))


def note_who_rolled_off(context: Context, fact: RollOffsHeld) -> None:
    """A roll-off lapses if a correction leaves others level."""
    evening, awards = context.evening(fact.evening), settlement(context, fact.evening).awards
    level = {award.prize.id: award.level for award in awards if award.prize.id in fact.prizes}
    context.save_evening(fact.evening, evening.but(rolled_off_among=evening.rolled_off_among | level))


def read_prizes(context: Context, evening_id: str) -> PrizeSheet:
    night = context.night(evening_id)
    evening, settled = night.evening, settlement(context, evening_id)
    currency = currency_of(context, evening)
    prizes = [_view(context, evening, award, settled) for award in settled.awards]
    return PrizeSheet(
        closed=evening.closed,
        currency=currency,
        pot_cents=settled.pot_cents,
        kept_cents=settled.kept_cents,
        raised_cents=max(settled.raised_cents, 0) if settled.cause else 0,
        cause=settled.cause,
        unawarded_cents=settled.unawarded_cents,
        prizes=prizes,
        draws=[draw_view(context, evening, prize_id) for prize_id in evening.draws],
        notes=pot_notes(evening, settled, currency),
        warnings=closing_warnings(context, evening_id, night, settled.awards) + shortfall(settled, currency),
        players=player_lines(settled.totals, context.shown),
        summary=_summary(context, evening, prizes, settled),
        records=new_records(context, evening_id, night),
    )


def draw_view(context: Context, evening: Evening, prize_id: str) -> DrawView:
    draw = evening.draws[prize_id]
    winner, *among = map(context.named, [draw.winner, *draw.among])
    return DrawView(
        prize=prize_id,
        title=draw.title,
        winner=winner,
        among=among,
        at=draw.at,
        not_here=list(map(context.named, draw.not_here)),
    )


def _view(context: Context, evening: Evening, award: Award, settled: Settlement) -> PrizeView:
    prize = award.prize
    by_final = prize.category == settled.by_final

    is_tied = len(award.payouts) > 1 and not award.with_place_above
    return PrizeView(
        id=prize.id,
        category=prize.category,
        title=settled.title(prize),
        place=prize.place,
        gift=prize.gift,
        value=settled.figure(award),
        winners=[Payout(id=p, name=context.shown.name(p), cents=cents) for p, cents in award.payouts.items()],
        level=[context.named(player) for player in award.level],
        needs_roll_off=evening.rules.tied_prizes == "roll_off" and is_tied,
        passed_down=award.passed_down and bool(award.level),
        with_place_above=award.with_place_above,
        by_final=by_final,
    )


def _summary(context: Context, evening: Evening, prizes: list[PrizeView], settled: Settlement) -> str:
    currency = currency_of(context, evening)
    lines = [f"🎲 {context.club.settings.name}, {spoken(evening.date)}"]
    lines += [_summary_line(prize, currency) for prize in prizes if prize.winners]
    if settled.cause and settled.raised_cents > 0:
        lines.append(f"Raised for {settled.cause}: {money(settled.raised_cents, currency)}")
    return "\n".join(lines)


def _summary_line(prize: PrizeView, currency: str) -> str:
    names = [w.name + (f" {money(w.cents, currency)}" if w.cents else "") for w in prize.winners]
    line = prize.title
    if prize.value:
        line += f" ({prize.value})"
    line += f": {', '.join(names)}"
    if prize.gift:
        line += f" ({prize.gift})"
    if prize.needs_roll_off:
        line += " (to roll off)"
    return line
