"""The dates of a rule such as the second Tuesday, and the months that have no such day."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import islice, takewhile

from chalicelib.club.periods import month_of
from chalicelib.core.errors import Impossible

MAX_NIGHTS, MAX_YEARS = 160, 10
# dateutil searches until the year 9999 for a day that never comes. The calendar repeats every
# 400 years, so asking about the last such cycle gives the same days after a short search.
_SHIFT = 7600
_WEEKDAY = "(MO|TU|WE|TH|FR|SA|SU)"
_VALUES = {
    "FREQ": "DAILY|WEEKLY|MONTHLY|YEARLY",
    "INTERVAL": "[1-9][0-9]?",
    "COUNT": "[1-9][0-9]{0,5}",
    "UNTIL": "[0-9]{8}(T[0-9]{6}Z?)?",
    "WKST": _WEEKDAY,
    "BYMONTH": "[1-9]|1[0-2]",
    "BYDAY": f"([+-]?[1-5])?{_WEEKDAY}",
    "BYMONTHDAY": "-?([1-9]|[12][0-9]|3[01])",
    "BYSETPOS": "-?[1-5]",
}


@dataclass(frozen=True)
class Dates:
    days: list[date]
    skipped: list[date]  # the first of each month that has no such day


def dates_of(rule: str, start: date, end: date) -> Dates:
    parts = _parts(rule)
    if end < start:
        raise Impossible("The end cannot be before the start.", "end")
    if end.year - start.year > MAX_YEARS:
        raise Impossible(f"A schedule can cover at most {MAX_YEARS} years.", "end")
    count = int(parts.pop("COUNT", MAX_NIGHTS + 1))
    if "UNTIL" in parts:
        end = min(end, _until(parts.pop("UNTIL")))
    first, monthly = start, parts["FREQ"] == "MONTHLY"
    if monthly:  # whole months, to tell a day that does not exist from one that is out of range
        first = start.replace(day=1)
        if parts.keys().isdisjoint({"BYDAY", "BYMONTHDAY"}):
            parts["BYMONTHDAY"] = str(start.day)
    found = _days(parts, first, month_of(end).end)
    days = [day for day in found if start <= day <= end][:count]
    if len(days) > MAX_NIGHTS:
        raise Impossible(f"That is more than {MAX_NIGHTS} nights. Choose an earlier end.", "end")
    if not days:
        raise Impossible("There is no such day between the start and the end.", "rule")
    if not monthly:
        return Dates(days, [])
    if len(days) == count:
        end = days[-1]
    firsts: dict[str, str] = {name: parts[name] for name in ("FREQ", "INTERVAL", "BYMONTH") if name in parts}
    used = {day.replace(day=1) for day in found}
    return Dates(days, [month for month in _days(firsts, first, end) if month not in used])


def _parts(rule: str) -> dict[str, str]:
    parts: dict[str, str] = {}
    for part in rule.strip().upper().removeprefix("RRULE:").rstrip(";").split(";"):
        name, _, value = part.partition("=")
        if name not in _VALUES or name in parts:
            raise Impossible(f"A rule is made of {', '.join(_VALUES)}, each at most once.", "rule")
        values = value.split(",") if name.startswith("BY") else [value]
        if not all(re.fullmatch(_VALUES[name], each) for each in values):
            raise Impossible(f"The rule's {name} cannot be “{value[:20]}”.", "rule")
        parts[name] = value
    if "FREQ" not in parts:
        raise Impossible("A rule needs a FREQ, as in FREQ=MONTHLY;BYDAY=2TU.", "rule")
    counts_days = "BYMONTHDAY" in parts or "BYSETPOS" in parts or re.search("[0-9]", parts.get("BYDAY", ""))
    if counts_days and parts["FREQ"] in ("DAILY", "WEEKLY"):
        raise Impossible("A numbered day, such as the second Tuesday, needs FREQ=MONTHLY.", "rule")
    return parts


def _until(text: str) -> date:
    try:
        return date.fromisoformat(text[:8])
    except ValueError:
        raise Impossible("The rule's UNTIL is not a date.", "rule") from None


def _days(parts: dict[str, str], first: date, last: date) -> list[date]:
    from dateutil.rrule import rrulestr

    text = ";".join(f"{name}={value}" for name, value in parts.items())
    moments = rrulestr(text, dtstart=datetime.combine(first.replace(year=first.year + _SHIFT), time()))
    days = (moment.date().replace(year=moment.year - _SHIFT) for moment in moments)
    return list(islice(takewhile(lambda day: day <= last, days), MAX_NIGHTS + 32))
