"""Whether the day or the month comes first. One odd date never turns the others round."""

from dataclasses import dataclass

from chalicelib.club.club import DateOrder
from chalicelib.sheets.dates import readings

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
