"""Pieces of SVG."""

from html import escape
from random import Random

from chalicelib.pictures.lettering import LEADING, Fitted

PAPER, CARD, INK, QUIET, LINE = "#fff7ec", "#fff", "#33202a", "#6b5560", "#ecd9c6"
BAND, GOLD, ROSE, MINT = "#8a173d", "#ffc94d", "#ffb3c7", "#9fe0d4"
FESTIVE = (GOLD, ROSE, MINT)
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {5: [*_CORNERS, (0, 0)], 6: [*_CORNERS, (-1, 0), (1, 0)]}
CAPITAL_HEIGHT = 0.71


def words(fitted: Fitted, x: float, middle: float, colour: str, anchor: str = "start") -> str:
    """The only way in for text."""
    step = fitted.size * LEADING
    first = middle - step * (len(fitted.lines) - 1) / 2 + fitted.size * CAPITAL_HEIGHT / 2
    look = f'font-size="{fitted.size}" fill="{colour}" text-anchor="{anchor}"'
    return "".join(
        f'<text x="{x:.0f}" y="{first + number * step:.0f}" {look}>{escape(line)}</text>'
        for number, line in enumerate(fitted.lines)
    )


def panel(x: float, y: float, width: float, height: float, colour: str, corner: int = 26) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{corner}" fill="{colour}"/>'


def dot(x: float, y: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>'


def die(face: int, x: int, y: int, tilt: int) -> str:
    pips = "".join(dot(25 * across, 26 * down, 9, BAND) for across, down in _PIPS[face])
    return f'<g transform="translate({x} {y}) rotate({tilt})">{panel(-50, -50, 100, 100, CARD, 20)}{pips}</g>'


def confetti(left: int, top: int, width: int, height: int, pieces: int) -> str:
    """It always falls the same way, so that the same words give the same picture."""
    chance, fallen = Random(left + top), []
    for number in range(pieces):
        x, y = left + chance.randrange(width), top + (number + 0.5) * height // pieces
        scrap = panel(-10, -4, 20, 8, FESTIVE[number % len(FESTIVE)], 3)
        fallen.append(f'<g transform="translate({x} {y}) rotate({chance.randrange(180)})">{scrap}</g>')
    return "".join(fallen)
