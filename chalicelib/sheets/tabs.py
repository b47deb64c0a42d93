"""The tabs of a file that hold scores."""

from chalicelib.core.errors import Impossible
from chalicelib.sheets.accounts import Ledger
from chalicelib.sheets.columns import Header, read_header
from chalicelib.sheets.grid import Grid
from chalicelib.sheets.problems import Answers
from chalicelib.sheets.totals import names_totals

STANDINGS = "holds standings, which are totals and not evenings"


def with_scores(grids: list[Grid], answers: Answers, ledger: Ledger, notes: list[str]) -> list[Header]:
    found = [read_header(grid, answers) for grid in grids if grid.lines]
    others = [header for header in found if not header.is_standings]
    if found and not others:
        others = [header for header in found if answers.for_tab(header.grid.name).year]
        if not others:
            raise Impossible(
                f"This sheet {STANDINGS}. Import results.csv and cards.csv, or league.xlsx. "
                "To keep it as the totals of a year, give the year."
            )
    # A workbook may also hold a phone list or a rota.
    wanted = [header for header in others if _has_scores(header)] or others[:1]
    if any(not header.lacks_a_column for header in wanted if not names_totals(header.grid.tab)):
        wanted = [header for header in wanted if not _is_partial_summary(header)]
    for header in found:
        if header not in wanted:
            reason = STANDINGS if header.is_standings or _is_partial_summary(header) else "has no scores"
            notes.append(f"The sheet “{header.grid.name}” {reason}; it was left out.")
            ledger.skip_tab(header.grid, f"It {reason}")
    return wanted


def _is_partial_summary(header: Header) -> bool:
    return header.lacks_a_column and names_totals(header.grid.tab) and "date" not in header.places()


def _has_scores(header: Header) -> bool:
    return len(header.places().keys() - {"date", "year", "evenings", "last_name"}) > 1
