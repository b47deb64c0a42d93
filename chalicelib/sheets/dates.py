"""Dates in any usual spelling. One that can be read two ways is given both ways, never guessed."""

import re
from contextlib import suppress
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
