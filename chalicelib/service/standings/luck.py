"""A period's luck: its rarest figures and nights, and the chances of the season's titles."""

from datetime import date

from pydantic import Field

from chalicelib.club.periods import find_period
from chalicelib.core.model import Model
from chalicelib.game.luck import bunco_rate
from chalicelib.service.context import Context
from chalicelib.service.standings.chances import Chances, read_chances
from chalicelib.service.standings.counting import played_between
from chalicelib.service.standings.rarity import Feat, feats
from chalicelib.service.standings.season_so_far import season_so_far
from chalicelib.service.standings.standings import period_totals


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
    period = find_period(period_id, context.club.seasons)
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
