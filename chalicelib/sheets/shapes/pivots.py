"""Gather the cells of grids, from any number of blocks and tabs, into a row for each card."""

from difflib import get_close_matches

from chalicelib.club.club import DateOrder
from chalicelib.core.errors import TooLarge
from chalicelib.core.names import match_key
from chalicelib.sheets.dates import readings, weigh
from chalicelib.sheets.grid import MAX_ROWS, TOO_MANY_ROWS, Grid
from chalicelib.sheets.problems import Answers
from chalicelib.sheets.shapes import labels
from chalicelib.sheets.shapes.axes import Axis, Pivot
from chalicelib.sheets.shapes.splitting import read_record
from chalicelib.sheets.shapes.tables import Cell, Cells, Findings, Table
from chalicelib.sheets.shapes.years import Calendar

UNNAMED = "unnamed"
MAX_SPELLINGS = 100


def count_of(pivot: Pivot) -> str | None:
    """What the whole grid counts, by its corner, its titles, its tab, or the look of its cells."""
    block = pivot.block
    texts = [
        cell.text for row in reversed(block.above) for cell in row if cell.text and row not in block.headings
    ]
    texts += [cell.text for row in block.headings for cell in row[: pivot.names + 1]] + [block.source.tab]
    cells = [row[axis.index].text for row in pivot.body[:40] for axis in pivot.axes if axis.day]
    values = [text for text in cells if labels.is_value(text)]
    if 2 * sum("-" in text[1:] or "–" in text for text in values) > len(values):
        return labels.RECORD
    found = [labels.count_in(text) for text in texts if text.lower() != "bunco" or text == block.source.tab]
    found += [labels.count_mentioned(text) for text in texts]
    named = [name for name in found if name]
    return next((name for name in named if name != "points"), named[0] if named else None)


def says_what_it_counts(pivot: Pivot) -> bool:
    return (
        pivot.counts is not None
        or any(axis.count and axis.day for axis in pivot.axes)
        or bool(count_of(pivot))
    )


