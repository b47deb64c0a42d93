"""What the preview asks, and the controls that answer each kind of problem. Each field is drawn once."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import ValidationError

from chalicelib.club.evening import Evening
from chalicelib.core.names import alphabetical
from chalicelib.core.wording import spoken
from chalicelib.game.results import SEATS
from chalicelib.service.context import Context
from chalicelib.service.imports.records import ImportReport
from chalicelib.sheets.accounts import TabOutline
from chalicelib.sheets.grid import letter
from chalicelib.sheets.headers import BY_OUTCOME, Layout
from chalicelib.sheets.problems import Column, Kind, Problem
from chalicelib.web.imports.answers import EMPTY_SEAT, NEW_PLAYER, Given, field_name, on_tab, parts_of

Choices = Sequence[tuple[str, str]]  # a value and its words
_WORDS = {
    "player": "Names",
    "game": "Game or set",
    "year": "Year or season",
    "evenings": "Nights that she came",
    "winner_1": "One of the pair that won",
    "winner_2": "The other who won",
    "loser_1": "One of the pair that lost",
    "loser_2": "The other who lost",
}
# What most sheets hold. A question offers its own suggestions before these.
_USUAL: dict[Layout, tuple[str, ...]] = {
    "cards": (
        "player",
        "date",
        "wins",
        "losses",
        "buncos",
        "mini_buncos",
        "points",
        "game",
        "year",
        "last_name",
        *BY_OUTCOME,
    ),
    "results": ("date", "game", "round", "table", *SEATS, "a_points", "b_points", "winner", *BY_OUTCOME),
    "player_rounds": (
        "player",
        "date",
        "game",
        "round",
        "partner",
        "opponent_1",
        "opponent_2",
        "points",
        "opponent_points",
        "outcome",
        "buncos",
    ),
}


def meanings_for(layout: Layout, *likely: str) -> Choices:
    fields = dict.fromkeys([*likely, *_USUAL[layout], "ignore"])
    return [(each, _WORDS.get(each) or each.replace("_", " ").capitalize()) for each in fields]


CHOOSE = ("", "Please choose…")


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
    layouts: Mapping[str | None, Layout] = field(default_factory=dict)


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


def _column(problem: Problem, known: Known) -> list[Control]:
    choices = meanings_for(known.layouts.get(problem.sheet, "cards"), *problem.suggestions)
    return [Control("select", field_name("column", problem.cell), "It holds", [CHOOSE, *choices])]


def _year(problem: Problem, _: Known) -> list[Control]:
    controls = [Control("number", _for_its_tab("year", problem), "Which year?")]
    if problem.labels:
        name = field_name("period", problem.value or problem.sheet or "")
        controls.append(Control("select", name, "Or which season?", [CHOOSE, *_labelled(problem)]))
    return controls + _or_its_tab(problem)


def _labelled(problem: Problem) -> Choices:
    return list(zip(problem.suggestions, problem.labels, strict=False))


def _corrected(problem: Problem, _: Known) -> list[Control]:
    controls = [Control("radio", field_name("corrected", problem.value), choices=_labelled(problem))]
    if problem.cell:
        controls.append(Control("text", field_name("fix", problem.cell), "Or it should be"))
    return controls


def _encoding(problem: Problem, _: Known) -> list[Control]:
    return [Control("radio", "encoding", choices=_labelled(problem))]


def _missing_column(problem: Problem, known: Known) -> list[Control]:
    columns = [(f"{c.letter}:{problem.value}", column_words(c)) for c in known.columns.get(problem.sheet, [])]
    name = field_name("holds", on_tab(problem.sheet, problem.value))
    controls = [Control("select", name, "It is in column", [CHOOSE, *columns])]
    if problem.value in ("wins", "losses", "buncos"):
        controls.append(tick(field_name("without", problem.value), f"We do not count {problem.value}"))
    return controls + _or_its_tab(problem)


def _date(problem: Problem, _: Known) -> list[Control]:
    return [Control("date", _for_its_tab("date", problem), "Date of the night"), *_or_its_tab(problem)]


def _date_order(problem: Problem, _: Known) -> list[Control]:
    choices = [("mdy", "The month comes first"), ("dmy", "The day comes first")]
    return [Control("radio", _for_its_tab("date_order", problem), choices=choices)]


def _evening(problem: Problem, known: Known) -> list[Control]:
    choices = []
    for number, evening_id in enumerate(problem.suggestions, 1):
        words = "A new night"
        if evening := known.evenings.get(evening_id):
            words = f"{evening.title or f'Evening {number}'} of {spoken(evening.date)}"
        choices.append((evening_id, words))
    return [Control("radio", field_name("evening", ",".join(problem.suggestions[-1:])), choices=choices)]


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
    "encoding": _encoding,
}

MAX_QUESTIONS = 500
MAX_OPTIONS = 20_000  # of people, in all of a page's lists; past that she types the name


@dataclass(frozen=True)
class Question:
    problem: Problem
    controls: list[Control]


@dataclass(frozen=True)
class Tab:
    outline: TabOutline
    controls: list[Control]
    columns: list[Control | None]  # over her own cells. None where a question has it already
    pointing: list[Control]
    is_lost: bool  # it was not understood, so her cells are shown at once

    @property
    def letters(self) -> list[str]:
        return [letter(index) for index in range(len(self.columns))]


class Questions:
    """`asked` are the problems of the page before: once answered, the report no longer has them."""

    def __init__(self, context: Context, report: ImportReport | None, given: Given, asked: list[str]) -> None:
        self.given = given
        self._drawn: set[str] = set()
        sheets = report.sheets if report else []
        self._known = Known(
            {i: each for i, each in context.stored_evenings().items() if not each.deleted_at}
            if report
            else {},
            {sheet.name: sheet.columns for sheet in sheets},
            {sheet.name: sheet.layout for sheet in sheets},
        )
        missing = Counter(
            each.sheet for each in (report.problems if report else []) if each.kind == "missing_column"
        )
        self._lost = {tab for tab, count in missing.items() if count > 1}
        new_names = report.new_players if report else []
        problems = report.problems if report else []
        waiting = self._questions(
            p for p in problems if p.sheet not in self._lost or p.kind != "missing_column"
        )
        self.open, self.more = waiting[:MAX_QUESTIONS], len(waiting) > MAX_QUESTIONS
        self._drawn = {control.name for question in self.open for control in question.controls}
        self.answered = self._questions(filter(self._is_answered, _problems(asked)))
        self.new_names = [control for name in new_names[:MAX_QUESTIONS] for control in self._new_name(name)]
        self.tabs = [self._tab(outline) for outline in _tabs(report)] if report else []
        self.one_card = self._once(
            Control("text", field_name("cell", what), f"The cell with the {what}")
            for what in ("player", "date", "wins", "losses", "buncos")
            if len(self.tabs) > 1
        )
        self.accept_all = self._once(self._accept_all())
        self.others = self._once(map(self._other, given))
        own = context.roster.without_guests()
        roster = [p.name for i, p in own.players.items() if i not in context.merges]
        self.people = sorted({*roster, *new_names}, key=alphabetical)
        lists = sum(parts_of(name)[0] == "name" for name in self._drawn)
        self.lists_fit = lists * len(self.people) <= MAX_OPTIONS

    def _questions(self, problems: Iterable[Problem]) -> list[Question]:
        questions, seen = [], set()
        for problem in problems:
            wanted = CONTROLS[problem.kind](problem, self._known)
            # One answer settles every use of a name, but each fault of a row is worth reading.
            about = (wanted[0].name, problem.message)
            if about not in seen:
                questions.append(Question(problem, self._once(wanted)))
            seen.add(about)
        return questions

    def _is_answered(self, problem: Problem) -> bool:
        names = {control.name for control in CONTROLS[problem.kind](problem, self._known)}
        return not self.given.keys().isdisjoint(names - self._drawn)

    def _once(self, wanted: Iterable[Control]) -> list[Control]:
        fresh = [control for control in wanted if control.name not in self._drawn]
        self._drawn.update(control.name for control in fresh)
        return fresh

    def _new_name(self, name: str) -> list[Control]:
        return self._once([Control("person", field_name("name", name), name, [("", "A new player")])])

    def _accept_all(self) -> list[Control]:
        if "new_players" in self.given or sum(each.problem.kind == "name" for each in self.open) > 3:
            return [tick("new_players", "All names that I have not matched are new players", "accept")]
        return []

    def _tab(self, outline: TabOutline) -> Tab:
        wanted = [skip_tab(outline.name)] if outline.name and outline.read else []
        keep = field_name("keep", on_tab(outline.name, ""))
        skip = field_name("skip", on_tab(outline.name, ""))
        year = field_name("tab_year", outline.name)
        if outline.name and skip in self.given:
            wanted = [skip_tab(outline.name)]
        elif outline.name and (keep in self.given or year in self.given or not outline.read):
            wanted.append(tick(keep, "Read it as a night all the same"))
            wanted.append(Control("number", year, "Or keep it as the totals of this year"))
        name, hint = field_name("leave_out", outline.name or ""), "Such as 12, 20-24, D."
        wanted.append(Control("text", name, "Leave out rows or columns", hint=hint))
        is_lost = outline.name in self._lost
        if is_lost:
            wanted += [
                tick(field_name("without", each), f"We do not count {each}") for each in ("losses", "buncos")
            ]
        width = max((len(cells) for _, cells in outline.top), default=0)
        columns = [
            next(iter(self._once([self._column(outline.name, index)])), None) for index in range(width)
        ]
        return Tab(outline, self._once(wanted), columns, self._once(self._pointing(outline)), is_lost)

    def _pointing(self, outline: TabOutline) -> Iterator[Control]:
        tab, rows = outline.name or "", [(str(line), f"Row {line}") for line, _ in outline.top]
        yield Control(
            "select", field_name("first_row", tab), "The scores begin in", [("", "Find it for me"), *rows]
        )
        yield Control("date", field_name("night_date", f"{tab}!0"), "Their date", hint="If no column has it.")
        given = sum(
            parts_of(name)[0] == "night_row" and parts_of(name)[1].rpartition("!")[0] == tab
            for name in self.given
        )
        for number in range(1, given + 2):
            yield Control("number", field_name("night_row", f"{tab}!{number}"), "Another night begins in row")
            yield Control("date", field_name("night_date", f"{tab}!{number}"), "Its date")

    def _column(self, tab: str | None, index: int) -> Control:
        name = field_name("column", on_tab(tab, letter(index)))
        column = next(iter(self._known.columns.get(tab, [])[index:]), None)
        read_as = column.field if column else None
        choices = meanings_for(self._known.layouts.get(tab, "cards"), *filter(None, [read_as]))
        now = "Automatic" if name in self.given else dict(choices).get(read_as or "", "Not read")
        return Control(
            "select", name, column_words(column) if column else letter(index), [("", now), *choices]
        )

    def _other(self, name: str) -> Control:
        """An answer that has no question on this page can still be seen, and taken back."""
        what, subject = parts_of(name)
        value = self.given[name]
        if what == "name":
            return replace(CONTROLS["name"](_about_name(subject), self._known)[0], label=subject)
        words = [
            what.replace("_", " ").capitalize(),
            subject.replace("!", " "),
            "" if value == "on" else value,
        ]
        return tick(name, " ".join(filter(None, words)), value)


def _about_name(name: str) -> Problem:
    return Problem(kind="name", line=0, message="", fix="", value=name)


def _tabs(report: ImportReport) -> list[TabOutline]:
    tabs = {outline.name: outline for outline in report.tabs}
    for sheet in report.sheets:
        tabs.setdefault(sheet.name, TabOutline(name=sheet.name, read=True, how=""))
    return list(tabs.values())


def _problems(asked: list[str]) -> list[Problem]:
    problems = []
    for text in asked:
        with suppress(ValidationError):  # her answer is then shown without its question
            problems.append(Problem.model_validate_json(text))
    return problems
