"""Months, years and named seasons, and the dates of a rule such as the second Tuesday."""

import calendar
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import lru_cache
from itertools import islice, takewhile
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, model_validator

from chalicelib.core.errors import Impossible, NotFound
from chalicelib.core.model import Editable, Model
from chalicelib.core.names import Name

PeriodKind = Literal["month", "year", "season", "evening"]
CURRENT = "current"
MAX_EVENINGS = 400
FIRST_YEAR, LAST_YEAR = 1900, 2199
_CALENDAR_ID = re.compile(r"([0-9]{4})(?:-([0-9]{2}))?")


def checked_day(value: object) -> date:
    if isinstance(value, str) and re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", value):
        try:
            value = date.fromisoformat(value)
        except ValueError:
            raise ValueError(f"The calendar has no day {value}") from None
    if type(value) is not date:
        raise ValueError("Give the date as year-month-day, such as 2026-03-14")
    if not FIRST_YEAR <= value.year <= LAST_YEAR:
        raise ValueError(f"The year must be from {FIRST_YEAR} to {LAST_YEAR}")
    return value


Day = Annotated[date, BeforeValidator(checked_day)]


class StoredSeason(Model):
    name: str
    start: date
    end: date


class Season(Editable):
    read_only = frozenset({"id"})

    name: Name
    start: Day
    end: Day

    @model_validator(mode="after")
    def _runs_forwards(self) -> Self:
        if self.end < self.start:
            raise ValueError("A season's end cannot be before its start")
        return self


@dataclass(frozen=True)
class Period:
    id: str
    kind: PeriodKind
    title: str
    start: date
    end: date

    def holds(self, day: date) -> bool:
        return self.start <= day <= self.end

    def holds_year(self, year: int) -> bool:
        return self.holds(date(year, 1, 1)) and self.holds(date(year, 12, 31))


@lru_cache(maxsize=1024)  # a page goes through all of a club's months, twice
def month_of(day: date) -> Period:
    last = calendar.monthrange(day.year, day.month)[1]
    return Period(f"{day:%Y-%m}", "month", f"{day:%B %Y}", day.replace(day=1), day.replace(day=last))


def year_of(day: date) -> Period:
    return Period(str(day.year), "year", str(day.year), date(day.year, 1, 1), date(day.year, 12, 31))


def named(season_id: str, season: StoredSeason) -> Period:
    return Period(season_id, "season", season.name, season.start, season.end)


ALL_TIME = Period("all-time", "season", "All time", date(FIRST_YEAR, 1, 1), date(LAST_YEAR, 12, 31))


def period_to_read(period_id: str, seasons: Mapping[str, StoredSeason], today: date) -> Period:
    """Also `current` and `all-time`, under which nothing can be stored. A season with such an id wins."""
    if period_id in seasons or period_id not in (CURRENT, ALL_TIME.id):
        return find_period(period_id, seasons)
    if period_id == ALL_TIME.id:
        return ALL_TIME
    running = [season for item in seasons.items() if (season := named(*item)).holds(today)]
    return max(running, key=lambda season: (season.start, season.id), default=year_of(today))


def check_season_id(season_id: str) -> None:
    if _CALENDAR_ID.fullmatch(season_id):
        raise Impossible(
            f"A season's id cannot look like a year or a month. Try season-{season_id}.", "season"
        )


def find_period(period_id: str, seasons: Mapping[str, StoredSeason]) -> Period:
    if period_id in seasons:
        return named(period_id, seasons[period_id])
    if match := _CALENDAR_ID.fullmatch(period_id):
        year, month = int(match[1]), int(match[2] or 1)
        if FIRST_YEAR <= year <= LAST_YEAR and 1 <= month <= 12:
            return (month_of if match[2] else year_of)(date(year, month, 1))
    raise NotFound(
        f"{period_id} is not a month (2026-03), a year (2026) or one of the club's seasons.", "period"
    )


def periods_holding(days: Iterable[date], seasons: Mapping[str, StoredSeason]) -> list[Period]:
    every_season = [named(*item) for item in seasons.items()]
    found: dict[Period, None] = {}
    for day in sorted(set(days)):
        found |= dict.fromkeys([month_of(day), year_of(day), *(s for s in every_season if s.holds(day))])
    return list(found)


def stretches(periods: Iterable[Period]) -> list[tuple[date, date]]:
    """First and last days, with periods that overlap as one."""
    found: list[tuple[date, date]] = []
    for start, end in sorted((period.start, period.end) for period in periods):
        if found and start <= found[-1][1]:
            found[-1] = found[-1][0], max(found[-1][1], end)
        else:
            found.append((start, end))
    return found


def seasons_around(month: Period, seasons: Mapping[str, StoredSeason], months: list[date]) -> list[Period]:
    """What a month's page may report on, best first: the named seasons that it touches, then its year.

    The list stops at a season that wholly holds one of the `months` with evenings, so no more need be read.
    """
    touching = [named(*item) for item in seasons.items()]
    touching = [season for season in touching if season.start <= month.end and month.start <= season.end]
    so_far = [month_of(first) for first in months if first <= month.start]
    found = []
    for season in sorted(touching, key=lambda season: (season.start, season.id), reverse=True):
        found.append(season)
        if any(season.holds(each.start) and season.holds(each.end) for each in so_far):
            return found
    return [*found, year_of(month.start)]


def check_room(periods: Iterable[Period], days: list[date], field: str) -> None:
    for period in periods:
        if sum(map(period.holds, days)) > MAX_EVENINGS:
            raise Impossible(
                f"A period can hold at most {MAX_EVENINGS} nights; {period.title} would not.", field
            )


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
