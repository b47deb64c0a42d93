"""One player's evenings, best night and best partner."""

from collections import Counter
from datetime import date

from pydantic import Field

from chalicelib.club.ranking import PlayerLine, player_lines
from chalicelib.club.tallies import Totals, add_up
from chalicelib.core.model import Model
from chalicelib.core.names import alphabetical
from chalicelib.game.limits import GHOST
from chalicelib.service.context import Context
from chalicelib.service.responses import Named
from chalicelib.service.standings.counting import kept_years, tallies_between

# Partners are read from the rounds, one query an evening, so the look back is bounded.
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
    def line(totals: Totals) -> PlayerLine:
        return player_lines({person: totals}, context.shown)[0]

    context.roster.player(player_id)
    person, aliases = context.club.person(player_id), context.club.aliases()
    every = [(tally, tally.totals(aliases)) for tally in tallies_between(context, date.min, date.max)]
    hers = [(tally, totals[person]) for tally, totals in every if person in totals]
    nights = [
        PlayerNight(evening=tally.evening, date=tally.day, totals=line(totals)) for tally, totals in hers
    ]
    scored = [tally.evening for tally, _ in hers if tally.rounds]
    kept = {year: each.totals(aliases) for year, each in kept_years(context).items()}
    years = {year: totals[person] for year, totals in kept.items() if person in totals}
    parts = [*years.values(), *(totals for _, totals in hers)]
    return PlayerRecord(
        totals=line(add_up({person: totals} for totals in parts).get(person, Totals())),
        evenings=nights,
        years=[PlayerYear(year=year, totals=line(totals)) for year, totals in years.items()],
        best_night=max(nights, key=lambda n: (n.totals.wins, n.totals.buncos, n.date), default=None),
        best_partner=_best_partner(context, person, scored[-PARTNER_EVENINGS:]),
    )


def _best_partner(context: Context, person: str, evening_ids: list[str]) -> Partner | None:
    rounds: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    aliases = context.club.aliases()
    played = (each for evening_id in evening_ids for each in context.rounds(evening_id).values())
    for result in (result for each in played for result in each.results(aliases).values()):
        for side, team in result.sides():
            for partner in set(team.players) - {person, GHOST} if person in team.players else ():
                rounds[partner] += 1
                wins[partner] += result.winner == side
    partners = [Partner(id=p, name=context.shown.name(p), rounds=rounds[p], wins=wins[p]) for p in +wins]
    return min(partners, key=lambda p: (-p.wins, p.rounds, alphabetical(p.name)), default=None)
