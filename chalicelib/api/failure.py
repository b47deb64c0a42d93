"""An error as the OpenAPI document shows it, with the fields that only some refusals add."""

from typing import Any

from pydantic import Field

from chalicelib.club.cards import Card
from chalicelib.club.periods import Season
from chalicelib.game.results import Result
from chalicelib.gateway import problems as gateway
from chalicelib.service.evenings.evenings import EveningView
from chalicelib.service.play.results import RoundView
from chalicelib.service.roster.merges import LaterScores
from chalicelib.sheets.accounts import SheetOutline
from chalicelib.sheets.problems import Problem


class Failure(gateway.Failure):
    """What went wrong. The fields after `request_id` come only where they apply."""

    stored: Result | EveningView | RoundView | Season | Card | dict[str, Any] | None = Field(
        None,
        description="What is stored instead. A player, a contact or a club's settings is a plain object.",
    )
    etag: str | None = Field(None, description="Send it as If-Match to replace what is stored.")
    problems: list[Problem] = Field(default_factory=list, description="With `import_problems`.")
    sheets: list[SheetOutline] = Field(default_factory=list, description="With `import_problems`.")
    player: str | None = Field(None, description="With `seated_elsewhere`: who.")
    table: int | None = Field(None, description="With `seated_elsewhere`: where she sits.")
    waiting_for: list[int] = Field(default_factory=list, description="With `round_not_ready`: the tables.")

    besides: list[str] = Field(default_factory=list, description="With `date_taken`: that date's evenings.")
    evenings: list[LaterScores] = Field(default_factory=list, description="With `whose_scores`.")
    warnings: list[str] = Field(default_factory=list, description="With `unseen_warnings`: all of them.")
    done: int | None = Field(None, description="With `total`: how far a club's restore or upgrade has got.")
    total: int | None = None
