"""What each award is called, and the words that go with it. They hold for a tie too."""

from datetime import date
from typing import NamedTuple

from chalicelib.club.awards import AwardKind
from chalicelib.core.wording import counted, spoken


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
    "longest_streak": Wording(
        "Longest streak", "The most wins in a row in one evening", "{} in a row", "win"
    ),
    "best_comeback": Wording(
        "Best comeback", "The biggest bounce after a losing evening", "Bounced back with {}", "more win"
    ),
    "best_night": Wording("Best night", "The most wins in one evening", "{}", "win"),
    "bunco_night": Wording("Hot dice", "The most buncos in one evening", "{}", "bunco"),
    "most_minis": Wording("Most minis", "The most mini buncos rolled", "{}", "mini bunco"),
    "super_sub": Wording("Super sub", "The sub who came most often", "Played on {}", "evening"),
    "perfect_attendance": Wording(
        "Perfect attendance", "Never missed an evening", "Came to all {}", "evening"
    ),
    "podium": Wording("On the podium", "In the top three for wins", "{} place for wins"),
    "night_winner": Wording(
        "Star of the night", "Nobody won more that evening", "Top for wins on {}", "evening"
    ),
    "bunco_roller": Wording("Bunco!", "Three of a kind, just when it counted", "Rolled {}", "bunco"),
    "round_winner": Wording("On the winning side", "Every win takes two", "Won {}", "round"),
    "good_company": Wording("Good company", "There is no game without you", "Joined us for {}", "evening"),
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
        return "Came to both evenings"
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
