"""Check the totals that a sheet states against ours, and say where they differ."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property

from chalicelib.club.cards import Card
from chalicelib.core.names import match_key
from chalicelib.sheets.columns import spoken_field
from chalicelib.sheets.entries import CardEntry, TableEntry
from chalicelib.sheets.grid import Grid
from chalicelib.sheets.rows import Row, TotalsRow


class Sums:
    def __init__(self, cards: list[CardEntry], tables: list[TableEntry]) -> None:
        self._cards, self._tables = cards, tables

    @cached_property
    def _by_player(self) -> dict[str, Counter[str]]:
        """Under her name, and under each way that the rows spell it."""
        sums: dict[str, Counter[str]] = defaultdict(Counter)
        for table in self._tables:
            for seat, name in enumerate(table.names):
                hers = sums[match_key(name)]
                hers.update(buncos=table.buncos[seat], mini_buncos=table.mini_buncos[seat])
                hers.update({_outcome(table, seat // 2): 1, "points": table.points[seat // 2] or 0})
        for entry in self._cards:
            sums[match_key(entry.name)].update(entry.card.model_dump())
        for entry in self._cards:
            sums.setdefault(match_key(_typed(entry.row)), sums[match_key(entry.name)])
        return dict(sums)

    def bear_out(self, rows: list[Row]) -> bool:
        """Whether these are our sums. Two evenings may agree for a few players by luck, but not for most."""
        agreeing = 0
        for row in rows:
            ours = self._by_player.get(match_key(_typed(row)))
            counts = [count for count in ("wins", "losses", "buncos") if count in row.cells]
            if ours and counts and all(row.count(count) == ours[count] for count in counts):
                agreeing += 1
        return agreeing > 1 and 3 * agreeing >= 2 * len(rows)

    def against_summary(self, rows: list[Row]) -> Iterator[str]:
        for row in rows:
            name = _typed(row)
            ours = self._by_player.get(match_key(name))
            if ours is None:
                yield f"{name} has totals on {row.where}, but no results under that name."
                continue
            for count in filter(row.has, Card.model_fields):
                if row.count(count) != ours[count]:
                    yield _differing(row.where, name, count, row.count(count), ours[count])


def against_own_totals(grid: Grid, rows: list[Row]) -> Iterator[str]:
    by_player: dict[str | None, list[Row]] = defaultdict(list, {None: rows})
    for row in rows if grid.own_totals else ():
        by_player[match_key(_typed(row))].append(row)
    for total in grid.own_totals:
        hers = by_player[total.name and match_key(total.name)]
        dates = set(total.dates)
        ours = sum(row.count(total.count) for row in hers if not dates or row.text("date") in dates)
        if ours != total.value:
            yield _differing(
                f"cell {total.address}", total.name or "everybody", total.count, total.value, ours
            )


def against_totals_rows(totals: list[TotalsRow], rows: list[Row]) -> Iterator[str]:
    """Such a row may add up its block, everything above it, or one player."""
    running: dict[str, Counter[str]] = defaultdict(Counter)
    everybody: Counter[str] = Counter()
    start = 0
    for total, end in totals:
        block: Counter[str] = Counter()
        for row in rows[start:end]:
            counts = {count: row.count(count) for count in Card.model_fields if count in row.cells}
            for sums in (block, everybody, running[match_key(_typed(row))]):
                sums.update(counts)
        start = end
        hers = running.get(match_key(_typed(total)))
        name, ways = (_typed(total), [hers]) if hers else ("everybody", [block or everybody, everybody])
        for count in filter(total.has, Card.model_fields):
            if end and all(total.count(count) != way[count] for way in ways):
                yield _differing(total.where, name, count, total.count(count), ways[0][count])


def _typed(row: Row) -> str:
    return f"{row.text('player')} {row.text('last_name')}".strip()


def _outcome(table: TableEntry, team: int) -> str:
    a, b = (points or 0 for points in table.points)
    if table.winner == "tie" or (table.winner is None and a == b):
        return "ties"
    a_won = table.winner == "a" if table.winner else a > b
    return "wins" if a_won == (team == 0) else "losses"


def _differing(where: str, name: str, count: str, theirs: int, ours: int) -> str:
    total = f"Your total of {spoken_field(count)} for {name} ({where})"
    return f"{total} is {theirs:,}, but the rows add up to {ours:,}."
