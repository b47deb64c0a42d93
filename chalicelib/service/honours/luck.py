"""How rare a night or a period was, and each player's chance of a season's titles."""

from collections.abc import Iterable, Mapping
from datetime import date
from math import floor, log10, sqrt
from statistics import median_high
from typing import Protocol

from pydantic import Field

from chalicelib.club.periods import ALL_TIME, Period
from chalicelib.club.ranking import MEASURES, Measure, measured
from chalicelib.club.story import amount_of
from chalicelib.club.tallies import ByPlayer, Totals
from chalicelib.core.model import Model
from chalicelib.core.names import alphabetical
from chalicelib.core.wording import counted
from chalicelib.game.luck import (
    Gains,
    at_least_buncos,
    at_least_wins,
    bunco_rate,
    gains_in_buncos,
    gains_in_wins,
    title_chances,
)
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import evenings_within
from chalicelib.service.responses import Named
from chalicelib.service.standings.counting import played_between
from chalicelib.service.standings.race import season_so_far
from chalicelib.service.standings.standings import period_totals, ranked_only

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


# A night can run to any number of games, so nothing is certain while one is left.
LEAST = 0.0001


class Chance(Named):
    value: int = Field(description="What she has so far.")
    chance: float = Field(description="Of finishing first, alone or level. Never 0 or 1.")
    words: str = Field(description="Such as `34%` or `under 1%`.")


class Chances(Model):
    period: str
    title: str
    nights_left: int
    rounds_left: int
    most_wins: list[Chance]
    most_buncos: list[Chance]
    most_losses: list[Chance]
    assumptions: str


def read_chances(context: Context, season: Period) -> Chances | None:
    usual, left = _rounds_left(context, season)
    totals = period_totals(context, season).players
    if season == ALL_TIME or not left or not knows_rounds(totals.values()):
        return None
    rounds, members = sum(left), set(context.roster.members(context.merges))
    running = dict.fromkeys(members, Totals()) | ranked_only(context, season, totals)
    coins = gains_in_wins(rounds, len(members))
    dice = gains_in_buncos(rounds * bunco_rate(context.club.settings.rules))

    def board(measure: Measure, gains: Gains) -> list[Chance]:
        scores = measured(running, measure)
        chances = title_chances(scores, members, gains)
        listed = [_title_chance(context, player, scores[player], chances[player]) for player in scores]
        return sorted(listed, key=lambda each: (-each.chance, -each.value, alphabetical(each.name)))

    return Chances(
        period=season.id,
        title=season.title,
        nights_left=len(left),
        rounds_left=rounds,
        most_wins=board("wins", coins),
        most_buncos=board("buncos", dice),
        most_losses=board("losses", coins),
        assumptions=_assumptions(usual, left),
    )


def _assumptions(usual: int, left: list[int]) -> str:
    length = f"a usual night has {usual}"
    if played := usual * len(left) - sum(left):
        length += f", and the night under way has had {played}"
    rounds = counted(sum(left), "more round")
    return f"Every member, and no sub, plays {rounds}: {length}. A shared title counts."


def _rounds_left(context: Context, season: Period) -> tuple[int, list[int]]:
    """Those of a usual night, and those of each night to come. Of one that is under way, the rest."""
    first = max(context.today(), season.start)
    if first > season.end:
        return 0, []
    scheduled = evenings_within(context, first, season.end)
    coming = {e.id: e.date for e in scheduled if e.in_standings and not e.cancelled and not e.closed}
    if not coming:
        return 0, []
    played = {
        night.evening: _length(night.totals) for night in played_between(context, season.start, season.end)
    }
    finished = [rounds for evening, rounds in played.items() if evening not in coming]
    if not finished:
        return 0, []
    usual = median_high(finished)
    left: dict[date, int] = {}
    for evening, day in coming.items():  # nobody sits at two groups' tables at once
        left[day] = max(left.get(day, 0), usual - played.get(evening, 0))
    return usual, [rounds for rounds in left.values() if rounds]


def _length(night: ByPlayer) -> int:
    return median_high(each.wins + each.losses + each.ties for each in night.values()) if night else 0


def _title_chance(context: Context, player: str, value: int, chance: float) -> Chance:
    chance = min(max(round(chance, 4), LEAST), 1 - LEAST)
    words = f"{chance:.0%}"
    if chance < 0.01:
        words = "under 1%"
    elif chance > 0.99:
        words = "over 99%"
    return Chance(id=player, name=context.shown.name(player), value=value, chance=chance, words=words)


class LuckyNight(Model):
    evening: str
    date: date
    feats: list[Feat]


class Luck(Model):
    period: str
    title: str
    feats: list[Feat] = Field(description="Over the whole period, rarest first.")
    nights: list[LuckyNight] = Field(description="Those with something rare, rarest first.")
    chances: Chances | None = Field(description="For a month, its season's. Null with no night scheduled.")
    assumptions: str


def read_luck(context: Context, period_id: str) -> Luck:
    period = context.period(period_id)
    season = season_so_far(context, period).season
    nights = []
    for night in played_between(context, period.start, period.end):
        if found := feats(context, night.totals):
            nights.append(LuckyNight(evening=night.evening, date=night.day, feats=found))
    return Luck(
        period=period.id,
        title=period.title,
        feats=feats(context, period_totals(context, period).players),
        nights=sorted(nights, key=lambda night: -night.feats[0].one_in),
        chances=read_chances(context, season),
        assumptions=assumptions(context),
    )


def assumptions(context: Context) -> str:
    rules = context.club.settings.rules
    line = (
        "Each round is taken as a fair coin, and the dice give a player "
        f"a bunco about once in {round(1 / bunco_rate(rules))} rounds"
    )
    if rules.timed_rounds:
        return f"{line}, if a timed round lasts as long as one to {rules.bell_points}."
    return f"{line}."
