"""What a picture says. Any text will do: it is made to fit, and stays text."""

from collections.abc import Sequence
from dataclasses import dataclass

MAX_HIGHLIGHTS = 6
MAX_ROWS = 5


@dataclass(frozen=True)
class Highlight:
    """A coloured panel: "Most wins", who has them, "12 wins"."""

    label: str
    names: Sequence[str]
    figure: str = ""
    category: str = ""  # wins, buncos and losses keep the colours that they have on the pages


@dataclass(frozen=True)
class Row:
    rank: str  # "2=", or nothing
    names: Sequence[str]
    figure: str = ""


@dataclass(frozen=True)
class Poster:
    club: str
    title: str
    subtitle: str = ""
    highlights: Sequence[Highlight] = ()
    rows_title: str = ""
    rows: Sequence[Row] = ()
    footer: str = ""
