"""An evening's money: who owes a buy-in, the pot, who is paid what, and what is kept."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from chalicelib.club.evening import Evening
from chalicelib.club.finals import Final
from chalicelib.club.ledger import Cash
from chalicelib.club.merges import Person
from chalicelib.club.night import Night
from chalicelib.club.roster import Roster
from chalicelib.club.tallies import ByPlayer
from chalicelib.core.names import alphabetical
from chalicelib.game.prize_list import MEASURES, PLACE_TITLES, Category, Prize, main_category
from chalicelib.game.prizes import Award, RollOff, award_prizes, fixed_sums, held_back, unawarded


class PrizeFacts(NamedTuple):
    """What the prizes depend on, beside the night itself."""

    totals: ByPlayer
    roster: Roster
    cash: Cash
    final: Final | None


@dataclass(frozen=True)
class Settlement:
    """The payouts, `kept_cents` and `unawarded_cents` add up to the pot. People are named after merges."""

    totals: ByPlayer
    payers: list[str]  # each owes one buy-in
    pot_cents: int
    held_back_cents: int  # part of what is kept
    unawarded_cents: int
    cause: str | None  # what the kept money is for; without one, the kitty
    awards: list[Award]
    by_final: Category | None
    cash: Cash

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

    @property
    def raised_cents(self) -> int:
        """Only of money that has come in, and after the prizes and the costs."""
        return self.cash.raised(sum(self.payouts.values()) + self.unawarded_cents)

    def figure(self, award: Award) -> int | None:
        """What it was won with."""
        if not award.level or award.prize.category == self.by_final:
            return None
        if award.prize.category == "low_score":
            return self.totals[award.level[0]].points
        return award.value if award.prize.category in MEASURES else None


def settlement_of(night: Night, facts: PrizeFacts) -> Settlement:
    evening, rules = night.evening, night.evening.rules
    payers = night.attended(_in_paying_order(night, facts, facts.totals))
    pot = _pot(evening, len(payers), facts.cash)
    # What was given to a cause is the cause's, and makes no prize larger.
    gifts = facts.cash.gifts - facts.cash.rest_of_pot if evening.fundraiser and rules.cause else 0
    held = gifts + held_back(rules, pot - gifts, len(payers))
    finalists = _finalists(night, facts.final)
    by_final = main_category(rules.prizes) if finalists else None
    totals = {player: facts.totals[player] for player in _in_paying_order(night, facts, facts.totals)}
    values = {prize.id: _values(night, prize, totals) for prize in rules.prizes}
    for prize in rules.prizes:
        if prize.category == by_final:
            values[prize.id] = {player: rank for rank, player in enumerate(reversed(finalists), 1)}
    awards = award_prizes(rules, values, _roll_offs(night), pot - held, by_final)
    waiting = unawarded(rules, pot - held, [award.prize for award in awards if award.payouts])
    if evening.closed and rules.fixed_prizes == "exact":
        waiting = 0  # nobody can win it any more, so it is kept
    return Settlement(
        totals=totals,
        payers=_in_paying_order(night, facts, payers),
        pot_cents=pot,
        held_back_cents=held,
        unawarded_cents=waiting,
        cause=rules.cause,
        awards=awards,
        by_final=by_final,
        cash=facts.cash,
    )


def _in_paying_order(night: Night, facts: PrizeFacts, people: Iterable[str]) -> list[str]:
    """Odd cents go by name, as the names stood at closing, so that a new name moves no money."""
    at_closing: dict[str, int] = {
        person: place for place, person in enumerate(night.merges.people(facts.cash.came))
    }
    by_name = sorted(people, key=lambda player: alphabetical(facts.roster.name(player)))
    return sorted(by_name, key=lambda player: at_closing.get(player, len(at_closing)))


def _finalists(night: Night, final: Final | None) -> list[Person]:
    """In order, once the night's own final is decided. A championship moves no prize."""
    if final is None or final.undone or final.period:
        return []
    return night.merges.people(final.places() or [])


def _pot(evening: Evening, heads: int, cash: Cash) -> int:
    """Among friends everyone is good for her buy-in. A fundraiser has only what it has been paid."""
    if evening.fundraiser:
        return max(cash.takings, evening.pot_cents or 0)
    if evening.pot_cents is not None:
        return evening.pot_cents
    return evening.rules.buy_in_cents * heads or fixed_sums(evening.rules)


def _values(night: Night, prize: Prize, totals: ByPlayer) -> dict[str, int]:
    if prize.category in MEASURES:
        return {player: getattr(hers, MEASURES[prize.category]) for player, hers in totals.items()}
    if prize.category == "low_score":
        return _lowest_first(totals)
    if prize.category == "fifty_fifty":
        return {player: 1 for player, hers in totals.items() if hers.wins == hers.losses > 0}
    holder = night.merges.person_if_any(night.evening.named_for(prize))
    return {holder: 1} if holder else {}


def _lowest_first(totals: ByPlayer) -> dict[str, int]:
    """Going home early wins nothing, and neither does a card without points."""
    rounds = {player: hers.wins + hers.losses + hers.ties for player, hers in totals.items() if hers.points}
    stayed = {player: totals[player].points for player in rounds if rounds[player] == max(rounds.values())}
    return {player: max(stayed.values()) + 1 - points for player, points in stayed.items()}


def _roll_offs(night: Night) -> dict[str, RollOff]:
    found = {}
    for prize_id, winner in night.evening.roll_offs.items():
        among = night.people(night.evening.rolled_off_among.get(prize_id, []))
        found[prize_id] = RollOff(night.merges.person(winner), among)
    return found
