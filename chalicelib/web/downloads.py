"""The downloads that a page offers. A file that would hold only its headings is not among them."""

from chalicelib.club.periods import Period
from chalicelib.service.context import Context
from chalicelib.service.standings.standings import period_totals


def downloads(context: Context, period: Period) -> list[tuple[str, str]]:
    totals = period_totals(context, period)
    files = [("league.xlsx", "Excel workbook"), ("standings.csv", "Standings (CSV)")]
    if totals.has_results:
        files.append(("results.csv", "Results (CSV)"))
    if totals.has_cards:
        files.append(("cards.csv", "Paper cards (CSV)"))
    return files
