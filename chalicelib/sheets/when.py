"""Give every row its evening's day, or ask."""

from datetime import date, tzinfo

from chalicelib.club.club import DateOrder
from chalicelib.core.model import is_id
from chalicelib.core.names import slug
from chalicelib.core.wording import spoken
from chalicelib.sheets.dates import local_day, readings
from chalicelib.sheets.problems import Answers, Problem
from chalicelib.sheets.rows import Row, When


def date_rows(rows: list[Row], answers: Answers, club_order: DateOrder | None, zone: tzinfo) -> list[Problem]:
    """A question that concerns the whole sheet is asked once, at its first row."""
    # A date such as 3/14/2026 shows the order of the others, unless the sheet mixes both orders.
    shown = {order for row in rows if len(ways := readings(row.text("date"))) == 1 for order in ways if order}
    order = answers.date_order or (club_order if not shown else shown.pop() if len(shown) == 1 else None)
    questions: dict[str, Problem] = {}
    for row in rows:
        day = (
            (local_day(row.text("date"), zone) or _day(row, order, questions))
            if row.has("date")
            else answers.date
        )
        if day is None and not row.has("date") and "date" not in questions:
            fix = "Give the date of the evening."
            questions["date"] = row.problem(None, "This row has no date.", fix, kind="date")
        label = _label(row.text("evening_id") or row.text("evening"), day)
        row.when = When(day or date.min, label, row.has("evening_id"))
    return list(questions.values())


def _day(row: Row, order: DateOrder | None, questions: dict[str, Problem]) -> date | None:
    text = row.text("date")
    ways = readings(text)
    if not ways:
        row.fault("date", f"“{text}” is not a whole date.", "Write it as 2026-03-14 or March 14, 2026.")
        return None
    if len(set(ways.values())) == 1:
        return next(iter(ways.values()))
    if order is None and "order" not in questions:
        message = f"“{text}” could be {spoken(ways['mdy'])} or {spoken(ways['dmy'])}."
        fix = "Say whether the month or the day comes first."
        questions["order"] = row.problem("date", message, fix, "mdy", "dmy", kind="date_order")
    return ways[order or "mdy"]


def _label(text: str, day: date | None) -> str:
    if is_id(text):
        return text
    # A spreadsheet turns an id such as 2026-03-14 into a date of its own spelling.
    return str(day) if day in readings(text).values() else slug(text)
