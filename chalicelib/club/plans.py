"""What is said of a night beforehand: its time, place, note and seats."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

from chalicelib.game.limits import MAX_TABLES

PLAN_FIELDS = ("time", "place", "note", "seats", "cancelled")
PRIVATE_FIELDS = ("place", "note")
CALENDAR_FIELDS = ("date", "time", "title", "host", "place", "note", "cancelled", "deleted_at")


def _checked_time(text: str) -> str:
    if not re.fullmatch("([01][0-9]|2[0-3]):[0-5][0-9]", text):
        raise ValueError("Give the time on the 24-hour clock, such as 19:00")
    return text


def _checked_text(text: str) -> str:
    lines = "\n".join(text.strip().splitlines())
    if any(unicodedata.category(c) in ("Cc", "Cs") and c not in "\n\t" for c in lines):
        raise ValueError("This cannot hold control characters")
    return lines


Time = Annotated[str, AfterValidator(_checked_time)]
Venue = Annotated[str, Field(max_length=300), AfterValidator(_checked_text)]
Note = Annotated[str, Field(max_length=1000), AfterValidator(_checked_text)]
SeatCount = Annotated[int, Field(strict=True, ge=1, le=4 * MAX_TABLES)]


def clock_time(time: str) -> str:
    """19:00 is 7 pm."""
    hour, minute = map(int, time.split(":"))
    half = "am" if hour < 12 else "pm"
    return f"{hour % 12 or 12}:{minute:02}".removesuffix(":00") + f" {half}"
