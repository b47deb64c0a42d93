"""What the preview asks, and what she has answered. Each field is drawn once, where it first comes up."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from pydantic import ValidationError

from chalicelib.core.names import alphabetical
from chalicelib.service.context import Context
from chalicelib.service.imports.records import ImportReport
from chalicelib.sheets.accounts import TabOutline
from chalicelib.sheets.problems import Column, Problem
from chalicelib.web import import_controls as controls
from chalicelib.web.import_answers import Given, field_name, on_tab, parts_of
from chalicelib.web.import_controls import CONTROLS, Control, Known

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
    columns: list[Control]


class Questions:
    """`asked` are the problems of the page before: once answered, the report no longer has them."""

    def __init__(self, context: Context, report: ImportReport | None, given: Given, asked: list[str]) -> None:
        self.given = given
        self._drawn: set[str] = set()
        sheets = report.sheets if report else []
        self._known = Known(context.evenings(), {sheet.name: sheet.columns for sheet in sheets})
        new_names = report.new_players if report else []
        waiting = self._questions(report.problems if report else [])
        self.open, self.more = waiting[:MAX_QUESTIONS], len(waiting) > MAX_QUESTIONS
        self._drawn = {control.name for question in self.open for control in question.controls}
        self.answered = self._questions(filter(self._is_answered, _problems(asked)))
        self.new_names = [control for name in new_names[:MAX_QUESTIONS] for control in self._new_name(name)]
        self.tabs = [self._tab(outline) for outline in _tabs(report)] if report else []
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
            return [
                controls.tick("new_players", "All names that I have not matched are new players", "accept")
            ]
        return []

    def _tab(self, outline: TabOutline) -> Tab:
        wanted = [controls.skip_tab(outline.name)] if outline.name and outline.read else []
        keep = field_name("keep", on_tab(outline.name, ""))
        skip = field_name("skip", on_tab(outline.name, ""))
        year = field_name("tab_year", outline.name)
        if outline.name and skip in self.given:
            wanted = [controls.skip_tab(outline.name)]
        elif outline.name and (keep in self.given or year in self.given or not outline.read):
            wanted.append(controls.tick(keep, "Read it as an evening all the same"))
            wanted.append(Control("number", year, "Or keep it as the totals of this year"))
        name, hint = field_name("leave_out", outline.name or ""), "Such as 12, 20-24, D."
        wanted.append(Control("text", name, "Leave out rows or columns", hint=hint))
        columns = map(self._column, self._known.columns.get(outline.name, []))
        return Tab(outline, self._once(wanted), self._once(columns))

    def _column(self, column: Column) -> Control:
        name = field_name("column", column.letter)
        now = (
            "Automatic" if name in self.given else (column.field or "ignored").replace("_", " ").capitalize()
        )
        return Control("select", name, controls.column_words(column), [("", now), *controls.MEANINGS])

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
        return controls.tick(name, " ".join(filter(None, words)), value)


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
