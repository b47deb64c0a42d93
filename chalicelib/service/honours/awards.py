"""The awards of a period, and one player's share of them. It reads that period's nights, and no others."""

import datetime
from collections.abc import Iterator

from pydantic import Field

from chalicelib.club.awards import (
    PERSONAL,
    WORDING,
    AwardKind,
    Contest,
    Feat,
    citation,
    decide_awards,
    meaning,
    ordinal,
)
from chalicelib.club.periods import Period
from chalicelib.club.ranking import measured, ranks
from chalicelib.club.summaries import SHORTEST_STREAK
from chalicelib.club.tallies import Totals
from chalicelib.core.errors import NotFound
from chalicelib.core.model import Model
from chalicelib.core.names import alphabetical
from chalicelib.core.wording import counted, spoken
from chalicelib.service.context import Context
from chalicelib.service.finals.seeding import champion
from chalicelib.service.honours.player_record import best_partners
from chalicelib.service.responses import Named
from chalicelib.service.standings.history import nights_between
from chalicelib.service.standings.standings import is_finished, min_evenings, period_totals, ranked_only
from chalicelib.store import kinds


class AwardWinner(Model):
    players: list[Named] = Field(description="Two for a duo, or else one.")
    value: int | float
    date: datetime.date | None = Field(description="For a feat of one evening: when she first did it.")
    citation: str


class PeriodAward(Model):
    kind: AwardKind
    title: str
    meaning: str
    personal: bool = Field(description="For those with no other award. Each has her own figure.")
    shared: bool
    winners: list[AwardWinner]

    def feat(self) -> str:
        """What all of its winners did, without their dates. Those of a personal award differ."""
        return "" if self.personal else citation(self.kind, self.winners[0].value)


class Honour(Model):
    kind: AwardKind
    title: str
    citation: str
    feat: str = Field("", description="The citation without its date.")
    partner: Named | None
    shared: bool


class Awards(Model):
    period: str
    title: str
    start: datetime.date
    end: datetime.date
    finished: bool = Field(description="Until it is, the awards are those so far.")
    evenings: int = Field(description="Without those of years that are kept as totals.")
    from_totals: list[int] = Field(description="Such years count for no award that needs their evenings.")
    recap: str = Field(description="What a player's own page is called.")
    players: list[Named] = Field(description="Everyone who played, guests aside. Each has an award.")
    awards: list[PeriodAward] = Field(description="The greatest first.")

    def honours(self) -> dict[str, list[Honour]]:
        """Each player's own awards."""
        honours: dict[str, list[Honour]] = {player.id: [] for player in self.players}
        for award in self.awards:
            for winner in award.winners:
                for player in winner.players:
                    honours[player.id].append(_honour(award, winner, player))
        return honours


def _honour(award: PeriodAward, winner: AwardWinner, player: Named) -> Honour:
    partner = next((other for other in winner.players if other.id != player.id), None)
    return Honour(
        kind=award.kind,
        title=award.title,
        citation=winner.citation,
        feat=citation(award.kind, winner.value),
        partner=partner,
        shared=award.shared,
    )


def read_awards(context: Context, period_id: str) -> Awards:
    period = context.period(period_id)
    return awarded(context, period, read_contest(context, period))


def read_contest(context: Context, period: Period) -> Contest:
    spans = (kinds.STANDINGS.all(context.generation), kinds.CHAMPIONSHIPS.all(context.generation))
    context.docs.fetch(*(span.at(period.id) for span in spans))
    counted = period_totals(context, period)
    roster = context.roster.as_of(period.end)
    totals = roster.ranked(counted.players)
    return Contest(
        totals=totals,
        ranked=ranked_only(context, period, totals),
        nights=nights_between(context, period.start, period.end),
        subs=frozenset(filter(roster.is_sub, totals)),
        min_evenings=min_evenings(context, period),
        from_totals=counted.from_totals,
        champion=champion(context, period.id),
    )


def awarded(context: Context, period: Period, contest: Contest) -> Awards:
    decided = decide_awards(contest)
    honoured = {player for feats in decided.values() for feat in feats for player in feat.players}
    named = context.by_name(honoured)
    return Awards(
        period=period.id,
        title=period.title,
        start=period.start,
        end=period.end,
        finished=is_finished(context, period),
        evenings=len(contest.nights),
        from_totals=list(contest.from_totals),
        recap="Your month" if period.kind == "month" else "Your year",
        players=named,
        awards=_in_words(decided, named, subs_left_out=len(contest.ranked) < len(contest.totals)),
    )


