"""Who has earned what in a period, and its words. Ties share, and everyone who played gets something true."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Literal, NamedTuple

from chalicelib.club.ranking import measured, ranks, top_of
from chalicelib.club.summaries import SHORTEST_STREAK, PlayedNight
from chalicelib.club.tallies import ByPlayer, Totals
from chalicelib.core.wording import counted, spoken

AwardKind = Literal[
    "champion",
    "most_wins",
    "most_buncos",
    "most_losses",
    "best_win_rate",
    "best_duo",
    "longest_streak",
    "best_comeback",
    "best_night",
    "bunco_night",
    "most_minis",
    "super_sub",
    "perfect_attendance",
    "podium",
    "night_winner",
    "bunco_roller",
    "round_winner",
    "good_company",
]
# For those who have none of the others. Each player has her own figure, and nobody is beaten.
PERSONAL: tuple[AwardKind, ...] = ("podium", "night_winner", "bunco_roller", "round_winner", "good_company")
Pair = tuple[str, str]


class Feat(NamedTuple):
    players: tuple[str, ...]
    value: float
    day: date | None = None


@dataclass(frozen=True)
class Contest:
    totals: ByPlayer  # of everyone who gets an award, with any years that were kept as totals
    ranked: ByPlayer  # of those who compete
    nights: Sequence[PlayedNight]  # oldest first
    subs: frozenset[str] = frozenset()
    min_evenings: int = 1
    from_totals: Sequence[int] = ()
    champion: str | None = None


def decide_awards(contest: Contest) -> dict[AwardKind, list[Feat]]:
    """In order of importance. An award that nobody has earned is left out."""
    awards = _contested(contest)
    honoured = {player for feats in awards.values() for feat in feats for player in feat.players}
    for kind, figures in _personal_figures(contest):
        waiting = contest.totals.keys() - honoured
        earned = sorted(waiting.intersection(figures))
        awards[kind] = [Feat((player,), figures[player]) for player in earned]
        honoured.update(earned)
    return {kind: feats for kind, feats in awards.items() if feats}


def _contested(contest: Contest) -> dict[AwardKind, list[Feat]]:
    field = contest.ranked
    regulars = {p: totals for p, totals in field.items() if totals.evenings >= contest.min_evenings}
    subs = {p: totals for p, totals in contest.totals.items() if p in contest.subs}
    # With one evening, its best would only repeat the titles.
    several = contest.nights if len(contest.nights) > 1 else []
    return {
        "champion": [Feat((contest.champion,), 1)] if contest.champion else [],
        "most_wins": _most(field, "wins"),
        "most_buncos": _most(field, "buncos"),
        "most_losses": _most(field, "losses"),
        "best_win_rate": _best_win_rate(regulars),
        "best_duo": _best(_duos(contest.nights), field, least=2),
        "longest_streak": _best(_streaks(contest.nights), field, least=SHORTEST_STREAK),
        "best_comeback": _best(_comebacks(contest.nights), field),
        "best_night": _best(_nightly(several, "wins"), field),
        "bunco_night": _best(_nightly(several, "buncos"), field, least=2),
        "most_minis": _most(field, "mini_buncos"),
        "super_sub": _most(subs, "evenings"),
        "perfect_attendance": _never_missed(contest, field),
    }


def _most(field: ByPlayer, measure: str) -> list[Feat]:
    top = top_of(measured(field, measure))
    return [Feat((player,), top.value) for player in top.players]


def _best_win_rate(regulars: ByPlayer) -> list[Feat]:
    """To one decimal, as the standings show it."""
    top = top_of({player: round(10 * hers.win_percent) for player, hers in regulars.items()})
    return [Feat((player,), top.value / 10) for player in top.players]


Attempt = tuple[tuple[str, ...], int, date | None]


def _best(attempts: Iterable[Attempt], field: ByPlayer, least: int = 1) -> list[Feat]:
    """Whoever reached the best figure, each with the first time that she did."""
    top = least
    first: dict[tuple[str, ...], Feat] = {}
    for players, value, day in attempts:
        if value < top or not all(player in field for player in players):
            continue
        if value > top:
            top, first = value, {}
        first.setdefault(players, Feat(players, value, day))
    return list(first.values())


def _duos(nights: Sequence[PlayedNight]) -> Iterator[Attempt]:
    together: Counter[Pair] = Counter()
    for night in nights:
        together.update(dict(night.detail.duo_wins()))
    for pair, wins in together.items():
        yield pair, wins, None


def _streaks(nights: Sequence[PlayedNight]) -> Iterator[Attempt]:
    for night in nights:
        for player, length in night.detail.streaks.items():
            yield (player,), length, night.day


def _nightly(nights: Sequence[PlayedNight], measure: str) -> Iterator[Attempt]:
    for night in nights:
        for player, value in measured(night.totals, measure).items():
            yield (player,), value, night.day


def _comebacks(nights: Sequence[PlayedNight]) -> Iterator[Attempt]:
    """From an evening with more losses than wins, so that a late arrival is no comeback."""
    before: dict[str, list[Totals]] = {}
    # The evenings of one date have no order, so each is compared with those of her last date.
    for day, evenings in groupby(nights, lambda night: night.day):
        now: dict[str, list[Totals]] = {}
        for night in evenings:
            for player, totals in night.totals.items():
                now.setdefault(player, []).append(totals)
                for last in before.get(player, ()):
                    if last.losses > last.wins:
                        yield (player,), totals.wins - last.wins, day
        before |= now


def _never_missed(contest: Contest, field: ByPlayer) -> list[Feat]:
    held = len(contest.nights)
    # A year's totals do not say how often the club met.
    if held < 2 or contest.from_totals:
        return []
    always = set(field).intersection(*(night.totals for night in contest.nights))
    return [Feat((player,), held) for player in sorted(always)]


def _personal_figures(contest: Contest) -> Iterator[tuple[AwardKind, Mapping[str, int]]]:
    places = ranks({player: totals.wins for player, totals in contest.ranked.items()})
    yield "podium", {player: place for player, place in places.items() if place <= 3}
    yield "night_winner", _nights_topped(contest.nights)
    yield "bunco_roller", {p: totals.buncos for p, totals in contest.totals.items() if totals.buncos}
    yield "round_winner", {p: totals.wins for p, totals in contest.totals.items() if totals.wins}
    yield "good_company", {p: totals.evenings for p, totals in contest.totals.items()}


def _nights_topped(nights: Sequence[PlayedNight]) -> dict[str, int]:
    return Counter(player for night in nights for player in top_of(measured(night.totals, "wins")).players)


class Wording(NamedTuple):
    title: str
    meaning: str
    citation: str  # filled with the figure and its unit
    unit: str = ""
    units: str | None = None


WORDING: dict[AwardKind, Wording] = {
    "champion": Wording("Champion", "The winner of the championship", "Won the championship"),
    "most_wins": Wording("Most wins", "The most rounds won", "{}", "win"),
    "most_buncos": Wording("Most buncos", "The most buncos rolled", "{}", "bunco"),
    "most_losses": Wording(
        "Most losses", "For staying cheerful, whatever the dice did", "{}", "loss", "losses"
    ),
    "best_win_rate": Wording("Best win rate", "The best share of rounds won", "Won {}% of rounds"),
    "best_duo": Wording("Best duo", "The partners who won most together", "{} together", "win"),
    "longest_streak": Wording("Longest streak", "The most wins in a row in one night", "{} in a row", "win"),
    "best_comeback": Wording(
        "Best comeback", "The biggest bounce after a losing night", "Bounced back with {}", "more win"
    ),
    "best_night": Wording("Best night", "The most wins in one night", "{}", "win"),
    "bunco_night": Wording("Hot dice", "The most buncos in one night", "{}", "bunco"),
    "most_minis": Wording("Most minis", "The most mini buncos rolled", "{}", "mini bunco"),
    "super_sub": Wording("Super sub", "The sub who came most often", "Played on {}", "night"),
    "perfect_attendance": Wording("Perfect attendance", "Never missed a night", "Came to all {}", "night"),
    "podium": Wording("On the podium", "In the top three for wins", "{} place for wins"),
    "night_winner": Wording("Star of the night", "Nobody won more that night", "Top for wins on {}", "night"),
    "bunco_roller": Wording("Bunco!", "Three of a kind, just when it counted", "Rolled {}", "bunco"),
    "round_winner": Wording("On the winning side", "Every win takes two", "Won {}", "round"),
    "good_company": Wording("Good company", "There is no game without you", "Joined us for {}", "night"),
}


# Their meanings name the best of all, which an unranked sub may have beaten.
_BEST_OF_THE_RANKED: set[AwardKind] = {
    "most_wins",
    "most_buncos",
    "most_minis",
    "best_win_rate",
    "best_duo",
    "longest_streak",
    "best_comeback",
    "best_night",
    "bunco_night",
    "podium",
}


def meaning(kind: AwardKind, subs_left_out: bool) -> str:
    words = WORDING[kind].meaning
    return f"{words}, among members" if subs_left_out and kind in _BEST_OF_THE_RANKED else words


def citation(kind: AwardKind, value: float, day: date | None = None) -> str:
    if not value:  # a year's totals may not say how often she came
        return "One of the club"
    if kind == "perfect_attendance" and value == 2:
        return "Came to both nights"
    wording = WORDING[kind]
    figure = f"{value:g}"
    if kind == "podium":
        figure = ordinal(int(value))
    elif wording.unit:
        figure = counted(value, wording.unit, wording.units)
    words = wording.citation.format(figure)
    if day:
        return f"{words} on {spoken(day)}"
    return words


def ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
