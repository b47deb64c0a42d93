"""Dates in any usual spelling. One that can be read two ways is given both."""

import calendar
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from functools import lru_cache

from chalicelib.club.club import DateOrder
from chalicelib.club.periods import FIRST_YEAR, LAST_YEAR

_TIME = re.compile(r"(?:T|,? (?:at )?)\d{1,2}(?::\d\d.*| ?[ap]\.?m\.?)$", re.IGNORECASE)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ", re.IGNORECASE)
_THREE_NUMBERS = re.compile(r"(\d{1,4}) ?[-/. 年] ?(\d{1,2}) ?[-/. 月] ?(\d{1,4})[.日]?", re.ASCII)
_SERIAL_EPOCH = date(1899, 12, 30)


@lru_cache(maxsize=4096)
def readings(text: str) -> dict[DateOrder | None, date]:
    """The day by order of day and month; under None when the spelling leaves no doubt."""
    text = _WEEKDAY.sub("", _TIME.sub("", text))
    found: dict[DateOrder | None, date | None]
    if numbers := _THREE_NUMBERS.fullmatch(text) or re.fullmatch(r"([0-9]{4})([0-9]{2})([0-9]{2})", text):
        first, second, third = map(int, numbers.groups())
        if len(numbers[1]) == 4:
            found = {None: _day(first, second, third)}
        else:
            year = third if len(numbers[3]) != 2 else third + (2000 if third < 70 else 1900)
            found = {"dmy": _day(year, second, first), "mdy": _day(year, first, second)}
    elif re.fullmatch(r"[2-6][0-9]{4}(?:[.,][0-9]+)?", text):  # a spreadsheet's own count of days
        found = {None: _SERIAL_EPOCH + timedelta(int(text[:5]))}
    else:
        found = {None: _in_words(text)}
    return {order: day for order, day in found.items() if day and FIRST_YEAR <= day.year <= LAST_YEAR}


def local_day(text: str, zone: tzinfo) -> date | None:
    """The club's day for an instant with an offset. Midnight is only a date that was given a time."""
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text)
        if moment.tzinfo and moment.time() != time() and FIRST_YEAR < moment.year < LAST_YEAR:
            return moment.astimezone(zone).date()
    return None


def _day(year: int, month: int, day: int) -> date | None:
    with suppress(ValueError):
        return date(year, month, day)
    return None


def _in_words(text: str) -> date | None:
    if len(text) > 60 or not re.search("[a-zA-Z]{3}", text):
        return None
    from dateutil import parser

    with suppress(ValueError, ArithmeticError):
        # dateutil fills in what is missing, so two different fillings show whether anything was.
        fillings = (datetime(2000, 1, 1), datetime(2004, 3, 3))  # noqa: DTZ001
        one, other = (parser.parse(text, default=filling, ignoretz=True).date() for filling in fillings)
        return one if one == other else None
    return None


_MONTHS = {
    name.lower(): n for names in (calendar.month_name, calendar.month_abbr) for n, name in enumerate(names)
}
_MONTHS["sept"] = 9
_MONTH = re.compile(r"([a-z]+)\.?(?:[ ,/-]+((?:19|20)[0-9]{2}))?")
_MONTH_IN_FIGURES = re.compile(
    r"((?:19|20)[0-9]{2})[-/](0?[1-9]|1[0-2])|(0?[1-9]|1[0-2])[-/]((?:19|20)[0-9]{2})"
)


def month_and_year(text: str) -> tuple[int, int]:
    """0 for what it does not say."""
    if words := _MONTH.fullmatch(text.lower()):
        return _MONTHS.get(words[1], 0), int(words[2] or 0)
    if figures := _MONTH_IN_FIGURES.fullmatch(text):
        return int(figures[2] or figures[3]), int(figures[1] or figures[4])
    return 0, 0


FIRST: dict[DateOrder, str] = {"dmy": "day", "mdy": "month"}
OTHER: dict[DateOrder, DateOrder] = {"dmy": "mdy", "mdy": "dmy"}


@dataclass(frozen=True)
class Evidence:
    order: DateOrder | None
    odd: str | None = None  # the one date that speaks against it
    shown_by: str | None = None


def weigh(texts: list[str], club_order: DateOrder | None) -> Evidence:
    """A date such as 3/14/2026 shows the order of the others, unless it stands alone against better signs."""
    witnesses: dict[DateOrder, dict[object, str]] = {}
    for text in texts:
        for order, day in readings(text).items():
            if order and len(readings(text)) == 1:
                witnesses.setdefault(order, {}).setdefault(day, text)
    if len(witnesses) != 1:
        return Evidence(None if witnesses else club_order)
    ((shown, days),) = witnesses.items()
    first, other = next(iter(days.values())), OTHER[shown]
    if shown == club_order or all(len(set(readings(text).values())) < 2 for text in texts):
        return Evidence(shown)
    runs_better = _runs_in_order(texts, other) and not _runs_in_order(texts, shown)
    if len(days) == 1 and (club_order or runs_better):
        return Evidence(other, odd=first)
    return Evidence(shown, shown_by=first if club_order or len(days) == 1 else None)


def _runs_in_order(texts: list[str], order: DateOrder) -> bool:
    days = [ways.get(order) or next(iter(ways.values())) for ways in map(readings, texts) if ways]
    return days in (sorted(days), sorted(days, reverse=True))
