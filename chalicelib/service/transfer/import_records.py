"""Keep and list the records of imports."""

import secrets
from datetime import date, datetime

from pydantic import Field

from chalicelib.club.imports import KEPT_IMPORTS, ImportPart, ImportRecord, Step
from chalicelib.core.errors import Conflict, NotFound
from chalicelib.core.model import Model
from chalicelib.service.context import Context
from chalicelib.store import kinds
from chalicelib.store.addresses import Span


class ImportView(Model):
    id: str
    at: datetime
    state: str = Field(description="`importing`, `imported`, `undoing` or `undone`.")
    first_date: date | None
    last_date: date | None
    new: int
    replaced: int
    new_players: int
    new_evenings: int


class ImportList(Model):
    imports: list[ImportView] = Field(description=f"The latest {KEPT_IMPORTS}, latest first.")


def import_view(import_id: str, record: ImportRecord) -> ImportView:
    shared = {name: value for name, value in record if name in ImportView.model_fields}
    return ImportView(id=import_id, new_players=len(record.players), **shared)


def list_imports(context: Context) -> ImportList:
    return ImportList(imports=[import_view(*item) for item in _records(context).items()])


def read_record(context: Context, import_id: str) -> ImportRecord:
    return _existing(context.read(kinds.IMPORT.all(context.life).at(import_id)))


def change_record(context: Context, import_id: str, **changes: object) -> ImportRecord:
    ref = kinds.IMPORT.all(context.life).at(import_id)
    return context.change(ref, lambda stored: _existing(stored).but(**changes))


def begin_record(context: Context, new: ImportRecord) -> str:
    """Gives the import's id, which is that of an unfinished import of the same sheet if there is one."""
    records, span = _records(context), kinds.IMPORT.all(context.life)
    for import_id, record in records.items():
        if record.sheet == new.sheet and record.state == "importing":
            players, spellings = record.players | new.players, new.spellings | record.spellings
            change_record(context, import_id, players=players, spellings=spellings)
            return import_id
    for import_id in list(records)[KEPT_IMPORTS - 1 :]:
        context.docs.delete_all(parts_of(context, import_id))
        context.docs.delete(span.at(import_id))
    import_id = "i" + secrets.token_hex(5)
    number = max((record.number for record in records.values()), default=0) + 1
    context.change(span.at(import_id), lambda _: new.but(number=number))
    return import_id


def add_part(context: Context, import_id: str, steps: list[Step]) -> None:
    if read_record(context.afresh(), import_id).state in ("undoing", "undone"):
        raise Conflict("This import has been undone meanwhile. Undo it again if any of it is left.")
    # Random, so that two calls side by side never share a part.
    ref = parts_of(context, import_id).at(f"{import_id}#{secrets.token_hex(5)}")
    context.change(ref, lambda _: ImportPart(steps=steps))


def parts_of(context: Context, import_id: str) -> Span[ImportPart]:
    return kinds.IMPORT_PART.all(context.life).between(f"{import_id}#", f"{import_id}#")


def _records(context: Context) -> dict[str, ImportRecord]:
    found = context.docs.each(kinds.IMPORT.all(context.life))
    return dict(sorted(found.items(), key=lambda item: -item[1].number))


def _existing(record: ImportRecord | None) -> ImportRecord:
    if record is None:
        raise NotFound(f"There is no such import. The latest {KEPT_IMPORTS} are kept.", "import_id")
    return record
