"""Tabs in; grids with one header and a row for each card or table out. A plain tab is not touched."""

import re
from dataclasses import replace

from chalicelib.sheets.grid import Grid, column_index
from chalicelib.sheets.headers import HEADER_SEARCH_ROWS, recognised
from chalicelib.sheets.problems import Answers
from chalicelib.sheets.shapes import labels
from chalicelib.sheets.shapes.axes import Pivot, pivot_of
from chalicelib.sheets.shapes.blocks import Block, Section, blocks, sections, spans, supply_headings
from chalicelib.sheets.shapes.lists import date_cell, list_table
from chalicelib.sheets.shapes.periods import by_period
from chalicelib.sheets.shapes.pivots import Gathering, says_what_it_counts
from chalicelib.sheets.shapes.pointing import pointed
from chalicelib.sheets.shapes.splitting import SAMPLE_ROWS, split_table, splits
from chalicelib.sheets.shapes.tables import Cell, Findings, Table, Workbench
from chalicelib.sheets.shapes.years import Calendar

_FIX = re.compile(r"(?:(.+?)!)?([A-Z]{1,2})([0-9]{1,7}):(.*)", re.DOTALL)


def with_fixes(grid: Grid, fixes: list[str]) -> Grid:
    own = [match for fix in fixes if (match := _FIX.fullmatch(fix)) and match[1] in (grid.name, grid.tab)]
    if not own:
        return grid
    lines = dict(grid.lines)
    for match in own:
        line, column = int(match[3]), column_index(match[2])
        if line in lines:
            lines[line] = lines[line] + [""] * (column + 1 - len(lines[line]))
            lines[line][column] = match[4]
    return replace(grid, lines=list(lines.items()))


class Tab:
    """A tab cut into its blocks: lists, each with the cell that dates it, and grids of counts."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.findings = Findings(grid.left_out.copy())
        self.lists: list[tuple[Block, Cell | None]] = []
        self.pivots: list[Pivot] = []
        self.periods: list[tuple[Block, Cell]] = []
        self.headless = False

    def cut(self, bench: Workbench, alone: bool) -> None:
        parts = sections(self.grid)
        self.headless = len(parts) == 1 and supply_headings(parts[0])
        for section in parts:
            for block in blocks(self.grid, section, bench) if section.headings else []:
                pivot = pivot_of(block)
                if pivot is None:
                    self.lists.append((block, date_cell(block, self.findings)))
                elif alone or says_what_it_counts(pivot):  # a tab of dues has the same shape
                    self.pivots.append(pivot)
        if not any(day for _, day in self.lists):
            self.periods = by_period([block for block, _ in self.lists])

    def is_unfolded(self) -> bool:
        if self.pivots or self.periods:
            return True
        scored = [
            (block, day)
            for block, day in self.lists
            if self.headless or recognised(_texts(block)) > 1 or _needs_splitting(block)
        ]
        beside = len({block.headings[-1][0].spot.column for block, _ in scored}) > 1
        return beside or any(day or self.headless or _needs_splitting(block) for block, day in scored)


def reshape(grids: list[Grid], answers: Answers) -> list[Grid]:
    grids = pointed([with_fixes(grid, answers.fix) for grid in grids], answers)
    bench, calendar = Workbench(), Calendar(grids, answers.year)
    tabs = [Tab(grid) for grid in grids]
    for tab in tabs:
        if not tab.grid.is_pointed and not _is_plain(tab.grid):
            tab.cut(bench, alone=len(tabs) == 1)
    _yield_to_her_dates(tabs, answers)
    unfolded = [tab for tab in tabs if tab.is_unfolded()]
    _spell_dates(unfolded, calendar)
    gathering = Gathering(calendar, answers)
    reshaped = []
    for tab in tabs:
        if tab not in unfolded:
            reshaped.append(tab.grid)
            continue
        for pivot in tab.pivots:
            gathering.add(pivot)
        findings = tab.findings if tab.lists else gathering.findings
        if not tab.lists:
            findings.left_out += tab.findings.left_out
        tables = [split_table(table, findings) for table in _list_tables(tab)]
        _account_for_the_rest(tab, findings)
        reshaped += [
            bench.grid(table, Findings() if index else findings) for index, table in enumerate(tables)
        ]
    if first := next((tab for tab in unfolded if tab.pivots), None):
        reshaped.append(bench.grid(gathering.table(first.grid), gathering.findings))
    return reshaped


def _yield_to_her_dates(tabs: list[Tab], answers: Answers) -> None:
    """The date that she gives for one evening beats its title."""
    lone = sum(len(tab.lists) for tab in tabs) == 1
    answered = {answer.rpartition("!")[0] for answer in answers.tab_date}
    for tab in tabs:
        if len(tab.lists) == 1 and (tab.grid.tab in answered or (lone and answers.date)):
            tab.lists = [(tab.lists[0][0], None)]
            tab.findings.problems.clear()


def _is_plain(grid: Grid) -> bool:
    """Judged by its top alone, so that a long sheet costs no more than a short one."""
    top = grid.lines[:HEADER_SEARCH_ROWS]
    if not top:
        return True
    position = max(range(len(top)), key=lambda index: recognised(top[index][1]))
    heading = top[position][1]
    if not any(map(labels.heads_names, heading)):
        return False
    sample = grid.lines[position + 1 : position + 1 + SAMPLE_ROWS]
    if len(spans(Section([], [top[position]], sample))) > 1 or splits(
        heading, [texts for _, texts in sample]
    ):
        return False
    return any(map(labels.heads_dates, heading))


def _texts(block: Block) -> list[str]:
    return [cell.text for cell in block.headings[-1]]


def _needs_splitting(block: Block) -> bool:
    return bool(splits(_texts(block), [[cell.text for cell in row] for row in block.body[:SAMPLE_ROWS]]))


def _spell_dates(tabs: list[Tab], calendar: Calendar) -> None:
    run = [(day, [*block.banner[:20], tab.grid.tab]) for tab in tabs for block, day in tab.lists if day]
    if run:
        spelt = iter(calendar.spell(run, next(tab for tab in tabs if tab.lists).findings))
        for tab in tabs:
            tab.lists = [(block, day and day.saying(next(spelt))) for block, day in tab.lists]


def _list_tables(tab: Tab) -> list[Table]:
    """Blocks with the same headings make one table."""
    tables: dict[tuple[str, ...], Table] = {}
    for block, label in tab.periods or tab.lists:
        table = list_table(block, label, tab.findings, "year" if tab.periods else "date")
        first = tables.setdefault(tuple(cell.text for cell in table.heading), table)
        if first is not table:
            first.rows += table.rows
    return list(tables.values())


def _account_for_the_rest(tab: Tab, findings: Findings) -> None:
    every = [block for block, _ in tab.lists] + [pivot.block for pivot in tab.pivots]
    bodies = {row[0].spot.line for block in every for row in block.body}
    labelled = {row[0].spot.line for block in every for row in block.above}
    for line, texts in tab.grid.lines:
        if line in bodies:
            continue
        cell = Cell("", tab.grid.spot(line, 0))
        findings.leave_out(cell, "is a title or a heading" if line in labelled else "is under no headings")
        if line not in labelled and sum(map(labels.is_value, texts)) > 1:
            findings.notes.append(
                f"The numbers from {cell.spot.address} on are under no headings, and were left out."
            )
