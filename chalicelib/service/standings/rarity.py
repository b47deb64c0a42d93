"""How rare a night or a season was. It reads no documents, so any page can afford it."""

from collections.abc import Iterable, Mapping
from math import floor, log10, sqrt
from typing import Protocol

from pydantic import Field

from chalicelib.club.leads import MEASURES, Measure
from chalicelib.club.story import amount_of
from chalicelib.core.model import Model
from chalicelib.core.wording import counted
from chalicelib.game.luck import at_least_buncos, at_least_wins, bunco_rate
from chalicelib.service.context import Context
from chalicelib.service.responses import Named

WORTH_SAYING = 5  # one in so many
RAREST = 1_000_000


class Figures(Protocol):
    @property
    def wins(self) -> int: ...
    @property
    def losses(self) -> int: ...
    @property
    def ties(self) -> int: ...
    @property
    def buncos(self) -> int: ...


class Rarity(Model):
    measure: Measure
    count: int
    rounds: int = Field(description="For wins and losses, without those that were tied.")
    one_in: int = Field(description="That one given player gets so many or more. A million at most.")
    what: str = Field(description="Such as `18 wins in 24 rounds`.")
    odds: str = Field(description="Such as `1 in 88`.")


class Feat(Rarity):
    players: list[Named] = Field(description="Everyone with these very figures.")
    among: int = Field(description="How many played.")
    anyone_one_in: int = Field(description="Roughly, that at least one of them is as lucky.")
    anyone_odds: str


def rarities(figures: Figures, rate: float) -> list[Rarity]:
    """Of one player's figures, those worth saying, rarest first."""
    found = []
    for measure in MEASURES:
        count, rounds = _counts(figures, measure)
        if _one_in(_chance(measure, count, rounds, rate)) >= WORTH_SAYING:
            found.append(_rarity(measure, count, rounds, rate))
    return sorted(found, key=lambda each: -each.one_in)


def feats(context: Context, players: Mapping[str, Figures]) -> list[Feat]:
    """The most unusual wins, buncos and losses among these players, rarest first."""
    players = context.roster.ranked(players)
    if not knows_rounds(players.values()):
        return []
    rate = bunco_rate(context.club.settings.rules)
    found = []
    for measure in MEASURES:
        level: dict[tuple[int, int], list[str]] = {}
        for player, figures in players.items():
            level.setdefault(_counts(figures, measure), []).append(player)
        chances = {counts: _chance(measure, *counts, rate) for counts in _furthest(measure, level, rate)}
        if not chances:
            continue
        counts = min(chances, key=lambda each: (chances[each], each))
        if _one_in(chances[counts]) < WORTH_SAYING:
            continue
        anyone = _one_in(max(chances[counts], 1 - (1 - chances[counts]) ** len(players)))
        found.append(
            Feat(
                **vars(_rarity(measure, *counts, rate)),
                players=context.by_name(level[counts]),
                among=len(players),
                anyone_one_in=anyone,
                anyone_odds=_odds(anyone),
            )
        )
    return sorted(found, key=lambda each: -each.one_in)


def _furthest(measure: Measure, counts: Iterable[tuple[int, int]], rate: float) -> list[tuple[int, int]]:
    """The few that are furthest above the average, so that a large club needs few sums."""
    each_round = rate if measure == "buncos" else 0.5
    above = {
        (count, rounds): (count - 0.5 - rounds * each_round) / sqrt(rounds)
        for count, rounds in counts
        if rounds and count > rounds * each_round
    }
    return sorted(above, key=lambda each: -above[each])[:3]


def knows_rounds(players: Iterable[Figures]) -> bool:
    """Wins and losses roughly balance, unless a sheet left one of them out. Then nothing can be said."""
    everyone = list(players)
    wins, losses = sum(each.wins for each in everyone), sum(each.losses for each in everyone)
    return wins > 0 and losses > 0 and 0.6 < wins / losses < 1 / 0.6


def _counts(figures: Figures, measure: Measure) -> tuple[int, int]:
    decided = figures.wins + figures.losses
    if measure == "buncos":
        return figures.buncos, decided + figures.ties
    return getattr(figures, measure), decided


def _chance(measure: Measure, count: int, rounds: int, rate: float) -> float:
    if not rounds:
        return 1.0
    if measure == "buncos":
        return at_least_buncos(count, rounds * rate)
    return at_least_wins(count, rounds)


def _rarity(measure: Measure, count: int, rounds: int, rate: float) -> Rarity:
    one_in = _one_in(_chance(measure, count, rounds, rate))
    what = f"{amount_of(count, measure)} in {counted(rounds, 'round')}"
    return Rarity(measure=measure, count=count, rounds=rounds, one_in=one_in, what=what, odds=_odds(one_in))


def _one_in(chance: float) -> int:
    """To two figures: the assumptions bear no more."""
    if chance <= 1 / RAREST:
        return RAREST
    return round(round(1 / chance, 1 - max(1, floor(log10(1 / chance)))))


def _odds(one_in: int) -> str:
    if one_in >= RAREST:
        return "1 in a million or rarer"
    if one_in == 1:
        return "more likely than not"
    return f"1 in {one_in:,}"
