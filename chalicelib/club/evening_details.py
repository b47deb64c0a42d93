"""What a request may say of an evening. The stored shape is apart, so these limits can tighten."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

from chalicelib.club.periods import Day
from chalicelib.core.model import Cents, Editable, Flag, Id
from chalicelib.core.names import Name
from chalicelib.game.limits import MAX_GAMES, MAX_TABLES
from chalicelib.game.prize_list import MAX_PRIZES, PrizeId, TiedPrizeId
from chalicelib.game.rules import SensibleRules

PLAN_FIELDS = ("time", "place", "note", "seats", "cancelled")
PRIVATE_FIELDS = ("place", "note")
CALENDAR_FIELDS = ("date", "time", "title", "host", "place", "note", "cancelled", "deleted_at")


def _checked_time(text: str) -> str:
    if not re.fullmatch("([01][0-9]|2[0-3]):[0-5][0-9]", text):
        raise ValueError("Give the time on the 24-hour clock, such as 19:00")
    return text


def _checked_text(text: str) -> str:
    lines = "\n".join(text.strip().splitlines())
    if any(unicodedata.category(c) in ("Cc", "Cs") and c not in "\n\t" for c in lines):
        raise ValueError("This cannot hold control characters")
    return lines


Time = Annotated[str, AfterValidator(_checked_time)]
Venue = Annotated[str, Field(max_length=300), AfterValidator(_checked_text)]
Note = Annotated[str, Field(max_length=1000), AfterValidator(_checked_text)]
SeatCount = Annotated[int, Field(strict=True, ge=1, le=4 * MAX_TABLES)]


def clock_time(time: str) -> str:
    """19:00 is 7 pm."""
    hour, minute = map(int, time.split(":"))
    half = "am" if hour < 12 else "pm"
    return f"{hour % 12 or 12}:{minute:02}".removesuffix(":00") + f" {half}"


class EveningDetails(Editable):
    """A field that is left out keeps its stored value. A new evening is dated today in the club's zone."""

    read_only = frozenset({"id", "planned"})

    date: Day | None = None
    players: Annotated[list[Id], Field(max_length=4 * MAX_TABLES)] = Field([], description="Who came.")
    title: Name | None = None
    host: Id | None = None
    closed: Flag = False
    in_standings: Flag = Field(True, description="A new fundraiser is out of them, unless this is sent.")
    pot_cents: Cents | None = Field(None, description="Without it: the buy-in times the players.")
    traveller: Id | None = None
    door_prize: Id | None = None
    roll_offs: dict[TiedPrizeId, Id] = Field(
        {}, description="Who won the roll-off for a tied prize, by its id."
    )
    recorded_winners: dict[PrizeId, Id] = Field(
        {}, max_length=2 * MAX_PRIZES, description="Who won each prize of the category `recorded`, by its id."
    )
    rules: SensibleRules | None = Field(
        None, description="They start as the club's. Those that are named change."
    )
    time: Time | None = Field(None, description="In the club's zone, such as 19:00.")
    place: Venue | None = Field(
        None, description="Null for whoever may not see it. A change of `host` without it clears it."
    )
    note: Note | None = Field(None, description="Private, and cleared, as `place` is.")
    seats: SeatCount | None = None
    cancelled: Flag = False
    fundraiser: Flag = Field(False, description="It has a door, and nobody's first table changes.")
    games: Annotated[int, Field(strict=True, ge=1, le=MAX_GAMES)] | None = Field(
        None, description="With it, a card needs no `losses`. Changing it recounts the losses of whole cards."
    )
    collect_cards: Flag = Field(False, description="Members may hand in their own cards.")

    def people(self) -> dict[str, list[str]]:
        single = {field: getattr(self, field) for field in ("host", "traveller", "door_prize")}
        named = {field: [player] for field, player in single.items() if player}
        named["recorded_winners"] = list(self.recorded_winners.values())
        return {"players": self.players, "roll_offs": list(self.roll_offs.values()), **named}
