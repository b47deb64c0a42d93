"""One player's period, as a few figures to be proud of."""

from collections.abc import Iterator

from pydantic import Field

from chalicelib.club.awards import Contest
from chalicelib.club.citations import ordinal
from chalicelib.club.details import SHORTEST_STREAK
from chalicelib.club.leads import measured
from chalicelib.club.periods import find_period
from chalicelib.club.ranking import ranks
from chalicelib.club.tallies import Totals
from chalicelib.core.errors import NotFound
from chalicelib.core.model import Model
from chalicelib.core.names import alphabetical
from chalicelib.core.wording import counted, spoken
from chalicelib.service.context import Context
from chalicelib.service.responses import Named
from chalicelib.service.standings.awards import Honour, awarded, read_contest
from chalicelib.service.standings.player_season import best_partners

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
    period = find_period(period_id, context.club.seasons)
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
    yield _figure("evenings", hers.evenings, "evening", note=played)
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