def _in_words(
    decided: dict[AwardKind, list[Feat]], named: list[Named], subs_left_out: bool
) -> list[PeriodAward]:
    position = {player.id: number for number, player in enumerate(named)}

    def by_name(feat: Feat) -> list[int]:
        return sorted(position[player] for player in feat.players)

    def winner(kind: AwardKind, feat: Feat) -> AwardWinner:
        players = [named[number] for number in by_name(feat)]
        words = citation(kind, feat.value, feat.day)
        return AwardWinner(players=players, value=feat.value, date=feat.day, citation=words)

    return [
        PeriodAward(
            kind=kind,
            title=WORDING[kind].title,
            meaning=meaning(kind, subs_left_out),
            personal=kind in PERSONAL,
            shared=len(feats) > 1 and kind not in (*PERSONAL, "perfect_attendance"),
            winners=[winner(kind, feat) for feat in sorted(feats, key=by_name)],
        )
        for kind, feats in decided.items()
    ]


PARTNERS_NAMED = 3


class YearFigure(Model):
    kind: str
    value: int
    label: str = Field(description="The words that follow the value.")
    note: str = ""


class YourYear(Model):
    period: str
    title: str
    heading: str
    finished: bool
    player: Named
    figures: list[YearFigure]
    awards: list[Honour]


def read_your_year(context: Context, period_id: str, player_id: str) -> YourYear:
    period = context.period(period_id)
    context.roster.player(player_id)
    person = context.merges.person(player_id)
    name = context.shown.name(person)
    contest = read_contest(context, period)
    awards = awarded(context, period, contest)
    honours = awards.honours()
    if person not in honours:
        raise NotFound(f"{name} has no place in the awards for {period.title}.", "player")
    figures = [*_totals(contest, person), *_bests(contest, person), *_partner(context, contest, person)]
    return YourYear(
        period=period.id,
        title=period.title,
        heading=awards.recap,
        finished=awards.finished,
        player=Named(id=person, name=name),
        figures=[figure for figure in figures if figure.value],
        awards=honours[person],
    )


def _figure(kind: str, value: int, unit: str, rest: str = "", note: str = "") -> YearFigure:
    noun = counted(value, unit).partition(" ")[2]
    return YearFigure(kind=kind, value=value, label=f"{noun} {rest}".strip(), note=note)


def _totals(contest: Contest, person: str) -> Iterator[YearFigure]:
    hers = contest.totals.get(person, Totals())  # a champion may have played only the final
    rounds = hers.wins + hers.losses + hers.ties
    played = f"You played {counted(rounds, 'round')}." if rounds else ""
    yield _figure("evenings", hers.evenings, "night", note=played)
    yield _figure("wins", hers.wins, "win", note=_place(contest, person, "wins"))
    yield _figure("buncos", hers.buncos, "bunco", note=_place(contest, person, "buncos"))
    yield _figure("mini_buncos", hers.mini_buncos, "mini bunco")


def _place(contest: Contest, person: str, measure: str) -> str:
    field = contest.ranked
    places = ranks(measured(field, measure))
    if person not in places:
        return ""
    place = f"{ordinal(places[person])} of {counted(len(field), 'player')}."
    if list(places.values()).count(places[person]) > 1:
        return f"Tied {place}"
    return place


def _bests(contest: Contest, person: str) -> Iterator[YearFigure]:
    hers = [night for night in contest.nights if person in night.totals]
    if len(hers) > 1:
        best = max(hers, key=lambda night: night.totals[person].wins)
        yield _figure("best_night", best.totals[person].wins, "win", "on your best night", spoken(best.day))
    hottest = max(hers, key=lambda night: night.detail.streaks.get(person, 0), default=None)
    if hottest and hottest.detail.streaks.get(person, 0) >= SHORTEST_STREAK:
        yield _figure("streak", hottest.detail.streaks[person], "win", "in a row", spoken(hottest.day))


def _partner(context: Context, contest: Contest, person: str) -> Iterator[YearFigure]:
    best = best_partners(context, person, contest.nights)
    names = ", ".join(sorted((each.name for each in best), key=alphabetical))
    if len(best) == 1:
        yield _figure("partner", best[0].wins, "win", "with your best partner", names)
    elif 1 < len(best) <= PARTNERS_NAMED:
        yield _figure("partner", best[0].wins, "win", "with each of your best partners", names)
