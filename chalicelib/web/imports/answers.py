"""The preview's fields as an import's options. A field is named `what` or `what:subject`."""

import re
from collections import defaultdict
from urllib.parse import quote, unquote

from chalicelib.core.errors import Impossible
from chalicelib.core.versions import etag_of
from chalicelib.gateway.forms import Form
from chalicelib.service.imports.imports import ImportOptions

Given = dict[str, str]  # by field
NEW_PLAYER, EMPTY_SEAT = "\tnew", "\tempty"  # no name holds a tab
MAX_RANGE = 1_000
_WHOLE_FILE = ("date", "date_order", "year", "new_players", "ties", "encoding")
# For each kind of field with a subject: the option that it adds to, and how that is written.
_LISTS = {
    "fix": ("fix", "{subject}:{value}"),
    "blank": ("fix", "{subject}:"),
    "name": ("same", "{subject}::{value}"),
    "column": ("column", "@{subject}:{value}"),
    "holds": ("column", "@{value}"),
    "without": ("without", "{subject}"),
    "evening": ("evening", "{value}"),
    "corrected": ("corrected", "{subject}:{value}"),
    "skip": ("skip", "{subject}"),
    "keep": ("keep", "{subject}"),
    "tab_date": ("tab_date", "{subject}!{value}"),
    "tab_year": ("tab_year", "{subject}!{value}"),
    "period": ("period", "{subject}!{value}"),
    "first_row": ("first_row", "{subject}!{value}"),
    "cell": ("cell", "{value}:{subject}"),
    "tab_date_order": ("tab_date_order", "{subject}!{value}"),
}
_NOT_A_MATCH = {NEW_PLAYER: "new_player", EMPTY_SEAT: "empty_seat"}


def field_name(what: str, subject: object) -> str:
    # A browser escapes quotes in a field's name, so what goes into one is percent-encoded.
    return f"{what}:{quote(str(subject))}"


def parts_of(name: str) -> tuple[str, str]:
    what, _, subject = name.partition(":")
    return what, unquote(subject)


def on_tab(tab: str | None, place: object) -> str:
    return f"{tab}!{place}" if tab else str(place)


def given_in(form: Form) -> Given:
    known = {*_WHOLE_FILE, *_LISTS, "leave_out", "night_row", "night_date"}
    return {name: form.all(name)[-1] for name in form.fields if parts_of(name)[0] in known and form[name]}


def fingerprint(given: Given) -> str:
    return etag_of(sorted(given.items())).strip('"')


def options_of(given: Given, replace: bool) -> ImportOptions:
    lists: dict[str, list[str]] = defaultdict(list)
    # Last, so that “read it as empty” beats the suggestion in the box beside it.
    for name, value in sorted(given.items(), key=lambda item: item[0].startswith("blank:")):
        what, subject = parts_of(name)
        if what == "name" and value in _NOT_A_MATCH:
            lists[_NOT_A_MATCH[value]].append(subject)
        elif what == "leave_out":
            lists["skip"] += [on_tab(subject, place) for place in _places(value)]
        elif what == "night_date":
            tab = subject.rpartition("!")[0]
            row = given.get(field_name("night_row", subject)) or given.get(field_name("first_row", tab), "1")
            lists["night"].append(f"{tab}!{row.strip()}:{value}")
        elif what in _LISTS:
            option, spelling = _LISTS[what]
            lists[option].append(spelling.format(subject=subject, value=value))
    whole = {name: given[name].strip() for name in _WHOLE_FILE if name in given}
    year = {"year": int(whole["year"])} if re.fullmatch("[0-9]{4}", whole.get("year", "")) else {}
    return ImportOptions.model_validate({**whole, **year, **lists, "replace": replace})


def _places(typed: str) -> list[str]:
    places: list[str] = []
    for part in re.findall(r"[^\s,;]+", re.sub(r"\s?[-\u2013]\s?", "-", typed[:400].upper())):
        span = re.fullmatch("([0-9]{1,6})-([0-9]{1,6})", part)
        if span and 0 <= int(span[2]) - int(span[1]) < MAX_RANGE:
            places += map(str, range(int(span[1]), int(span[2]) + 1))
        elif re.fullmatch("[0-9]{1,6}|[A-Z]{1,2}", part):
            places.append(part)
        else:
            raise Impossible(f"“{part[:20]}” is not a row or a column. Write them like this: 12, 20-24, D.")
    return places
