"""What an import answers, whether it is a preview or was stored."""

from datetime import date as Date

from pydantic import Field

from chalicelib.core.model import Model
from chalicelib.sheets.outline import Accounted, SheetOutline, TabOutline
from chalicelib.sheets.problems import Problem


class Counts(Model):
    evenings: int = 0
    wins: int = 0
    losses: int = 0
    ties: int = 0
    buncos: int = 0
    mini_buncos: int = 0
    points: int = 0


class PlayerOutcome(Counts):
    name: str


class EveningOutcome(Model):
    id: str
    date: Date
    new: bool
    moved_from: Date | None
    player_count: int
    totals: Counts
    players: list[PlayerOutcome] = Field(description="Empty once the report has 1,000 such lines.")


class StandingChange(Model):
    name: str
    before: Counts
    after: Counts


class PeriodOutcome(Model):
    period: str
    title: str
    player_count: int = Field(description="How many players' totals change.")
    players: list[StandingChange] = Field(description="Most wins first; at most 1,000 in a report.")


class ImportReport(Model):
    id: str | None = Field(None, description="For undoing it. Null when nothing was written.")
    dry_run: bool
    rows: int
    sheets: list[SheetOutline]
    first_date: Date | None
    last_date: Date | None
    new_players: list[str]
    new_evenings: list[str]
    new: int = Field(description="Results and cards that the club did not have.")
    same: int
    different: int
    removed: int = Field(0, description="Stored results and cards that a corrected copy takes away.")
    stored: int = 0
    remaining: int = Field(0, description="Send the same request again until this is 0.")
    differences: list[Problem]
    problems: list[Problem]
    notes: list[str]
    accounted: list[Accounted] = Field([], description="Rows read or skipped; the first 2,000 runs of them.")
    tabs: list[TabOutline] = []
    evenings: list[EveningOutcome] = Field([], description="The first 400 that change, as they would be.")
    standings: list[PeriodOutcome] = Field([], description="Up to 12 periods that change.")
