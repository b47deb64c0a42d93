"""An evening: when it was, who came, and what was written down for the prizes."""

from collections.abc import Sequence
from datetime import date as Date
from datetime import datetime
from typing import Annotated

from pydantic import Field

from chalicelib.club.keys import KeyRecord
from chalicelib.club.periods import Day
from chalicelib.core.errors import Impossible
from chalicelib.core.model import Cents, Editable, Flag, Id, Model
from chalicelib.core.names import Name
from chalicelib.game.limits import GHOST, MAX_TABLES
from chalicelib.game.moving import Seats
from chalicelib.game.rules import Category, HouseRules, SensibleRules
from chalicelib.game.seating import fit, tables_for

MAX_DATE_MOVES = 100
KEPT_HAND_OVERS = 10


class EveningDetails(Editable):
    """A field that is left out keeps its stored value. A new evening is dated today in the club's zone."""

    read_only = frozenset({"id"})

    date: Day | None = None
    players: Annotated[list[Id], Field(max_length=4 * MAX_TABLES)] = Field([], description="Who came.")
    title: Name | None = None
    host: Id | None = None
    closed: Flag = False
    in_standings: Flag = True
    pot_cents: Cents | None = Field(None, description="Without it: the buy-in times the players.")
    traveller: Id | None = None
    door_prize: Id | None = None
    roll_offs: dict[Category, Id] = Field({}, description="Who won the roll-off for a tied prize.")
    rules: SensibleRules | None = Field(
        None, description="They start as the club's. Those that are named change."
    )

    def people(self) -> dict[str, list[str]]:
        single = {field: getattr(self, field) for field in ("host", "traveller", "door_prize")}
        named = {field: [player] for field, player in single.items() if player}
        return {"players": self.players, "roll_offs": list(self.roll_offs.values()), **named}


class HandOver(Model):
    id: str
    at: datetime
    player: str | None = None


class Evening(Model):
    date: Date
    rules: HouseRules
    players: list[str] = []
    title: str | None = None
    host: str | None = None
    closed: bool = False
    in_standings: bool = True
    pot_cents: int | None = None
    traveller: str | None = None
    door_prize: str | None = None
    roll_offs: dict[Category, str] = {}
    # Every one is kept, so that a handler that runs late still empties the right tally.
    former_dates: list[Date] = []
    rolled_off_among: dict[Category, list[str]] = {}
    hand_overs: list[HandOver] = []
    left: list[str] = []
    first_seating: list[Seats] = []
    keys: list[KeyRecord] = []
    edition: int = 0  # rises when the standings must follow, so that a key or a title recounts nothing

    def edited(self, details: EveningDetails) -> "Evening":
        changes = details.given()
        day = changes.pop("date", None) or self.date
        rules = self.rules.but(**sent.given()) if (sent := changes.pop("rules", None)) else self.rules
        players = [player for player in changes.pop("players", self.players) if player != GHOST]
        edited = self.but(**changes, rules=rules)._on(day)._with(players)
        if (edited.date, edited.in_standings) != (self.date, self.in_standings):
            return edited.but(edition=self.edition + 1)
        return edited

    def handing_over(self, hand_over_id: str, new: HandOver | None) -> "Evening":
        """Adds, replaces or takes back one hand-over. The traveller is with the latest that is left."""
        others = [each for each in self.hand_overs if each.id != hand_over_id]
        kept = sorted([*others, new] if new else others, key=lambda each: each.at)[-KEPT_HAND_OVERS:]
        return self.but(hand_overs=kept, traveller=kept[-1].player if kept else None)

    def _on(self, day: Date) -> "Evening":
        former = sorted({*self.former_dates, self.date} - {day})
        if len(former) > MAX_DATE_MOVES:
            raise Impossible(f"An evening can be moved to at most {MAX_DATE_MOVES} other dates.", "date")
        return self.but(date=day, former_dates=former)

    def _with(self, players: Sequence[str]) -> "Evening":
        if set(players) == set(self.players):
            return self
        left = [player for player in dict.fromkeys(self.left + self.players) if player not in players]
        # A table is not taken away here: whether it may go depends on whether the round has begun.
        shrinks = tables_for(len(players)) < len(self.first_seating)
        seating = self.first_seating if shrinks else fit(self.first_seating, players)
        return self.but(players=list(players), left=left, first_seating=seating)
