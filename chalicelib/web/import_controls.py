"""For each kind of problem in a sheet, the controls that answer it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from chalicelib.club.evening import Evening
from chalicelib.core.wording import spoken
from chalicelib.sheets.headers import ALL_FIELDS
from chalicelib.sheets.problems import Column, Kind, Problem
from chalicelib.web.import_answers import EMPTY_SEAT, NEW_PLAYER, field_name, on_tab

Choices = Sequence[tuple[str, str]]  # a value and its words
MEANINGS = [("ignore", "Ignore it"), *((name, name.replace("_", " ").capitalize()) for name in ALL_FIELDS)]
CHOOSE = ("", "Please choose…")
_CORRECTIONS = {
    "replace": "The sheet is a correction: it replaces what is stored",
    "keep": "Keep what is stored as well",
    "add": "Add the totals: they leave those evenings out",
    "skip": "Leave out the totals: they include those evenings",
}


@dataclass(frozen=True)
class Control:
    type: Literal["text", "date", "number", "radio", "checkbox", "select", "person"]
    name: str
    label: str = ""
    choices: Choices = ()
    hint: str = ""
    value: str = ""  # what a box is filled with at first, or what a tick sends


@dataclass(frozen=True)
class Known:
    evenings: Mapping[str, Evening]
    columns: Mapping[str | None, list[Column]]  # by tab


def tick(name: str, label: str, value: str = "on") -> Control:
    return Control("checkbox", name, label, value=value)


def skip_tab(tab: str) -> Control:
    return tick(field_name("skip", on_tab(tab, "")), f"Leave out the tab “{tab}”")


def column_words(column: Column) -> str:
    return f"{column.letter.rpartition('!')[2]}: {column.header or 'no heading'}"


def _for_its_tab(what: str, problem: Problem) -> str:
    return field_name(f"tab_{what}", problem.sheet) if problem.sheet else what


def _or_its_tab(problem: Problem) -> list[Control]:
    return [skip_tab(problem.sheet)] if problem.sheet else []


def _row(problem: Problem, _: Known) -> list[Control]:
    return [tick(field_name("skip", on_tab(problem.sheet, problem.line)), f"Leave out row {problem.line}")]


def _cell(problem: Problem, known: Known) -> list[Control]:
    label = f"Read cell {(problem.cell or '').rpartition('!')[2]} as"
    hint = f"The sheet has “{problem.value}”." if problem.value else "It is empty in the sheet."
    suggested = next(iter(problem.suggestions), "")
    controls = [Control("text", field_name("fix", problem.cell), label, hint=hint, value=suggested)]
    if problem.value:
        controls.append(tick(field_name("blank", problem.cell), "Read it as empty"))
    return controls + _row(problem, known)


def _person(problem: Problem, *more: tuple[str, str]) -> list[Control]:
    likely = [(other, f"It is {other}") for other in problem.suggestions]
    choices = [CHOOSE, *more, *likely]
    if problem.value not in problem.suggestions:  # a name on the roster cannot be a new player's
        choices.append((NEW_PLAYER, f"{problem.value} is a new player"))
    return [Control("person", field_name("name", problem.value), f"Who is “{problem.value}”?", choices)]


def _name(problem: Problem, _: Known) -> list[Control]:
    return _person(problem)


def _empty_seat(problem: Problem, _: Known) -> list[Control]:
    return _person(problem.but(suggestions=[]), (EMPTY_SEAT, "Nobody: it is an empty seat"))


def _column(problem: Problem, _: Known) -> list[Control]:
    likely_first = sorted(MEANINGS, key=lambda choice: choice[0] not in problem.suggestions)
    return [Control("select", field_name("column", problem.cell), "It holds", [CHOOSE, *likely_first])]


def _missing_column(problem: Problem, known: Known) -> list[Control]:
    columns = [(f"{c.letter}:{problem.value}", column_words(c)) for c in known.columns.get(problem.sheet, [])]
    name = field_name("holds", on_tab(problem.sheet, problem.value))
    controls = [Control("select", name, "It is in column", [CHOOSE, *columns])]
    if problem.value in ("wins", "losses", "buncos"):
        controls.append(tick(field_name("without", problem.value), f"We do not count {problem.value}"))
    return controls + _or_its_tab(problem)


def _date(problem: Problem, _: Known) -> list[Control]:
    return [Control("date", _for_its_tab("date", problem), "Date of the evening"), *_or_its_tab(problem)]


def _year(problem: Problem, _: Known) -> list[Control]:
    return [Control("number", _for_its_tab("year", problem), "Which year?"), *_or_its_tab(problem)]


def _date_order(problem: Problem, _: Known) -> list[Control]:
    choices = [("mdy", "The month comes first"), ("dmy", "The day comes first")]
    return [Control("radio", _for_its_tab("date_order", problem), choices=choices)]


def _evening(problem: Problem, known: Known) -> list[Control]:
    choices = []
    for number, evening_id in enumerate(problem.suggestions, 1):
        words = "A new evening"
        if evening := known.evenings.get(evening_id):
            words = f"{evening.title or f'Evening {number}'} of {spoken(evening.date)}"
        choices.append((evening_id, words))
    return [Control("radio", field_name("evening", ",".join(problem.suggestions[-1:])), choices=choices)]


def _corrected(problem: Problem, _: Known) -> list[Control]:
    choices = [(choice, _CORRECTIONS.get(choice, choice.capitalize())) for choice in problem.suggestions]
    return [Control("radio", field_name("corrected", problem.value), choices=choices)]


def _tie(problem: Problem, known: Known) -> list[Control]:
    return [tick("ties", "Keep this sheet's ties as ties", "stand"), *_row(problem, known)]


CONTROLS: dict[Kind, Callable[[Problem, Known], list[Control]]] = {
    "cell": _cell,
    "name": _name,
    "column": _column,
    "missing_column": _missing_column,
    "date": _date,
    "date_order": _date_order,
    "evening": _evening,
    "row": _row,
    "tie": _tie,
    "different": _row,
    "corrected": _corrected,
    "year": _year,
    "empty_seat": _empty_seat,
    "duplicate": _row,
}
