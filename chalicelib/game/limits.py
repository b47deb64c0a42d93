"""How large a game can be, and the id of an empty seat."""

from typing import Annotated

from pydantic import Field

GHOST = "ghost"
MAX_TABLES = 100
MAX_GAMES = 12
MAX_ROUNDS = 12
MAX_COUNT = 999
MAX_POINTS = 9_999

Count = Annotated[int, Field(strict=True, ge=0, le=MAX_COUNT)]
Points = Annotated[int, Field(strict=True, ge=0, le=MAX_POINTS)]
