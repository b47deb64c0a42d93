"""The prize sheet of an evening, and its summary for the group chat."""

from pydantic import Field

from chalicelib.club.evening import Evening
from chalicelib.club.night import Night
from chalicelib.club.ranking import PlayerLine, player_lines
from chalicelib.core.model import Model
from chalicelib.core.names import alphabetical
from chalicelib.core.wording import money, spoken
from chalicelib.game.prizes import RECORDED, Award, RollOff, award_prizes
from chalicelib.game.rules import CATEGORY_TITLES, Category
from chalicelib.service.context import Context
from chalicelib.service.evenings.closing import closing_warnings
from chalicelib.service.evenings.live import tonight
from chalicelib.service.responses import Named

MEASURES: dict[Category, str] = {
    "most_wins": "wins",
    "most_buncos": "buncos",
    "most_losses": "losses",
    "most_mini_buncos": "mini_buncos",
    "high_score": "points",
}


class Payout(Named):
    cents: int


class PrizeView(Model):
    category: Category
    title: str
    value: int | None
    winners: list[Payout]
    level: list[Named] = Field(description="Everyone on the best value, before any roll-off.")
    needs_roll_off: bool = Field(description="Until it is recorded, the prize is shown as shared.")
    passed_down: bool


class PrizeSheet(Model):
    closed: bool
    pot_cents: int
    unawarded_cents: int = Field(description="The whole pot while no prize has a winner; else 0.")
    prizes: list[PrizeView]
    notes: list[str]
    warnings: list[str] = Field(description="What is missing or does not add up. Look before paying out.")
    players: list[PlayerLine]
    summary: str


def awards_of(context: Context, evening: Evening, lines: list[PlayerLine], pot: int = 0) -> list[Award]:
    person, by_name = context.club.person, sorted(lines, key=lambda line: alphabetical(line.name))
    values = {c: {line.id: getattr(line, measure) for line in by_name} for c, measure in MEASURES.items()}
    values |= {c: {person(p): 1} if (p := getattr(evening, c)) else {} for c in RECORDED}
    among = {c: list(map(person, players)) for c, players in evening.rolled_off_among.items()}
    roll_offs = {c: RollOff(person(winner), among.get(c, ())) for c, winner in evening.roll_offs.items()}
    return award_prizes(evening.rules, values, roll_offs, pot)


def with_roll_offs_noted(context: Context, evening_id: str, evening: Evening, held: set[Category]) -> Evening:
    """Keeps who is level for each roll-off that has just been held."""
    if not held:
        return evening
    night = Night(evening, context.rounds(evening_id), context.club.aliases())
    lines = player_lines(tonight(context, evening_id, night), context.roster)
    earlier = {c: among for c, among in evening.rolled_off_among.items() if c not in held}
    awards = awards_of(context, evening.but(rolled_off_among=earlier), lines)
    level = {award.category: award.level for award in awards if award.category in held}
    return evening.but(rolled_off_among=earlier | level)


def read_prizes(context: Context, evening_id: str) -> PrizeSheet:
    night = context.night(evening_id)
    evening, lines = night.evening, player_lines(tonight(context, evening_id, night), context.shown)
    pot = _pot(evening, max(len(evening.players), len(lines)))
    awards = awards_of(context, evening, lines, pot)
    prizes = [_view(context, evening, award) for award in awards]
    return PrizeSheet(
        closed=evening.closed,
        pot_cents=pot,
        unawarded_cents=pot - sum(winner.cents for prize in prizes for winner in prize.winners),
        prizes=prizes,
        notes=_notes(evening, prizes, pot, context.club.settings.currency),
        warnings=closing_warnings(context, evening_id, night, awards),
        players=lines,
        summary=_summary(context, evening, prizes),
    )


def _fixed_sums(evening: Evening) -> int:
    return sum(prize.cents or 0 for prize in evening.rules.prizes)


def _pot(evening: Evening, players: int) -> int:
    if evening.pot_cents is not None:
        return evening.pot_cents
    return evening.rules.buy_in_cents * players or _fixed_sums(evening)


def _view(context: Context, evening: Evening, award: Award) -> PrizeView:
    return PrizeView(
        category=award.category,
        title=CATEGORY_TITLES[award.category],
        value=None if award.category in RECORDED or not award.level else award.value,
        winners=[Payout(id=p, name=context.shown.name(p), cents=cents) for p, cents in award.payouts.items()],
        level=[Named(id=p, name=context.shown.name(p)) for p in award.level],
        needs_roll_off=evening.rules.tied_prizes == "roll_off" and len(award.payouts) > 1,
        passed_down=award.passed_down and bool(award.level),
    )


def _notes(evening: Evening, prizes: list[PrizeView], pot: int, currency: str) -> list[str]:
    notes = []
    if (fixed := _fixed_sums(evening)) not in (0, pot):
        notes.append(f"The prizes come to {money(fixed, currency)}, so each is scaled to fit the pot.")
    if pot and any(prize.winners for prize in prizes):
        unwon = [prize.title for prize in prizes if not prize.winners]
        notes += [f"{title} has no winner, so its money is shared over the other prizes." for title in unwon]
    return notes


def _summary(context: Context, evening: Evening, prizes: list[PrizeView]) -> str:
    settings = context.club.settings
    lines = [f"🎲 {settings.name}, {spoken(evening.date)}"]
    for prize in prizes:
        names = [w.name + (f" {money(w.cents, settings.currency)}" if w.cents else "") for w in prize.winners]
        if names:
            value = f" ({prize.value})" if prize.value else ""
            undecided = " (to roll off)" if prize.needs_roll_off else ""
            lines.append(f"{prize.title}{value}: {', '.join(names)}{undecided}")
    return "\n".join(lines)
