"""Who takes which prize, and how the pot is divided."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from chalicelib.game.prize_list import WRITTEN_DOWN, Category, Prize
from chalicelib.game.rules import HouseRules

Values = Mapping[str, Mapping[str, int]]  # by prize id, then by player


@dataclass(frozen=True)
class RollOff:
    winner: str
    among: Sequence[str] = ()


@dataclass(frozen=True)
class Award:
    prize: Prize
    value: int
    level: list[str]  # everyone on the best value, before any roll-off
    payouts: dict[str, int]  # cents by winner
    passed_down: bool = False
    with_place_above: bool = False  # a tie for the place above covers this one too


def award_prizes(
    rules: HouseRules,
    values: Values,
    roll_offs: Mapping[str, RollOff],
    purse: int,
    by_final: Category | None = None,
) -> list[Award]:
    """`purse` is the pot after what is held back."""
    awards = _winners(rules, values, roll_offs, worth(rules, purse), by_final)
    cents = prize_money(rules, purse, [award.prize for award in awards if award.payouts])
    paid = []
    for award in awards:
        is_as_set = rules.fixed_prizes == "exact" and award.prize.cents and len(award.payouts) == 1
        step = 1 if is_as_set else rules.round_to_cents
        shares = share_out(cents.get(award.prize.id, 0), len(award.payouts), step)
        paid.append(replace(award, payouts=dict(zip(award.payouts, shares, strict=True))))
    return paid


def _winners(
    rules: HouseRules,
    values: Values,
    roll_offs: Mapping[str, RollOff],
    weights: Mapping[str, int],
    by_final: Category | None,
) -> list[Award]:
    """The prize that pays most is settled first, so that under one prize each the smaller passes down."""

    def precedence(award: Award) -> tuple[bool, float]:
        # Where ties are split, a whole small prize can beat half of a large one.
        heads = len(award.payouts) if rules.tied_prizes == "split" else 1
        return award.prize.category == by_final, weights[award.prize.id] / max(heads, 1)

    settled: dict[str, Award] = {}
    taken: set[str] = set()
    pending = list(rules.prizes)
    while pending:
        ready = []
        for prize in pending:
            if not any(_is_above(other, prize) for other in pending):
                above = [award for award in settled.values() if _is_above(award.prize, prize)]
                ready.append(_award(prize, values[prize.id], above, taken, roll_offs.get(prize.id)))
        largest = max(ready, key=precedence)
        settled[largest.prize.id] = largest
        pending.remove(largest.prize)
        # Luck in a draw costs nobody a prize that she played for.
        if rules.one_prize_each and largest.prize.category != "draw":
            taken.update(largest.payouts)
    return [settled[prize.id] for prize in rules.prizes]


def _is_above(one: Prize, other: Prize) -> bool:
    return one.category == other.category and one.place < other.place


def _award(
    prize: Prize, values: Mapping[str, int], above: list[Award], taken: set[str], roll_off: RollOff | None
) -> Award:
    placed = {player for award in above for player in award.payouts}
    if len(placed) >= prize.place:
        return replace(above[-1], prize=prize, level=list(above[-1].payouts), with_place_above=True)
    running = {player: value for player, value in values.items() if player not in placed}
    level = _best(running, set() if prize.category in WRITTEN_DOWN else taken)
    value = running[level[0]] if level else 0
    winners = _after_roll_off(level, roll_off)
    return Award(prize, value, level, dict.fromkeys(winners, 0), value < max(running.values(), default=0))


def _best(values: Mapping[str, int], taken: set[str]) -> list[str]:
    running = {player: value for player, value in values.items() if value > 0 and player not in taken}
    best = max(running.values(), default=0)
    return [player for player, value in running.items() if value == best]


def _after_roll_off(level: list[str], roll_off: RollOff | None) -> list[str]:
    """A roll-off lapses when a correction drops its winner, or brings someone level who was not in it."""
    if roll_off and roll_off.winner in level and set(level) <= set(roll_off.among or level):
        return [roll_off.winner]
    return level


def apportion(total: int, weights: Sequence[int]) -> list[int]:
    """Whole cents in proportion to the weights. Odd cents go to the largest remainders, earliest first."""
    if not any(weights):
        weights = [1] * len(weights)
    whole = sum(weights)
    parts = [total * weight // whole for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda i: -(total * weights[i] % whole))
    for index in by_remainder[: total - sum(parts)]:
        parts[index] += 1
    return parts


def fixed_sums(rules: HouseRules) -> int:
    return sum(prize.cents or 0 for prize in rules.prizes)


def held_back(rules: HouseRules, pot: int, heads: int) -> int:
    return min(pot, rules.hold_back_cents * heads + pot * rules.hold_back_percent // 100)


def worth(rules: HouseRules, purse: int) -> dict[str, int]:
    """By prize id, for telling the larger of two prizes before the winners are known."""
    if rules.fixed_prizes == "scale":
        return {prize.id: _weight(prize) for prize in rules.prizes}
    return {prize.id: 0 for prize in rules.prizes} | prize_money(rules, purse, rules.prizes)


def prize_money(rules: HouseRules, purse: int, won: Sequence[Prize]) -> dict[str, int]:
    """By prize id. A prize that is left out pays nothing."""
    in_cash = [prize for prize in won if not prize.is_gift_only]
    if rules.fixed_prizes == "scale":
        return _in_proportion(purse, in_cash)
    if any(prize.percent for prize in rules.prizes):
        shares = _in_proportion(purse, rules.prizes)
        return {prize.id: shares[prize.id] for prize in in_cash}
    fixed = {prize.id: prize.cents for prize in in_cash if prize.cents is not None}
    rest = 0 if rules.cause else max(purse - fixed_sums(rules), 0)
    return fixed | _in_proportion(rest, [prize for prize in in_cash if prize.cents is None])


def unawarded(rules: HouseRules, purse: int, won: Sequence[Prize]) -> int:
    """The money that waits for a winner."""
    offered = prize_money(rules, purse, rules.prizes)
    if rules.fixed_prizes == "scale" and not rules.prizes:
        return purse
    return sum(offered.values()) - sum(prize_money(rules, purse, won).values())


def share_out(cents: int, winners: int, round_to: int) -> list[int]:
    """Rounding is downwards and the same for each, so that the cash is there and nobody is short-changed."""
    if round_to == 1 or not winners:
        return apportion(cents, [1] * winners)
    return [cents // winners // round_to * round_to] * winners


def _weight(prize: Prize) -> int:
    return prize.cents or prize.percent or 0


def _in_proportion(total: int, prizes: Sequence[Prize]) -> dict[str, int]:
    parts = apportion(total, [_weight(prize) for prize in prizes])
    return {prize.id: part for prize, part in zip(prizes, parts, strict=True)}
