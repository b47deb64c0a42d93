"""One player's ranks, nights, prizes, partners and rivals: in one period, or over all time."""

from collections.abc import Iterable
from datetime import date

from pydantic import Field

from chalicelib.club.periods import Period
from chalicelib.club.ranking import MEASURES, PlayerLine, measured, player_lines, ranks, top_of
from chalicelib.club.summaries import PlayedNight, Together
from chalicelib.club.tallies import ByPlayer, Totals, add_up
from chalicelib.core.model import Model
from chalicelib.game.luck import bunco_rate
from chalicelib.service.context import Context
from chalicelib.service.finals.seeding import champion
from chalicelib.service.honours.luck import Rarity, assumptions, knows_rounds, rarities
from chalicelib.service.responses import Named
from chalicelib.service.standings.counting import by_year, kept_totals
from chalicelib.service.standings.history import all_time_parts, nights_between
from chalicelib.service.standings.standings import period_totals, ranked_only


class Rank(Model):
    rank: int
    among: int = Field(description="How many are on this board.")
    level_with: list[Named]
    behind: int = Field(description="How far behind the first.")


class Ranks(Model):
    """Null where she is not on that board."""

    most_wins: Rank | None
    most_buncos: Rank | None
    most_losses: Rank | None


class SeasonNight(Model):
    evening: str
    date: date
    wins: int
    losses: int
    ties: int
    buncos: int
    points: int
    prizes: list[str] = Field(description="Once the evening is closed. Sums are on its prize sheet.")
    hosted: bool = Field(description="For members and organisers only. Others always get false.")


class RareNight(Rarity):
    evening: str
    date: date


class Company(Named):
    rounds: int
    wins: int = Field(description="With the losses, those of the player who is asked about.")
    losses: int


class PlayerSeason(Model):
    period: str
    title: str
    totals: PlayerLine
    from_totals: list[int] = Field(description="Years of this period that are kept only as totals.")
    ranks: Ranks
    is_champion: bool = Field(description="She won this period's championship final.")
    nights: list[SeasonNight] = Field(description="Oldest first.")
    longest_streak: int = Field(description="Wins in a row in one night. 0 from cards alone.")
    partners: list[Company] = Field(description="Most wins together first. Empty from cards alone.")
    rivals: list[Company] = Field(description="Most rounds against her first.")
    luck: list[Rarity] = Field(description="What was rare about her whole period.")
    rarest_night: RareNight | None
    assumptions: str
    all_time: PlayerLine


def read_player_season(context: Context, player_id: str, period_id: str) -> PlayerSeason:
    context.roster.player(player_id)
    person, period = context.merges.person(player_id), context.period(period_id)
    counted = period_totals(context, period)
    totals = line_of(context, person, counted.players.get(person, Totals()))
    nights = her_nights(context, person, period.start, period.end)
    rivals = _company(context, (night.detail.opponents_of(person) for night in nights))
    rate = bunco_rate(context.club.settings.rules)
    return PlayerSeason(
        period=period.id,
        title=period.title,
        totals=totals,
        from_totals=counted.from_totals,
        ranks=_ranks(context, person, period, counted.players),
        is_champion=champion(context, period.id) == person,
        nights=[_night(context, person, night) for night in nights],
        longest_streak=max((night.detail.streaks.get(person, 0) for night in nights), default=0),
        partners=partners(context, person, nights),
        rivals=sorted(rivals, key=lambda each: -each.rounds),
        luck=rarities(totals, rate) if knows_rounds(counted.players.values()) else [],
        rarest_night=_rarest_night(person, nights, rate),
        assumptions=assumptions(context),
        all_time=line_of(context, person, _all_time(context, person)),
    )


def her_nights(context: Context, person: str, first: date, last: date) -> list[PlayedNight]:
    return [night for night in nights_between(context, first, last) if person in night.totals]


def partners(context: Context, person: str, nights: Iterable[PlayedNight]) -> list[Company]:
    """Most wins together first, and then the fewest rounds."""
    found = _company(context, (night.detail.partners_of(person) for night in nights))
    return sorted(found, key=lambda each: (-each.wins, each.rounds))


def best_partners(context: Context, person: str, nights: Iterable[PlayedNight]) -> list[Company]:
    found = partners(context, person, nights)
    top = top_of({each.id: each.wins for each in found})
    return [each for each in found if each.id in top.players]


def line_of(context: Context, person: str, totals: Totals) -> PlayerLine:
    return player_lines({person: totals}, context.shown)[0]


def _all_time(context: Context, person: str) -> Totals:
    """Hers alone, since adding up everyone's is slow in a large club."""
    parts = all_time_parts(context)
    return add_up({person: part.players.get(person, Totals())} for part in parts)[person]


def _ranks(context: Context, person: str, period: Period, totals: ByPlayer) -> Ranks:
    running = ranked_only(context, period, totals)
    wins, buncos, losses = (_rank(context, person, measured(running, each)) for each in MEASURES)
    return Ranks(most_wins=wins, most_buncos=buncos, most_losses=losses)


def _rank(context: Context, person: str, values: dict[str, int]) -> Rank | None:
    places = ranks(values)
    if person not in places:
        return None
    level = [player for player, place in places.items() if place == places[person] and player != person]
    return Rank(
        rank=places[person],
        among=len(places),
        level_with=context.by_name(level),
        behind=max(values.values()) - values[person],
    )


def _night(context: Context, person: str, night: PlayedNight) -> SeasonNight:
    hers = night.totals[person]
    return SeasonNight(
        evening=night.evening,
        date=night.day,
        wins=hers.wins,
        losses=hers.losses,
        ties=hers.ties,
        buncos=hers.buncos,
        points=hers.points,
        prizes=night.detail.prizes.get(person, []),
        hosted=context.caller.sees_private and night.detail.host == person,
    )


def _rarest_night(person: str, nights: list[PlayedNight], rate: float) -> RareNight | None:
    found = [(rarity, night) for night in nights for rarity in rarities(night.totals[person], rate)]
    for rarity, night in sorted(found, key=lambda each: -each[0].one_in):
        if knows_rounds(night.totals.values()):
            return RareNight(**dict(rarity), evening=night.evening, date=night.day)
    return None


def _company(context: Context, nights: Iterable[dict[str, Together]]) -> list[Company]:
    """By name, without guests."""
    met: dict[str, list[Together]] = {}
    for night in nights:
        for other, together in night.items():
            met.setdefault(other, []).append(together)
    company = []
    for her in context.by_name(context.roster.ranked(met)):
        rounds, wins, losses = map(sum, zip(*met[her.id], strict=True))
        company.append(Company(id=her.id, name=her.name, rounds=rounds, wins=wins, losses=losses))
    return company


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
    kept = {year: each.totals(context.merges) for year, each in by_year(kept_totals(context)).items()}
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
