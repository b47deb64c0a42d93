"""The awards of a period. It reads that period's nights, and no others."""

import datetime

from pydantic import Field

from chalicelib.club.awards import PERSONAL, Contest, Feat, Kind, Played, decide_awards
from chalicelib.club.citations import WORDING, citation, meaning
from chalicelib.club.periods import Period, find_period
from chalicelib.club.summaries import PlayedNight
from chalicelib.core.model import Model
from chalicelib.core.names import alphabetical
from chalicelib.service.context import Context
from chalicelib.service.evenings.final_places import champion
from chalicelib.service.responses import Named
from chalicelib.service.standings.finish import is_finished
from chalicelib.service.standings.history import nights_between
from chalicelib.service.standings.standings import period_totals
from chalicelib.store import kinds


class AwardWinner(Model):
    players: list[Named] = Field(description="Two for a duo, or else one.")
    value: int | float
    date: datetime.date | None = Field(description="For a feat of one evening: when she first did it.")
    citation: str


class PeriodAward(Model):
    kind: Kind
    title: str
    meaning: str
    personal: bool = Field(description="For those with no other award. Each has her own figure.")
    shared: bool
    winners: list[AwardWinner]

    def feat(self) -> str:
        """What all of its winners did, without their dates. Those of a personal award differ."""
        return "" if self.personal else citation(self.kind, self.winners[0].value)


class Honour(Model):
    kind: Kind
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
    period = find_period(period_id, context.club.seasons)
    return awarded(context, period, read_contest(context, period))


def read_contest(context: Context, period: Period) -> Contest:
    life, roster, settings = context.life, context.roster, context.club.settings
    context.docs.fetch(kinds.STANDINGS.all(life).at(period.id), kinds.CHAMPIONSHIPS.all(life).at(period.id))
    counted = period_totals(context, period)
    is_season = period.kind != "month"
    return Contest(
        totals={player: each for player, each in counted.players.items() if not roster.is_guest(player)},
        nights=list(map(_played, nights_between(context, period.start, period.end))),
        subs=frozenset(filter(roster.is_sub, counted.players)),
        subs_compete=settings.subs_on_boards or not is_season,
        min_evenings=settings.min_evenings if is_season else 1,
        from_totals=counted.from_totals,
        champion=champion(context, period.id),
    )


def _played(night: PlayedNight) -> Played:
    # A card replaces her rounds. Whoever won a round and has no card has a streak.
    streaks = night.detail.streaks
    won = night.detail.duo_wins()
    duo_wins = {
        (one, other): wins for (one, other), wins in won.items() if one in streaks and other in streaks
    }
    return Played(night.evening, night.day, night.totals, streaks, duo_wins)


def awarded(context: Context, period: Period, contest: Contest) -> Awards:
    decided = decide_awards(contest)
    honoured = {player for feats in decided.values() for feat in feats for player in feat.players}
    named = [context.named(player) for player in sorted(honoured)]
    named.sort(key=lambda player: alphabetical(player.name))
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
        awards=_in_words(decided, named, subs_left_out=bool(contest.subs) and not contest.subs_compete),
    )


def _in_words(decided: dict[Kind, list[Feat]], named: list[Named], subs_left_out: bool) -> list[PeriodAward]:
    position = {player.id: number for number, player in enumerate(named)}

    def by_name(feat: Feat) -> list[int]:
        return sorted(position[player] for player in feat.players)

    def winner(kind: Kind, feat: Feat) -> AwardWinner:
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
