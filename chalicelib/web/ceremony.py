"""The order of awards night on a TV. Each slide's type is sized here, so that it fits with no script."""

import math
from dataclasses import dataclass, field

from chalicelib.service.standings.awards import Awards, AwardWinner, PeriodAward

MOST_ON_A_SLIDE = 12
# Sizes of type in awards_tv.css, largest first: its columns, the letters on a line, and the lines that fit.
SIZES = {"huge": (1, 16, 3), "large": (1, 26, 5), "medium": (2, 21, 8), "small": (3, 19, 12)}


@dataclass(frozen=True)
class Slide:
    award: PeriodAward
    winners: list[AwardWinner] = field(default_factory=list)  # none while the room waits
    size: str = "huge"
    part: int = 1
    parts: int = 1


def slides(awards: Awards) -> list[Slide]:
    """The personal awards first, and the champion last. Each of the others is announced, then revealed."""
    order = []
    for award in reversed(awards.awards):
        if not award.personal:
            order.append(Slide(award))
        groups = _groups(award.winners)
        for part, group in enumerate(groups, 1):
            order.append(Slide(award, group, _size(group) or "small", part, len(groups)))
    return order


def _groups(winners: list[AwardWinner]) -> list[list[AwardWinner]]:
    """A big tie goes on over as many slides as it needs, so that every name is seen."""
    groups: list[list[AwardWinner]] = []
    for winner in winners:
        if groups and len(groups[-1]) < MOST_ON_A_SLIDE and _size([*groups[-1], winner]):
            groups[-1].append(winner)
        else:
            groups.append([winner])
    return groups


def _size(winners: list[AwardWinner]) -> str | None:
    for size, (columns, letters, room) in SIZES.items():
        heights = [_lines(winner, letters) for winner in winners]
        rows = [max(heights[first : first + columns]) for first in range(0, len(heights), columns)]
        if sum(rows) <= room:
            return size
    return None


def _lines(winner: AwardWinner, letters: int) -> int:
    """Her names, and a line or two of smaller type under them."""
    names = sum(math.ceil(_width(player.name) / letters) for player in winner.players)
    return names + math.ceil(len(winner.citation) / (2 * letters))


def _width(name: str) -> float:
    """In ordinary letters. Capitals and other scripts are wider, and a line may end early at a space."""
    wide = sum(letter.isupper() or letter in "mw" or ord(letter) > 0x24F for letter in name)
    return len(name) + 0.7 * wide
