"""Find a sheet's header, and settle which column holds what."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from chalicelib.core.errors import Impossible
from chalicelib.core.names import match_key, tidy
from chalicelib.sheets import headers
from chalicelib.sheets.grid import Grid, letter
from chalicelib.sheets.problems import Answers, Column, Problem

IGNORE = "ignore"
MAX_COLUMNS = 200


def spoken_field(field: str) -> str:
    return field.replace("_", " ")


@dataclass(eq=False)
class Header:
    grid: Grid
    position: int  # in the grid's lines
    layout: headers.Layout
    columns: list[Column]
    problems: list[Problem]
    says_who_won: bool = False  # she has pointed at the winners

    @property
    def line(self) -> int:
        return self.grid.file_line(self.grid.lines[self.position][0])

    @cached_property
    def exported(self) -> bool:
        """One of our own files, where every row is a result and every name is meant as it stands."""
        return {"evening_id", "in_standings"} <= self.places().keys()

    @cached_property
    def is_form(self) -> bool:
        """Its date is the moment at which a response was sent."""
        return "timestamp" in headers.meanings(self._heading("date"))

    @cached_property
    def winners_first(self) -> bool:
        return self.says_who_won or headers.names_winners(self._heading("a1"))

    @cached_property
    def is_kept_totals(self) -> bool:
        """Our own export of them, so they are in none of the evenings beside them."""
        return match_key(self._heading("year").replace("_", " ")) == "kept for"

    @property
    def is_standings(self) -> bool:
        return headers.is_standings([column.header for column in self.columns])

    @property
    def lacks_a_column(self) -> bool:
        return any(problem.kind == "missing_column" for problem in self.problems)

    def _heading(self, field: str) -> str:
        return next((column.header for column in self.columns if column.field == field), "")

    def places(self) -> dict[str, int]:
        return {column.field: index for index, column in enumerate(self.columns) if column.field}

    def added_up(self) -> dict[str, list[int]]:
        """The counts that have a column for each game."""
        found = {
            name: [i for i, each in enumerate(self.columns) if each.field == name] for name in headers.COUNTS
        }
        return {name: indexes for name, indexes in found.items() if len(indexes) > 1}

    def ask(self, column: Column, message: str, choices: list[str]) -> None:
        fix = f"Say what it holds: {', '.join(map(spoken_field, choices))}, or nothing to import."
        self.problems.append(
            Problem(
                kind="column",
                line=self.line,
                sheet=self.grid.name,
                cell=column.letter,
                value=column.header,
                message=message,
                fix=fix,
                suggestions=[*choices, IGNORE],
            )
        )


def read_header(grid: Grid, answers: Answers) -> Header:
    top = [cells for _, cells in grid.lines[: 1 if grid.is_pointed else headers.HEADER_SEARCH_ROWS]]
    position = max(range(len(top)), key=lambda i: (headers.recognised(top[i]), min(_filled(top[i]), 4)))
    texts = [tidy(cell)[:80] for cell in top[position][:MAX_COLUMNS]]
    letters = [(f"{grid.name}!" if grid.name else "") + letter(index) for index in range(len(texts))]
    pointed = _chosen(letters, texts, answers)
    chosen = {index: headers.BY_OUTCOME.get(field, field) for index, field in pointed.items()}
    named = [[chosen[i]] if i in chosen else headers.meanings(text) for i, text in enumerate(texts)]
    layout = headers.layout_of({field for fields in named for field in fields})
    fields = [chosen.get(i) or headers.field_in(layout, text) for i, text in enumerate(texts)]
    fields = _settle(fields, chosen, headers.FIELDS[layout])
    if layout == "cards":
        by_game = {i: headers.count_of_a_game(text) for i, text in enumerate(texts) if i not in chosen}
        chosen |= {i: field for i, field in by_game.items() if field and field not in fields}
        fields = [field or (chosen.get(i) if by_game.get(i) else None) for i, field in enumerate(fields)]
        chosen |= {i: IGNORE for i, field in by_game.items() if field and i not in chosen}
    columns = [Column(letter=a, header=b, field=c) for a, b, c in zip(letters, texts, fields, strict=True)]
    header = Header(grid, position, layout, columns, [], says_who_won="winner_1" in pointed.values())
    _ask_about_doubts(header, chosen)
    _ask_for_missing(header, answers)
    return header


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _chosen(letters: list[str], texts: list[str], answers: Answers) -> dict[int, str]:
    chosen, keys = {}, [match_key(text) for text in texts]
    for answer in answers.column:
        which, _, field = answer.rpartition(":")
        if field not in (*headers.ALL_FIELDS, *headers.BY_OUTCOME, IGNORE):
            known = ", ".join(headers.ALL_FIELDS)
            raise Impossible(f"A column cannot be {field}. It can be {known}, or {IGNORE}.", "column")
        if which.removeprefix("@") in letters and (which.startswith("@") or match_key(which) not in keys):
            chosen[letters.index(which.removeprefix("@"))] = field
        elif match_key(which) in keys:
            chosen[keys.index(match_key(which))] = field
    return chosen


def _settle(fields: list[str | None], chosen: dict[int, str], allowed: tuple[str, ...]) -> list[str | None]:
    """Her own choice beats a recognised header. With no better column, Night is the date."""
    fields = [
        field if i in chosen or field not in chosen.values() else None for i, field in enumerate(fields)
    ]
    for lone, meant in (*((lone, "date") for lone in headers.STAND_INS), ("first_name", "player")):
        if meant not in fields and lone not in chosen.values():
            fields = [meant if field == lone else field for field in fields]
    return [field if field in allowed else None for field in fields]


def _ask_about_doubts(header: Header, chosen: dict[int, str]) -> None:
    uses = Counter(column.field for column in header.columns)
    for index, column in enumerate(header.columns):
        name = f"Column {column.letter}, “{column.header}”,"
        choices = [field for field in headers.doubts(header.layout, column.header) if not uses[field]]
        adds_up = header.layout == "cards" and column.field in headers.COUNTS and index in chosen
        if column.field and uses[column.field] > 1 and not adds_up:
            header.ask(
                column,
                f"{name} is one of several that could be {spoken_field(column.field)}.",
                [column.field],
            )
        elif choices and not column.field and index not in chosen:
            header.ask(column, f"{name} could mean more than one thing.", choices)


def _ask_for_missing(header: Header, answers: Answers) -> None:
    have = {*header.places(), *answers.without}
    missing = [field for field in headers.REQUIRED[header.layout] if field not in have]
    if header.layout == "results" and "winner" not in have and not header.winners_first:
        missing += [field for field in ("a_points", "b_points") if field not in have]
    if header.layout == "player_rounds" and have.isdisjoint(("points", "outcome")):
        missing.append("points")
    header.problems += [
        Problem(
            kind="missing_column",
            line=header.line,
            sheet=header.grid.name,
            value=field,
            message=f"No column is headed “{spoken_field(field)}”.",
            fix="Say which column it is, or add it to the sheet.",
        )
        for field in missing
    ]
