"""Make words fit. The drawing library cannot measure text, and leaves out what its font lacks."""

import json
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

FONT = Path(__file__).parent / "font" / "NotoSans-Bold.ttf"
WIDTHS = FONT.with_name("widths.json")
FAMILY = "Noto Sans"
SMALLEST = 26
LEADING = 1.2


class Box(NamedTuple):
    width: int
    height: int
    size: int  # of the type, where there is room


class Fitted(NamedTuple):
    lines: list[str]
    size: int


@cache
def _widths() -> dict[str, float]:
    widths: dict[str, float] = json.loads(WIDTHS.read_text())
    return widths


def width_of(text: str, size: int) -> float:
    return size * sum(map(_widths().__getitem__, text))


def readable(text: str) -> str:
    """In letters that the font has. Other scripts are spelt in Latin, and emoji go if words are left."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if set(text) <= _widths().keys():
        return text
    words = "".join(each for each in text if each in _widths() or unicodedata.category(each)[0] not in "SC")
    emoji_names = _in_font(text).replace(":", " ").replace("_", " ")
    return _in_font(words) or " ".join(emoji_names.split()) or "?"


def _in_font(text: str) -> str:
    from anyascii import anyascii

    spelt = ""
    for is_known, run in groupby(text, _widths().__contains__):
        letters = "".join(run)
        if not is_known:
            has_no_capitals = unicodedata.category(letters[0]) == "Lo"
            letters = anyascii(letters)
            if has_no_capitals and spelt[-1:] in ("", " "):
                letters = letters[:1].upper() + letters[1:]
        spelt += letters
    return " ".join("".join(each for each in spelt if each in _widths()).split())


def fit(text: str, box: Box) -> Fitted:
    """As large as it can be. It is cut short only when the smallest type is too large."""
    text = readable(text)
    return _whole(text.split(), box) or _cut(text, "", box)


def fit_names(names: Sequence[str], box: Box) -> Fitted:
    """Those for whom there is no room are counted, so that a tie never looks like a win."""
    names = [readable(name) for name in names]
    if len(names) < 2:
        return fit("".join(names), box)
    best = None
    for pieces in _ever_more(names):
        fitted = _whole(pieces, box)
        if fitted is None and best:
            break
        best = fitted
    everyone = [*(f"{name}," for name in names[:-2]), names[-2], f"and {names[-1]}"]
    return _whole(everyone, box) or best or _cut(names[0], f" and {len(names) - 1} more", box)


def _ever_more(names: list[str]) -> Iterator[list[str]]:
    for shown in range(1, len(names)):
        first = [f"{name}," for name in names[: shown - 1]]
        yield [*first, names[shown - 1], f"and {len(names) - shown} more"]


def _whole(pieces: list[str], box: Box) -> Fitted | None:
    """Lines break only between pieces."""
    for size in [*range(box.size, SMALLEST, -2), min(box.size, SMALLEST)]:
        most = max(1, int(box.height / (size * LEADING)))
        lines = list(islice(_wrapped(pieces, box.width, size), most + 1))
        if len(lines) <= most and all(width_of(line, size) <= box.width for line in lines):
            return Fitted(lines, size)
    return None


def _wrapped(pieces: list[str], width: int, size: int) -> Iterator[str]:
    line = ""
    for piece in pieces:
        if line and width_of(f"{line} {piece}", size) > width:
            yield line
            line = ""
        line = f"{line} {piece}" if line else piece
    if line:
        yield line


def _cut(text: str, ending: str, box: Box) -> Fitted:
    size = min(box.size, SMALLEST)
    if width_of(text + ending, size) <= box.width:
        return Fitted([text + ending], size)
    while text and width_of(f"{text}…{ending}", size) > box.width:
        text = text[:-1]
    return Fitted([f"{text.rstrip()}…{ending}"], size)
