"""What a heading, a title or a tab's name says: a date or part of one, a count, a total."""

import re
from functools import lru_cache
from typing import NamedTuple

from chalicelib.club.cards import Card
from chalicelib.core.names import tidy
from chalicelib.sheets.dates import readings
from chalicelib.sheets.headers import meanings

RECORD = "record"
MARKS = {"w": 0, "win": 0, "won": 0, "l": 1, "loss": 1, "lost": 1, "t": 2, "tie": 2}  # places in a record
MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
YEAR = re.compile(r"(?<![\d$#])(?:19[7-9]|20\d)\d(?!\d)")
_MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS) + "|sept"
_DAY = r"(?<!\d)([0-3]?\d)(?:st|nd|rd|th)?(?![\d:])"
_IN_WORDS = re.compile(
    rf"(?:(?<![\w#]){_DAY}(?: of |\. |[ -])?)?(?<![a-z])({_MONTH})(?![a-z'’])\.?"
    rf"(?:[ _/-]?{_DAY})?(?:[, _/-]*((?:19|20)\d\d|['’]\d\d|(?<=[ /-])\d\d)(?![\d:]| ?[ap]m))?",
    re.IGNORECASE,
)
_IN_NUMBERS = re.compile(r"(?<![\d.])(?:\d{1,4}([-/._])\d\d?\1\d{1,4}|\d\d? \d\d? (?:20)?\d\d$)(?!\d)")
_YEAR_AND_MONTH = re.compile(r"(?:(20\d\d)[-/.](0[1-9]|1[0-2])|(0?[1-9]|1[0-2])[-/.](20\d\d))")
_TWO_NUMBERS = re.compile(r"(?<![\d/-])(\d\d?)[-/.](\d\d?)\.?(?![\d/-])")
_NOT_A_NIGHT = re.compile(
    r"\b(as (of|at)|through|thru|updated|printed|exported|generated|created|since|next|ytd|to date|due)\b",
    re.I,
)
_TOTAL = re.compile(
    r"\b((sub|grand )?totals?|ytd|year to date)\b|^(sums?|tot|season|year|overall|all)\W*$", re.I
)
_DERIVED = re.compile(r"\b(averages?|avg|mean|rank|place|pct|percent|best|most|max|high)\b|%", re.I)
_VALUE = re.compile(r"[-+']?\d{1,4}([.,]\d+)?%?|\d\d? ?[-–] ?\d\d?( ?[-–] ?\d)?|#[A-Z/0]+[!?]?")
_AWAY = {"", "-", "--", "---", "–", "—", "x", "a", "abs", "absent", "away", "out", "n/a", "na", "dnp"}


class DateLabel(NamedTuple):
    text: str = ""  # a whole date as typed, or a day and month in numbers
    whole: bool = False
    month: int | None = None
    day: int | None = None
    year: int | None = None


@lru_cache(maxsize=4096)
def date_in(text: str) -> DateLabel | None:
    text = tidy(text[:120])
    if _NOT_A_NIGHT.search(text):
        return None
    if re.fullmatch(r"[34]\d{4}(\.0+)?|20\d{6}", text) and readings(text):
        return DateLabel(text, whole=True)
    if whole := [match[0] for match in _IN_NUMBERS.finditer(text)]:
        spelt = whole[0].replace("_", "-")
        return DateLabel(spelt, whole=True) if len(whole) == 1 and readings(spelt) else None
    if in_words := _IN_WORDS.findall(text):
        return _from_words(*in_words[0]) if len(in_words) == 1 else None
    if match := _YEAR_AND_MONTH.fullmatch(text):
        return DateLabel(month=int(match[2] or match[3]), year=int(match[1] or match[4]))
    match = _TWO_NUMBERS.search(text)
    if (
        match
        and not re.search(r"round|game|table|\$", text, re.I)
        and readings(f"{match[1]}/{match[2]}/2024")
    ):
        return DateLabel(f"{match[1]}/{match[2]}")
    return None


def _from_words(before: str, name: str, after: str, year: str) -> DateLabel:
    month = [each[:3] for each in MONTHS].index(name[:3].title()) + 1
    if before and after and not year:  # 13-Jan-26
        year = after
    number = int(year.lstrip("'’")) if year else None
    if number is not None and number < 100:
        number += 2000
    return DateLabel(month=month, day=int(before or after or 0) or None, year=number)


def count_named(text: str) -> str | None:
    """The count that this is the very name of."""
    if re.fullmatch(
        r"record|(w|wins?|won)\W+(l|loss|losses|lost)(\W+(t|ties?|tied))?( record)?", text.strip().lower()
    ):
        return RECORD
    return next((field for field in meanings(text) if field in Card.model_fields), None)


@lru_cache(maxsize=4096)
def count_in(text: str) -> str | None:
    """Also among a date or the word Total, as in “Jan 13 Wins”."""
    for pattern in (_IN_NUMBERS, _IN_WORDS, _TWO_NUMBERS, YEAR, _TOTAL):
        text = pattern.sub(" ", text[:120])
    return count_named(text.strip(" -–:()"))


def count_mentioned(title: str) -> str | None:
    """In a title, “Bunco” is the game and not the count."""
    words = re.findall("[a-z]{3,}", title.lower())
    found = {count_named(word) for word in words if word not in ("bunco", "bunko", "score", "scores")} - {
        None
    }
    if {"wins", "losses"} <= found:
        return RECORD
    if "mini_buncos" in found:
        found.discard("buncos")
    return found.pop() if len(found) == 1 else None


def is_total(text: str) -> bool:
    return bool(_TOTAL.search(text.strip()))


def is_derived(text: str) -> bool:
    """An average or a rank. Max and Best are also names, so ask this only of a heading."""
    return bool(_DERIVED.search(text))


def is_sum_row(name: str) -> bool:
    return is_total(name) or bool(re.search(r"\b(averages?|avg)\b", name, re.I))


def is_value(text: str) -> bool:
    return bool(_VALUE.fullmatch(text.strip()))


def is_away(text: str) -> bool:
    return text.strip().lower() in _AWAY


def heads_names(text: str) -> bool:
    return not {"player", "first_name", "a1"}.isdisjoint(meanings(text)) or heads_pair(text) == "a"


def heads_pair(text: str) -> str | None:
    match = re.fullmatch(
        r"(?:team|pair|side|partners) ?#?([12ab])|(us|winners|winning team)|(them|losers|losing team)",
        text.strip().lower(),
    )
    if not match:
        return None
    return "a" if match[2] or match[1] in ("1", "a") else "b"


def heads_dates(text: str) -> bool:
    named = text.strip().lower() in ("month", "timestamp", "week")
    return named or not {"date", "night", "evening"}.isdisjoint(meanings(text))
