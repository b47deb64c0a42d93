"""Give every row its evening's day, or ask."""

import re
from datetime import date, timedelta, tzinfo

from chalicelib.club.club import DateOrder
from chalicelib.core.model import is_id
from chalicelib.core.names import slug
from chalicelib.core.wording import spoken
from chalicelib.game.results import SEATS
from chalicelib.sheets.columns import Header
from chalicelib.sheets.dates import FIRST, OTHER, local_day, month_and_year, readings, weigh
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.rows import Row, When
from chalicelib.sheets.shapes.labels import DateLabel, date_in
from chalicelib.sheets.shapes.years import written

_SMALL_HOURS = re.compile(
    r"[ T](?:0?[0-3](?::[0-9]{2}){1,2}(?![0-9:]| ?p)|12(?::[0-9]{2}){1,2} ?a)", re.IGNORECASE
)
_MORNING = re.compile(r"[ T](?:0?[4-9]|1[01])(?::[0-9]{2}){1,2}(?![0-9:]| ?p)", re.IGNORECASE)
_MIDNIGHT = re.compile(r"[ T]0?0:00(?::00)?$")
LEAP_YEAR = 2024
_ORDER_FIX = "Say whether the month or the day comes first."


class Dating:
    """A question that concerns a whole tab is asked once, at its first row."""

    def __init__(self, rows: list[Row], answers: Answers, club_order: DateOrder | None, zone: tzinfo) -> None:
        self.notes: dict[str, None] = {}
        self.questions: dict[object, Problem] = {}
        self._zone = zone
        self._answers = {header: answers.for_tab(header.grid.name) for header in {row.header for row in rows}}
        texts = dict.fromkeys(row.text("date") for row in rows if not self._answers[row.header].date_order)
        self._evidence = weigh(
            [text if readings(text) else f"{text}/{LEAP_YEAR}" for text in texts], club_order
        )
        self._months: dict[Header, dict[int, int]] = {}
        for row in rows:
            self._date(row)
        self._gather_late_responses(rows)

    def _date(self, row: Row) -> None:
        day = self._day(row) if row.has("date") else self._given_day(row)
        label = row.text("evening_id") or row.text("evening")
        if day is None and not label:
            label = row.header.grid.name or ""  # two undated tabs are not yet one evening
        row.when = When(day or date.min, _label(label, day) if label else "", row.has("evening_id"))

    def _given_day(self, row: Row) -> date | None:
        day = self._answers[row.header].date
        if day is None and (row.header, "date") not in self.questions:
            fix = "Give the date of the night."
            self.questions[row.header, "date"] = row.problem(None, "This row has no date.", fix, kind="date")
        return day

    def _day(self, row: Row) -> date | None:
        text = row.text("date")
        if day := local_day(text, self._zone):
            return day
        if not readings(text):
            return self._month(row)
        day = self._in_order(row)
        if row.header.is_form and _SMALL_HOURS.search(text) and not _MIDNIGHT.search(text):
            day -= timedelta(1)
            self.notes[f"Responses sent just after midnight count for the night of {spoken(day)}."] = None
        return day

    def _in_order(self, row: Row) -> date:
        text, evidence = row.text("date"), self._evidence
        ways = readings(text)
        order = self._answers[row.header].date_order or evidence.order
        if order and text == evidence.odd and "order" not in self.questions:
            message = (
                f"“{text}” has the {FIRST[OTHER[order]]} first, and is read as {spoken(ways[OTHER[order]])}. "
                f"Do the other dates have the {FIRST[order]} first?"
            )
            self.questions["order"] = row.problem(
                "date", message, _ORDER_FIX, order, OTHER[order], kind="date_order"
            )
        if order and text == evidence.shown_by:
            self.notes[f"Dates are read with the {FIRST[order]} first, as in “{text}”."] = None
        if len(ways) == 1 or len(set(ways.values())) == 1:
            return next(iter(ways.values()))
        if order is None and "order" not in self.questions:
            message = f"“{text}” could be {spoken(ways['mdy'])} or {spoken(ways['dmy'])}."
            self.questions["order"] = row.problem(
                "date", message, _ORDER_FIX, "mdy", "dmy", kind="date_order"
            )
        return ways[order or "mdy"]

    def _month(self, row: Row) -> date | None:
        text = row.text("date")
        month, stated = month_and_year(text)
        label = date_in(text)
        if not month and label and not label.year and not label.whole:
            return self._without_year(row, label)
        if not month:
            row.fault("date", f"“{text}” is not a whole date.", "Write it as 2026-03-14 or March 14, 2026.")
            return None
        year = stated or self._year(row, month)
        if not year:
            return None
        day, row.is_month = date(year, month, 1), True
        self.notes[f"“{text}” has no day, so its night is dated {spoken(day)}."] = None
        return day

    def _without_year(self, row: Row, label: DateLabel) -> date | None:
        """Such as 8-Dec or 12/8."""
        typed = row.text("date")
        in_any_year = readings(written(label, LEAP_YEAR))
        year = self._year(row, min(in_any_year.values()).month) if in_any_year else LEAP_YEAR
        if year and not readings(written(label, year)):
            row.fault("date", f"“{typed}” is not a whole date.", "Write it as 2026-03-14 or March 14, 2026.")
        elif year:
            row.cells["date"] = written(label, year)
            return self._in_order(row)
        return None

    def _year(self, row: Row, month: int) -> int | None:
        if re.fullmatch("(?:19|20)[0-9]{2}", row.text("year")):
            return int(row.text("year"))
        first = self._answers[row.header].year
        if not first:
            question = row.problem(
                None, f"Which year is “{row.text('date')}” in?", "Give the year.", kind="year"
            )
            self.questions.setdefault((row.header, "year"), question)
            return None
        years = self._months.setdefault(row.header, {month: first})
        last = next(reversed(years))
        # A season runs on from autumn into the next year.
        return years.setdefault(month, years[last] + (last - month >= 6))

    def _gather_late_responses(self, rows: list[Row]) -> None:
        by_day: dict[date, list[Row]] = {}
        for row in rows:
            if row.header.is_form and row.when.day != date.min:
                by_day.setdefault(row.when.day, []).append(row)
        for day in sorted(by_day):
            evening = day - timedelta(1)
            if evening not in by_day:
                continue
            if not _are_stragglers(by_day[day]):
                self.notes[f"The responses of {spoken(day)} make another night, a day after the last."] = None
                continue
            for row in by_day.pop(day):
                row.when = row.when._replace(day=evening)
                late = f"{row.text('player')} responded a day late ({row.where})"
                self.notes[f"{late}, which counts for the night of {spoken(evening)}."] = None


def _are_stragglers(rows: list[Row]) -> bool:
    """Too few to fill a table, or all before noon. Whoever has then responded twice is asked about."""
    return len(rows) < len(SEATS) or all(_MORNING.search(row.text("date")) for row in rows)


def _label(text: str, day: date | None) -> str:
    if is_id(text):
        return text
    # A spreadsheet turns an id such as 2026-03-14 into a date of its own spelling.
    return str(day) if day in readings(text).values() else slug(text)
