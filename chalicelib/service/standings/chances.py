"""Each player's chance of a season's titles, from the nights that are still scheduled."""

from datetime import date
from statistics import median_high

from pydantic import Field

from chalicelib.club.leads import Measure, measured
from chalicelib.club.periods import Period
from chalicelib.club.tallies import ByPlayer, Totals
from chalicelib.core.model import Model
from chalicelib.core.names import alphabetical
from chalicelib.core.wording import counted
from chalicelib.game.luck import bunco_rate
from chalicelib.game.title_chances import Gains, gains_in_buncos, gains_in_wins, title_chances
from chalicelib.service.context import Context
from chalicelib.service.evenings.index import evenings_within
from chalicelib.service.responses import Named
from chalicelib.service.standings.counting import played_between
from chalicelib.service.standings.rarity import knows_rounds
from chalicelib.service.standings.standings import period_totals, ranked_only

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
    if not left or not knows_rounds(totals.values()):
        return None
    rounds, members = sum(left), set(context.roster.members(context.merges))
    running = dict.fromkeys(members, Totals()) | ranked_only(context, season.kind, totals)
    coins = gains_in_wins(rounds, len(members))
    dice = gains_in_buncos(rounds * bunco_rate(context.club.settings.rules))

    def board(measure: Measure, gains: Gains) -> list[Chance]:
        scores = measured(running, measure)
        chances = title_chances(scores, members, gains)
        listed = [_chance(context, player, scores[player], chances[player]) for player in scores]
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


def _chance(context: Context, player: str, value: int, chance: float) -> Chance:
    chance = min(max(round(chance, 4), LEAST), 1 - LEAST)
    words = f"{chance:.0%}"
    if chance < 0.01:
        words = "under 1%"
    elif chance > 0.99:
        words = "over 99%"
    return Chance(id=player, name=context.shown.name(player), value=value, chance=chance, words=words)
