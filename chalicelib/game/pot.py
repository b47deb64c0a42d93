"""How the pot is divided: what is held back, what each prize pays, and what is left."""

from collections.abc import Sequence

from chalicelib.game.prize_list import Prize
from chalicelib.game.rules import HouseRules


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
    rest = max(purse - fixed_sums(rules), 0)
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
