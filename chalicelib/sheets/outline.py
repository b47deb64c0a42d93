"""What an import's report says of the file: its tabs, their columns, and what became of each row."""

from pydantic import Field

from chalicelib.core.model import Model
from chalicelib.sheets.headers import Layout
from chalicelib.sheets.problems import Column


class SheetOutline(Model):
    name: str | None
    layout: Layout
    columns: list[Column]


class Accounted(Model):
    """Neighbouring rows that fared alike. Empty rows between them do not count."""

    sheet: str | None
    first_line: int
    last_line: int
    rows: int
    skipped: str | None = Field(description="Why they were left out. Null when they were read.")


class TabOutline(Model):
    name: str | None
    read: bool
    how: str = Field(description="How it was read, or why it was left out.")
