"""What can be wrong with a sheet, and the organiser's answers to it."""

from typing import Annotated, Literal

from pydantic import Field

from chalicelib.club.club import DateOrder
from chalicelib.club.periods import FIRST_YEAR, LAST_YEAR, Day
from chalicelib.core.errors import Impossible
from chalicelib.core.model import Id, Model

Kind = Literal[
    "cell",
    "name",
    "column",
    "missing_column",
    "date",
    "date_order",
    "evening",
    "row",
    "tie",
    "different",
    "corrected",
    "year",
    "empty_seat",
    "duplicate",
    "encoding",
]
Answer = Annotated[str, Field(max_length=400)]
Pairing = Annotated[str, Field(max_length=400, pattern="(?s)^.+:.*$")]
TabDate = Annotated[str, Field(max_length=400, pattern="(?s)^.+![0-9]{4}-[0-9]{2}-[0-9]{2}$")]
TabYear = Annotated[str, Field(max_length=400, pattern="(?s)^.+![0-9]{4}$")]
FirstRow = Annotated[str, Field(max_length=400, pattern="(?s)^(.*!)?[0-9]{1,7}$")]
Night = Annotated[str, Field(max_length=400, pattern="(?s)^(.*!)?[0-9]{1,7}:[0-9]{4}-[0-9]{2}-[0-9]{2}$")]
TabOrder = Annotated[str, Field(max_length=400, pattern="(?s)^.+!(dmy|mdy)$")]


class Problem(Model):
    kind: Kind
    line: int
    message: str
    fix: str
    sheet: str | None = None
    cell: str | None = Field(None, description="As a spreadsheet names it, such as D63.")
    value: str | None = None
    suggestions: list[str] = []
    labels: list[str] = Field([], description="Where a suggestion does not speak for itself: each in words.")


class Answers(Model):
    date: Day | None = Field(None, description="For rows that have no date.")
    date_order: DateOrder | None = Field(
        None, description="Whether 03/04/2026 has the day or the month first."
    )
    evening: list[Id] = Field([], description="Which evening is meant, where a date leaves it open.")
    corrected: list[Pairing] = Field([], description="Such a question's `value`, a colon and a suggestion.")
    ties: Literal["stand"] | None = Field(None, description="Ties stand on the evenings that this adds.")
    new_players: Literal["accept"] | None = Field(None, description="Names close to others are new people.")
    new_player: list[Answer] = Field([], description="One such name is a new person.")
    same: list[Pairing] = Field([], description="`Mab::Mabel`: read the first name as the second.")
    column: list[Pairing] = Field([], description="`Loners:buncos`, `AE:buncos` or `Total:ignore`.")
    without: list[Literal["wins", "losses", "buncos"]] = Field([], description="The cards do not count this.")
    fix: list[Pairing] = Field([], description="`D63:Yolanda`: read this text in that cell.")
    skip: list[Answer] = Field([], description="Leave out a tab `Jan!`, a row `Jan!12` or a column `Jan!D`.")
    keep: list[Answer] = Field([], description="`Jan!`: this tab is an evening, though it looks like totals.")
    empty_seat: list[Answer] = Field([], description="`Bye`: this name stands for an empty seat.")
    year: int | None = Field(None, ge=FIRST_YEAR, le=LAST_YEAR, description="The year of a sheet of totals.")
    tab_date: list[TabDate] = Field([], description="`Jan!2026-01-13`: `date`, for one tab.")
    tab_year: list[TabYear] = Field([], description="`Old!2024`: `year`, for one tab.")
    tab_date_order: list[TabOrder] = Field([], description="`Jan!dmy`: `date_order`, for one tab.")

    period: list[Answer] = Field(
        [], description="The year or named season of totals. `Old!2024` for one tab, or for one title."
    )
    encoding: Annotated[str, Field(pattern="^[A-Za-z0-9_-]{1,30}$")] | None = Field(
        None, description="Of a text file that is not Unicode, such as cp1250."
    )
    first_row: list[FirstRow] = Field(
        [], description="`Jan!4`: the scores begin here. That tab is then read only by its `column` answers."
    )
    night: list[Night] = Field(
        [], description="With `first_row`. `Jan!12:2026-02-10`: another night begins here."
    )
    cell: list[Pairing] = Field([], description="`B10:wins`: each tab is one card, with this in that cell.")

    def period_for(self, *names: str | None) -> str | None:
        """For a title or a tab, or else for the whole file."""
        given = dict(answer.rpartition("!")[::2] for answer in self.period)
        return next((given[name] for name in (*names, "") if name in given), None)

    def for_tab(self, tab: str | None) -> "Answers":
        """An answer for this tab beats the one for the whole file."""
        own = {}
        per_tab = {"date": self.tab_date, "year": self.tab_year, "date_order": self.tab_date_order}
        for name, given in per_tab.items():
            for answer in given:
                which, _, value = answer.rpartition("!")
                if which == tab:
                    own[name] = value
        try:
            checked = Answers.model_validate(own)
        except ValueError:
            raise Impossible(f"The date or year given for “{tab}” cannot be right.", "tab_date") from None
        return self.model_copy(update={name: getattr(checked, name) for name in own})


class Column(Model):
    letter: str
    header: str
    field: str | None = Field(description="Null when the column is ignored.")
