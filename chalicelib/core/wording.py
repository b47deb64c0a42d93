"""Numbers, dates and sums as people say them."""

from collections.abc import Iterable
from datetime import date


def counted(number: float, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def joined(names: Iterable[str]) -> str:
    """As in “Ann, Bea and Cleo”. There must be at least one."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def full_stop(sentence: str) -> str:
    """A name may end in an initial, which has one already."""
    return sentence.removesuffix(".") + "."


def rank_mark(rank: int, tied: bool) -> str:
    return f"{rank:d}=" if tied else f"{rank:d}"


def spoken(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"


def with_weekday(day: date, today: date) -> str:
    """The year goes without saying for the months just ahead."""
    if 0 <= (day - today).days < 300:
        return f"{day:%A}, {day:%B} {day.day}"
    return f"{day:%A}, {spoken(day)}"


def money(cents: int, currency: str) -> str:
    whole, rest = divmod(abs(cents), 100)
    return "−" * (cents < 0) + f"{currency}{whole:,}" + (f".{rest:02}" if rest else "")


def amount(cents: int | None) -> str:
    """As it is typed into a field: no sign, and no separator between thousands."""
    if cents is None:
        return ""
    whole, part = divmod(cents, 100)
    return f"{whole}.{part:02}" if part else str(whole)
