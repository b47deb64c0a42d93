"""Standings, results and cards as files, for a period or one evening."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from chalicelib.club.evening import Evening
from chalicelib.club.periods import month_of
from chalicelib.club.ranking import player_lines
from chalicelib.club.tallies import Totals
from chalicelib.core.errors import TooLarge
from chalicelib.core.names import alphabetical
from chalicelib.service.context import Context
from chalicelib.service.play.live import read_live
from chalicelib.service.responses import CSV, MAX_ANSWER_BYTES, ExportOptions, File
from chalicelib.service.standings.counting import kept_within
from chalicelib.service.standings.standings import read_standings
from chalicelib.sheets import writing
from chalicelib.sheets.writing import Cells

FileName = Literal["standings.csv", "results.csv", "cards.csv", "league.xlsx"]
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MAX_ROWS = 48_000


@dataclass(frozen=True)
class Export:
    context: Context
    scope: str
    one_evening: bool = False
    limited: bool = True  # the command reads the store itself, so no response has to hold the file

    def file(self, name: FileName, options: ExportOptions) -> File:
        if name == "league.xlsx":
            sheets = {part.capitalize(): self._rows(part) for part in ("standings", "results", "cards")}
            sheets |= {"Totals": [writing.TOTALS, *kept]} if (kept := list(self._kept_totals())) else {}
            content = writing.to_xlsx(self.context.club.settings.name, sheets)
        else:
            content = writing.to_csv(self._rows(name.removesuffix(".csv")), options.delimiter)
        if self.limited and len(content) > MAX_ANSWER_BYTES:
            raise self._too_large()
        return File(
            f"{self.context.club_id}-{self.scope}-{name}", CSV if name.endswith("csv") else XLSX, content
        )

    def _rows(self, part: str) -> list[Cells]:
        rows = []
        for row in {"standings": self._standings, "results": self._results, "cards": self._cards}[part]():
            rows.append(row)
            if self.limited and len(rows) > MAX_ROWS + 1:
                raise self._too_large()
        return rows

    def _evenings(self) -> dict[str, Evening]:
        if self.one_evening:
            return {self.scope: self.context.evening(self.scope)}
        period = self.context.period(self.scope)
        evenings = self.context.evenings(period.start, period.end).items()
        return {i: evening for i, evening in evenings if evening.is_held}

    def _standings(self) -> Iterator[Cells]:
        table = (
            read_live(self.context, self.scope)
            if self.one_evening
            else read_standings(self.context, self.scope)
        )
        yield writing.STANDINGS
        yield from writing.standings_rows(table.players, table.boards)

    def _kept_totals(self) -> Iterator[Cells]:
        context = self.context
        for kept in [] if self.one_evening else kept_within(context, context.period(self.scope)):
            for line in player_lines(kept.totals.totals(context.merges), context.shown):
                yield [kept.period, line.name, *(getattr(line, name) for name in Totals._fields)]

    def _results(self) -> Iterator[Cells]:
        yield writing.RESULTS
        merges = self.context.merges
        for evening_id, evening in self._evenings().items():
            roster = self.context.shown.as_of(evening.date)
            for place, played in self.context.rounds(evening_id).items():
                for table, result in played.results(merges).items():
                    yield writing.result_row(evening_id, evening, place, table, result, roster)

    def _cards(self) -> Iterator[Cells]:
        yield writing.CARDS
        for evening_id, evening in self._evenings().items():
            cards = {
                self.context.merges.person(p): card
                for p, card in self.context.cards(evening_id).current().items()
            }
            roster = self.context.shown.as_of(evening.date)
            for player in sorted(cards, key=lambda p: alphabetical(roster.name(p))):
                yield writing.card_row(evening_id, evening, player, cards[player], roster)

    def _too_large(self) -> TooLarge:
        evenings = self._evenings()
        months = sorted({month_of(evening.date).id for evening in evenings.values()})
        shorter = f"one month, such as {months[0]}" if len(months) > 1 else "one night"
        advice = f"Ask for {shorter}, or use" if len(evenings) > 1 else "Use"
        return TooLarge(
            f"This is more than one download can hold. {advice} the command bunco export.", "period"
        )
