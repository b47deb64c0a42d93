"""The order of awards night on a TV. Each slide's type is sized here, so that it fits with no script."""

import math
from dataclasses import dataclass, field
from functools import lru_cache

from chalicelib.service.honours.awards import Awards, AwardWinner, PeriodAward

MOST_ON_A_SLIDE = 24
NAME_LINE = 1.3  # the height of a line of names, where the room is counted in mixed lines
# Sizes of type in awards_tv.css, largest first: its columns, the letters on a line, and the lines that fit.
SIZES = {"huge": (1, 16, 3), "large": (1, 26, 5), "medium": (2, 21, 8), "small": (3, 19, 12)}


@dataclass(frozen=True)
class Slide:
    award: PeriodAward
    winners: list[AwardWinner] = field(default_factory=list)  # none while the room waits
    size: str = "huge"
    part: int = 1
    parts: int = 1
    citation: str = ""  # said once, if it is the same for all


def slides(awards: Awards) -> list[Slide]:
    """The personal awards first, and the champion last. Each of the others is announced, then revealed."""
    order = []
    for award in reversed(awards.awards):
        if not award.personal:
            order.append(Slide(award))
        order += _reveal(award)
    return order


def _reveal(award: PeriodAward) -> list[Slide]:
    """A big tie goes on over slides that are alike, as many as it needs, so that every name is seen."""
    citations = {winner.citation for winner in award.winners}
    citation = citations.pop() if len(citations) == 1 else ""
    groups = _groups(award.winners, citation, MOST_ON_A_SLIDE)
    if len(groups) == 1:
        size = next((size for size in SIZES if _fits(groups[0], citation, size)), "small")
        return [Slide(award, groups[0], size, citation=citation)]
    # As few on each as will do, so that nobody is left alone on the last.
    fewest = math.ceil(len(award.winners) / len(groups))
    evener = (_groups(award.winners, citation, most) for most in range(fewest, MOST_ON_A_SLIDE + 1))
    groups = next(each for each in evener if len(each) <= len(groups))
    return [Slide(award, group, "small", part, len(groups), citation) for part, group in enumerate(groups, 1)]


def _groups(winners: list[AwardWinner], citation: str, most: int) -> list[list[AwardWinner]]:
    groups: list[list[AwardWinner]] = []
    for winner in winners:
        if groups and len(groups[-1]) < most and _fits([*groups[-1], winner], citation, "small"):
            groups[-1].append(winner)
        else:
            groups.append([winner])
    return groups


def _fits(winners: list[AwardWinner], citation: str, size: str) -> bool:
    columns, letters, room = SIZES[size]
    heights = []
    for winner in winners:
        names = sum(math.ceil(_width(player.name) / letters) for player in winner.players)
        heights.append(names if citation else names + _small_lines(winner.citation, letters))
    rows = [max(heights[first : first + columns]) for first in range(0, len(heights), columns)]
    scale = NAME_LINE if citation and columns > 1 else 1
    return scale * sum(rows) + _small_lines(citation, letters * columns) <= room


def _small_lines(citation: str, letters: int) -> int:
    return math.ceil(len(citation) / (2 * letters))


@lru_cache(maxsize=4096)  # every way of filling a slide measures its names again
def _width(name: str) -> float:
    """In ordinary letters. Capitals and other scripts are wider, and a line may end early at a space."""
    wide = sum(letter.isupper() or letter in "mw" or ord(letter) > 0x24F for letter in name)
    return len(name) + 0.7 * wide