class Gathering:
    def __init__(self, calendar: Calendar, answers: Answers) -> None:
        self._answers = answers
        self.findings = Findings()
        self._calendar = calendar
        self._order: DateOrder | None = None
        self._cards: dict[tuple[object, str, int], dict[str, Cell]] = {}
        self._headings: dict[str, Cell] = {}
        self._covered: set[tuple[object, str, str]] = set()

    def add(self, pivot: Pivot) -> None:
        days = self._days(pivot)
        whole = count_of(pivot) or UNNAMED
        every_day = tuple(dict.fromkeys(day.text for day in days.values()))
        name = None
        for row in pivot.body:
            # A name stands once beside the rows of her counts.
            if row[pivot.names].text or pivot.counts is None or name is None:
                name = row[pivot.names]
            own = labels.count_named(row[pivot.counts].text) if pivot.counts is not None else None
            is_sum = labels.is_sum_row(name.text) or (not name.text and _adds_up(row, pivot, list(days)))
            if is_sum:
                self.findings.leave_out(name, "holds totals")
            elif (pivot.counts is not None and not own) or not any(
                char.isdigit() or char == "#" for i in days for char in row[i].text
            ):
                self.findings.leave_out(name, "has no scores")
                self._covered |= {
                    (_same_day(day.text, self._order), match_key(name.text), own or whole)
                    for day in days.values()
                }
                continue
            for axis in pivot.axes:
                count, cell, day = own or axis.count or whole, row[axis.index], days.get(axis.index)
                if (is_sum or axis.total) and (day or axis.total):
                    if count not in (labels.RECORD, UNNAMED) and not (
                        is_sum and labels.is_derived(name.text)
                    ):
                        self.findings.keep_total(
                            cell, None if is_sum else name.text, count, (day.text,) if day else every_day
                        )
                elif day:
                    self._put(day, name, count, cell, axis)

    def _days(self, pivot: Pivot) -> dict[int, Cell]:
        dated = [(axis, axis.day) for axis in pivot.axes if axis.day]
        around = [*pivot.block.banner, pivot.block.source.tab]
        stating = [text for text in around if labels.YEAR.search(text)][:20]
        run = [(day, [axis.year] if labels.YEAR.fullmatch(axis.year) else stating) for axis, day in dated]
        spelt = self._calendar.spell(run, self.findings)
        for axis in pivot.axes:
            if (
                not axis.day
                and not axis.total
                and any(labels.is_value(row[axis.index].text) for row in pivot.body)
            ):
                self._doubt(axis, dated[0][0].index < axis.index < dated[-1][0].index if dated else False)
        # Grids are joined by date, and another may spell its dates another way.
        order = self._answers.for_tab(pivot.block.source.name).date_order or weigh(spelt, None).order
        self._order = order or self._order
        return {axis.index: day.saying(text) for (axis, day), text in zip(dated, spelt, strict=True)}

    def _doubt(self, axis: Axis, among_dates: bool) -> None:
        cell = axis.heading
        undated = not cell.text or (
            cell.text[0] in "#0123456789"
            and not labels.YEAR.search(cell.text[:4])
            and " of " not in cell.text
        )
        if undated or (among_dates and not axis.year and not labels.is_derived(cell.text) and not axis.count):
            self.findings.ask(
                cell,
                f"The numbers headed “{cell.text}” have no date.",
                "Write their date in this cell, or Total to leave them out.",
                "Total",
            )
        else:
            self.findings.notes.append(
                f"The numbers headed “{cell.text}” ({cell.spot.address}) were left out."
            )

    def _put(self, day: Cell, name: Cell, count: str, cell: Cell, axis: Axis) -> None:
        if count == labels.RECORD:
            for part, text in zip(
                ("wins", "losses", "ties"), read_record(cell, self.findings) or (), strict=False
            ):
                if text or part != "ties":
                    self._put(day, name, part, cell.saying(text), axis)
            return
        self._headings.setdefault(count, axis.heading.saying(count))
        who = (_same_day(day.text, self._order), match_key(name.text))
        self._covered.add((*who, count))
        if labels.is_away(cell.text):
            return
        # A count given twice becomes a second card, which is then asked about.
        again = len(self._cards) if count in self._cards.get((*who, 0), {}) else 0
        self._cards.setdefault((*who, again), {"player": name, "date": day})[count] = cell
        if len(self._cards) > MAX_ROWS:
            raise TooLarge(TOO_MANY_ROWS)

    def table(self, source: Grid) -> Table:
        corner = next(iter(self._headings.values()), None) or Cell("", source.spot(source.lines[0][0], 0))
        heading = [corner.saying("player"), corner.saying("date"), *self._headings.values()]
        rows = []
        for (day, who, _), card in self._cards.items():
            name = card["player"]
            rows.append([card.get(title.text, name.saying("")) for title in heading])
            for count in ("wins", "losses"):
                if count in self._headings and count not in card and (day, who, count) not in self._covered:
                    self.findings.notes.append(
                        f"{name.text} is missing from the {count} for {card['date'].text}, so has 0."
                    )
        self._ask_about_spellings()
        return Table(source, heading, rows)

    def _ask_about_spellings(self) -> None:
        """A name spelt another way in one grid would split her card in two."""
        names = {who: card["player"] for (_, who, _), card in self._cards.items()}
        counted = {(who, count) for _, who, count in self._covered}
        lacking = {who: {count for count in self._headings if (who, count) not in counted} for who in names}
        partial = [who for who in names if lacking[who]][:MAX_SPELLINGS]
        for who in partial:
            others = [
                other
                for other in partial
                if lacking[who] | lacking[other] >= set(self._headings)
                and len(lacking[other]) <= len(lacking[who])
            ]
            for other in get_close_matches(who, others, n=1, cutoff=0.75):
                name, meant = names[who], names[other].text
                self.findings.ask(
                    name,
                    f"“{name.text}” has only some counts, and “{meant}” has the others.",
                    "Spell her name one way.",
                    meant,
                )


def _same_day(text: str, order: DateOrder | None) -> object:
    days = readings(text)
    return days.get(None) or days.get(order or "mdy") or next(iter(days.values()), text)


def _adds_up(row: Cells, pivot: Pivot, columns: list[int]) -> bool:
    """A first or last row with no name, which holds the sums of the others."""
    if row is not pivot.body[-1] and row is not pivot.body[0]:
        return False
    others = [each for each in pivot.body if each is not row]
    stated = [index for index in columns if row[index].text.isdecimal()]
    return bool(stated) and all(
        int(row[i].text) == sum(int(each[i].text) for each in others if each[i].text.isdecimal())
        for i in stated
    )
