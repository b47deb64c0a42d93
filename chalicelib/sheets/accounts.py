"""What became of each tab and each row of a file."""

from pydantic import Field

from chalicelib.core.model import Model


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
