"""What an import answers, and the record that is kept of it."""

from datetime import date, datetime
from datetime import date as Date
from functools import partial

from pydantic import Field

from chalicelib.club.imports import KEPT_IMPORTS, ImportPart, ImportRecord
from chalicelib.core.errors import NotFound
from chalicelib.core.model import Model
from chalicelib.service import jobs
from chalicelib.service.acts import run
from chalicelib.service.context import Context
from chalicelib.sheets.accounts import Accounted, SheetOutline, TabOutline
from chalicelib.sheets.problems import Problem
from chalicelib.store import kinds
from chalicelib.store.addresses import Ref, Span


class ImportView(Model):
    id: str
    at: datetime
    file_name: str | None = None
    state: str = Field(description="`importing`, `imported`, `undoing` or `undone`.")
    first_date: date | None
    last_date: date | None
    new: int
    replaced: int
    new_players: int
    new_evenings: int

    overtaken: bool = Field(False, description="It left out scores that someone changed while it ran.")
    later: list[str] = Field(
        [], description="Later imports of the same dates. An undo leaves what they wrote."
    )
    done: int = Field(0, description="With `total`: how far it has got, while it is importing or undoing.")
    total: int = 0


class ImportList(Model):
    imports: list[ImportView] = Field(description=f"The latest {KEPT_IMPORTS}, latest first.")


def job_id(import_id: str) -> str:
    """An import and its undo share it, so that the undo stops the import."""
    return f"import-{import_id}"


def list_imports(context: Context) -> ImportList:
    found = records(context)
    return ImportList(imports=[import_view(context, import_id, found) for import_id in found])


def import_view(context: Context, import_id: str, found: dict[str, ImportRecord]) -> ImportView:
    record = found[import_id]
    shared = {name: value for name, value in record if name in ImportView.model_fields}
    later = [other_id for other_id, other in found.items() if other.builds_on(record)]
    view = ImportView(id=import_id, new_players=len(record.players), later=later, **shared)
    if record.state in ("importing", "undoing") and (job := jobs.find(context, job_id(import_id))):
        return view.but(done=job.done, total=max(job.total, 1))
    return view


def records(context: Context) -> dict[str, ImportRecord]:
    """Latest first."""
    found = context.docs.each(kinds.IMPORT.all(context.generation))
    return dict(sorted(found.items(), key=lambda item: -item[1].number))


def import_ref(context: Context, import_id: str) -> Ref[ImportRecord]:
    return kinds.IMPORT.all(context.generation).at(import_id)


def read_import(context: Context, import_id: str) -> ImportRecord:
    record = context.read(import_ref(context, import_id))
    if record is None:
        raise NotFound(f"There is no such import. The latest {KEPT_IMPORTS} are kept.", "import_id")
    return record


def save_import(context: Context, import_id: str, record: ImportRecord | None) -> None:
    context.save(import_ref(context, import_id), record)


def import_parts(context: Context, import_id: str) -> Span[ImportPart]:
    return kinds.IMPORT_PART.all(context.generation).between(f"{import_id}#", f"{import_id}#")


def drop_oldest(context: Context) -> None:
    for import_id in list(records(context))[KEPT_IMPORTS:]:
        context.docs.delete_all(import_parts(context, import_id))
        run(context, partial(save_import, import_id=import_id, record=None))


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
    totals_for: list[str] = Field([], description="The titles of the years and seasons whose totals change.")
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
