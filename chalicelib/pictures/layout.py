"""A poster as SVG: the heading, the highlights, the rows and the foot, each below the last."""

from collections.abc import Sequence
from math import ceil

from chalicelib.pictures.lettering import FAMILY, Box, fit, fit_names, width_of
from chalicelib.pictures.poster import MAX_HIGHLIGHTS, MAX_ROWS, Highlight, Poster, Row
from chalicelib.pictures.shapes import (
    BAND,
    CARD,
    FESTIVE,
    GOLD,
    INK,
    LINE,
    MINT,
    PAPER,
    QUIET,
    ROSE,
    confetti,
    die,
    dot,
    panel,
    words,
)

WIDTH, MARGIN, GAP, PADDING = 1080, 48, 18, 28
INNER, CENTRE = WIDTH - 2 * MARGIN, WIDTH // 2
HEADING, WIDE_HIGHLIGHT, NARROW_HIGHLIGHT, ROWS_TITLE, ROW, FOOT = 290, 150, 196, 68, 66, 104
CATEGORY_COLOURS = {"most_wins": GOLD, "most_buncos": ROSE, "most_losses": MINT}


def as_svg(poster: Poster) -> str:
    """It is as tall as what it says."""
    highlights, below = _highlights(poster.highlights[:MAX_HIGHLIGHTS], HEADING + 2 * GAP)
    rows, below = _rows(poster.rows_title, poster.rows[:MAX_ROWS], below)
    foot = _foot(poster.footer, below + GAP)
    height = below + GAP + FOOT
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'font-family="{FAMILY}" font-weight="700">'
        f"{panel(0, 0, WIDTH, height, PAPER, 0)}{_heading(poster)}{highlights}{rows}{foot}</svg>"
    )


def _heading(poster: Poster) -> str:
    parts = [
        panel(0, 0, WIDTH, HEADING, BAND, 0),
        *(dot(x, HEADING, 11, PAPER) for x in range(18, WIDTH, 36)),
        confetti(14, 6, 136, 264, 14),
        confetti(WIDTH - 150, 6, 136, 264, 14),
        die(6, 86, 140, -14),
        die(5, WIDTH - 86, 140, 12),
        words(fit(poster.club, Box(740, 70, 42)), CENTRE, 56, GOLD, "middle"),
        words(fit(poster.title, Box(740, 104, 88)), CENTRE, 143, CARD, "middle"),
        words(fit(poster.subtitle, Box(740, 66, 32)), CENTRE, 234, PAPER, "middle"),
    ]
    return "".join(parts)


def _highlights(highlights: Sequence[Highlight], top: int) -> tuple[str, int]:
    if len(highlights) <= 3:
        parts = [
            _wide(highlight, top + number * (WIDE_HIGHLIGHT + GAP), _colour(highlight, number))
            for number, highlight in enumerate(highlights)
        ]
        return "".join(parts), top + len(highlights) * (WIDE_HIGHLIGHT + GAP)
    parts, half = [], (INNER - GAP) // 2
    for number, highlight in enumerate(highlights):
        row, column = divmod(number, 2)
        is_alone = column == 0 and number == len(highlights) - 1
        x, y = MARGIN + column * (half + GAP), top + row * (NARROW_HIGHLIGHT + GAP)
        parts.append(_narrow(highlight, x, y, INNER if is_alone else half, _colour(highlight, number)))
    return "".join(parts), top + ceil(len(highlights) / 2) * (NARROW_HIGHLIGHT + GAP)


def _colour(highlight: Highlight, number: int) -> str:
    return CATEGORY_COLOURS.get(highlight.category, FESTIVE[number % len(FESTIVE)])


def _wide(highlight: Highlight, top: int, colour: str) -> str:
    left, room = MARGIN + PADDING, INNER - 2 * PADDING
    figure = fit(highlight.figure, Box(room // 2, 0, 32))
    beside = room - GAP - ceil(width_of("".join(figure.lines), figure.size))
    parts = [
        panel(MARGIN, top, INNER, WIDE_HIGHLIGHT, colour),
        words(fit(highlight.label, Box(beside, 0, 32)), left, top + 34, BAND),
        words(figure, left + room, top + 34, INK, "end"),
        words(fit_names(highlight.names, Box(room, 84, 62)), left, top + 97, INK),
    ]
    return "".join(parts)


def _narrow(highlight: Highlight, left: int, top: int, width: int, colour: str) -> str:
    centre, room = left + width // 2, width - PADDING
    parts = [
        panel(left, top, width, NARROW_HIGHLIGHT, colour),
        words(fit(highlight.label, Box(room, 0, 30)), centre, top + 30, BAND, "middle"),
        words(fit_names(highlight.names, Box(room, 96, 50)), centre, top + 98, INK, "middle"),
        words(fit(highlight.figure, Box(room, 0, 28)), centre, top + 167, INK, "middle"),
    ]
    return "".join(parts)


def _rows(title: str, rows: Sequence[Row], top: int) -> tuple[str, int]:
    if not rows:
        return "", top
    left, room = MARGIN + PADDING, INNER - 2 * PADDING
    height = ROWS_TITLE + ROW * len(rows) + 6
    parts = [
        panel(MARGIN, top, INNER, height, CARD),
        words(fit(title, Box(room, 0, 32)), left, top + 36, BAND),
    ]
    for number, row in enumerate(rows):
        parts.append(_row(row, left, top + ROWS_TITLE + number * ROW, room))
    return "".join(parts), top + height + GAP


def _row(row: Row, left: int, top: int, room: int) -> str:
    middle, indent = top + ROW // 2, 76 if row.rank else 0
    figure = fit(row.figure, Box(room // 2, 0, 34))
    beside = room - indent - GAP - ceil(width_of("".join(figure.lines), figure.size))
    parts = [
        panel(left, top, room, 2, LINE, 0),
        words(fit(row.rank, Box(70, 0, 34)), left, middle, QUIET),
        words(fit_names(row.names, Box(beside, ROW - 2, 38)), left + indent, middle, INK),
        words(figure, left + room, middle, BAND, "end"),
    ]
    return "".join(parts)


def _foot(text: str, top: int) -> str:
    said = words(fit(text, Box(INNER, FOOT - GAP, 40)), CENTRE, top + FOOT // 2, CARD, "middle")
    return panel(0, top, WIDTH, FOOT, BAND, 0) + said
