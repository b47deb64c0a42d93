"""An evening's money: who owes a buy-in, the pot, who is paid what, and what is kept."""

from collections import Counter
from dataclasses import dataclass

from chalicelib.club.evening import Evening
from chalicelib.club.night import Night
from chalicelib.club.ranking import PlayerLine, player_lines
from chalicelib.core.names import alphabetical
from chalicelib.game.pot import fixed_sums, held_back, unawarded
from chalicelib.game.prize_list import MEASURES, PLACE_TITLES, Category, Prize, main_category
from chalicelib.game.prizes import Award, RollOff, award_prizes
from chalicelib.service.context import Context
from chalicelib.service.evenings.final_places import final_places
from chalicelib.service.evenings.live import tonight
from chalicelib.service.money.paid import paid_marks
from chalicelib.store import kinds


@dataclass(frozen=True)
class Settlement:
    """The payouts, `kept_cents` and `unawarded_cents` add up to the pot. People are named after merges."""

    currency: str
    buy_in_cents: int
    payers: list[str]  # each owes one buy-in
    pot_cents: int
    held_back_cents: int  # part of what is kept
    unawarded_cents: int
    cause: str | None  # what the kept money is for; without one, the kitty
    awards: list[Award]
    by_final: Category | None
    lines: list[PlayerLine]

    def title(self, prize: Prize) -> str:
        if prize.category == self.by_final and not prize.name:
            return "The final" + PLACE_TITLES[prize.place]
        return prize.title

    @property
    def payouts(self) -> dict[str, int]:
        """Cents by player, of those who are paid any."""
        paid: Counter[str] = Counter()
        for award in self.awards:
            paid.update(award.payouts)
        return dict(+paid)

    @property
    def kept_cents(self) -> int:
        """Below zero when exact prizes exceed the pot, and the club makes up the difference."""
        return self.pot_cents - sum(self.payouts.values()) - self.unawarded_cents

    @property
    def short_cents(self) -> int:
        """By how much the prizes exceed what the pot has for them."""
        return max(self.held_back_cents - self.kept_cents, 0)


def settlement(context: Context, evening_id: str) -> Settlement:
    return settle(context, evening_id, context.night(evening_id))


def settle(context: Context, evening_id: str, night: Night) -> Settlement:
    evening, rules = night.evening, night.evening.rules
    lines = player_lines(tonight(context, evening_id, night), context.shown)
    payers = _at_the_tables(night, [line.id for line in lines])
    payers += _paid_ahead(context, evening_id, night, payers)
    heads = len(payers)
    if evening.buy_ins_by_ticks:
        heads = max(len(evening.players), len(lines))
    pot = _pot(evening, heads)
    held = held_back(rules, pot, heads)
    finalists = night.people(final_places(context, evening_id) or [])
    by_final = main_category(rules.prizes) if finalists else None
    order = in_paying_order(context, evening_id, [line.id for line in lines])
    by_name = sorted(lines, key=lambda line: order.index(line.id))
    values = {prize.id: _values(night, prize, by_name) for prize in rules.prizes}
    for prize in rules.prizes:
        if prize.category == by_final:
            values[prize.id] = {player: rank for rank, player in enumerate(reversed(finalists), 1)}
    awards = award_prizes(rules, values, _roll_offs(night), pot - held, by_final)
    waiting = unawarded(rules, pot - held, [award.prize for award in awards if award.payouts])
    if evening.closed and rules.fixed_prizes == "exact":
        waiting = 0  # nobody can win it any more, so it is kept
    return Settlement(
        currency=currency_of(context, evening),
        buy_in_cents=rules.buy_in_cents,
        payers=payers,
        pot_cents=pot,
        held_back_cents=held,
        unawarded_cents=waiting,
        cause=rules.cause,
        awards=awards,
        by_final=by_final,
        lines=lines,
    )


def in_paying_order(context: Context, evening_id: str, people: list[str]) -> list[str]:
    """Odd cents go by name, as the names stood at closing, so that a new name moves no money."""
    at_closing: dict[str, int] = {}
    if paid := context.read(kinds.PAID_OUT.of(context.life, evening_id)):
        at_closing = {context.club.person(player): place for place, player in enumerate(paid.came)}
    by_name = sorted(people, key=lambda player: alphabetical(context.roster.name(player)))
    return sorted(by_name, key=lambda player: at_closing.get(player, len(at_closing)))


def currency_of(context: Context, evening: Evening) -> str:
    if evening.currency:
        return evening.currency
    if evening.closed and context.club.first_currency:
        return context.club.first_currency
    return context.club.settings.currency


def _at_the_tables(night: Night, played: list[str]) -> list[str]:
    """Someone who was ticked, but whose seat a stand-in took all evening, did not come."""
    ticked = dict.fromkeys(night.people(night.evening.came))
    stand_ins = [player for player in played if player not in ticked]
    replaced = [player for player in ticked if player not in played][: len(stand_ins)]
    return [player for player in ticked if player not in replaced] + stand_ins


def _paid_ahead(context: Context, evening_id: str, night: Night, payers: list[str]) -> list[str]:
    """A ticket that is paid for is in the pot, whether or not she comes."""
    if not night.evening.tickets:
        return []
    paid, holders = paid_marks(context, evening_id), dict.fromkeys(night.people(night.evening.tickets))
    return [player for player in holders if player in paid and player not in payers]


def _pot(evening: Evening, heads: int) -> int:
    if evening.pot_cents is not None:
        return evening.pot_cents
    return evening.rules.buy_in_cents * heads or fixed_sums(evening.rules)


def _values(night: Night, prize: Prize, lines: list[PlayerLine]) -> dict[str, int]:
    if prize.category in MEASURES:
        return {line.id: getattr(line, MEASURES[prize.category]) for line in lines}
    if prize.category == "fifty_fifty":
        return {line.id: 1 for line in lines if line.wins == line.losses > 0}
    holder = night.evening.named_for(prize)
    return dict.fromkeys(night.people([holder] if holder else []), 1)


def _roll_offs(night: Night) -> dict[str, RollOff]:
    found = {}
    for prize_id, winner in night.evening.roll_offs.items():
        among = night.people(night.evening.rolled_off_among.get(prize_id, []))
        found[prize_id] = RollOff(night.aliases.get(winner, winner), among)
    return found
