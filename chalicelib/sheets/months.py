"""A month with no day."""

import calendar
import re

_MONTH_NAMES = {
    name.lower(): n for names in (calendar.month_name, calendar.month_abbr) for n, name in enumerate(names)
}
_MONTH_NAMES["sept"] = 9
_MONTH = re.compile(r"([a-z]+)\.?(?:[ ,/-]+((?:19|20)[0-9]{2}))?")
_MONTH_IN_FIGURES = re.compile(
    r"((?:19|20)[0-9]{2})[-/](0?[1-9]|1[0-2])|(0?[1-9]|1[0-2])[-/]((?:19|20)[0-9]{2})"
)


def month_and_year(text: str) -> tuple[int, int]:
    """0 for what it does not say."""
    if words := _MONTH.fullmatch(text.lower()):
        return _MONTH_NAMES.get(words[1], 0), int(words[2] or 0)
    if figures := _MONTH_IN_FIGURES.fullmatch(text):
        return int(figures[2] or figures[3]), int(figures[1] or figures[4])
    return 0, 0
