"""What can be wrong with a sheet, and the organiser's answers to it."""

from typing import Annotated, Literal

from pydantic import Field

from chalicelib.club.club import DateOrder
from chalicelib.club.periods import Day
from chalicelib.core.model import Id, Model

Kind = Literal[
    "cell", "name", "column", "missing_column", "date", "date_order", "evening", "row", "tie", "different"
]
Answer = Annotated[str, Field(max_length=400)]
Pairing = Annotated[str, Field(max_length=400, pattern="(?s)^.+:.*$")]


class Problem(Model):
    kind: Kind
    line: int
    message: str
    fix: str
    sheet: str | None = None
    cell: str | None = Field(None, description="As a spreadsheet names it, such as D63.")
    value: str | None = None
    suggestions: list[str] = []


class Answers(Model):
    date: Day | None = Field(None, description="For rows that have no date.")
    date_order: DateOrder | None = Field(
        None, description="Whether 03/04/2026 has the day or the month first."
    )
    evening: list[Id] = Field([], description="Which evening is meant, where a date leaves it open.")
    ties: Literal["stand"] | None = Field(None, description="Ties stand on the evenings that this adds.")
    new_players: Literal["accept"] | None = Field(None, description="Names close to others are new people.")
    new_player: list[Answer] = Field([], description="One such name is a new person.")
    same: list[Pairing] = Field([], description="`Mab::Mabel`: read the first name as the second.")
    column: list[Pairing] = Field([], description="`Loners:buncos`, `AE:buncos` or `Total:ignore`.")
    without: list[Literal["wins", "losses", "buncos"]] = Field([], description="The cards do not count this.")
    fix: list[Pairing] = Field([], description="`D63:Yolanda`: read this text in that cell.")


class Column(Model):
    letter: str
    header: str
    field: str | None = Field(description="Null when the column is ignored.")
