"""One player's evenings, best night and best partner."""

from datetime import date

from pydantic import Field

from chalicelib.club.ranking import PlayerLine
from chalicelib.club.tallies import Totals, add_up
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.service.responses import Named
from chalicelib.service.standings.counting import kept_years
from chalicelib.service.standings.player_season import best_partners, her_nights, line_of

PARTNER_EVENINGS = 36


class PlayerNight(Model):
    evening: str
    date: date
    totals: PlayerLine


class PlayerYear(Model):
    year: int
    totals: PlayerLine


class Partner(Named):
    rounds: int
    wins: int


class PlayerRecord(Model):
    totals: PlayerLine
    evenings: list[PlayerNight]
    years: list[PlayerYear] = Field([], description="Those kept only as totals. They are part of `totals`.")
    best_night: PlayerNight | None
    best_partner: Partner | None = Field(description="Most wins together in her last 36 scored evenings.")


def read_record(context: Context, player_id: str) -> PlayerRecord:
    context.roster.player(player_id)
    person = context.merges.person(player_id)
    hers = her_nights(context, person, date.min, date.max)
    nights = [
        PlayerNight(
            evening=night.evening, date=night.day, totals=line_of(context, person, night.totals[person])
        )
        for night in hers
    ]
    kept = {year: each.totals(context.merges) for year, each in kept_years(context).items()}
    years = {year: totals[person] for year, totals in kept.items() if person in totals}
    overall = add_up(
        {person: totals} for totals in [*years.values(), *(night.totals[person] for night in hers)]
    )
    scored = [night for night in hers if night.detail.partners]
    best = best_partners(context, person, scored[-PARTNER_EVENINGS:])
    return PlayerRecord(
        totals=line_of(context, person, overall.get(person, Totals())),
        evenings=nights,
        years=[
            PlayerYear(year=year, totals=line_of(context, person, totals)) for year, totals in years.items()
        ],
        best_night=max(nights, key=lambda n: (n.totals.wins, n.totals.buncos, n.date), default=None),
        best_partner=Partner(**best[0].model_dump(exclude={"losses"})) if best else None,
    )
