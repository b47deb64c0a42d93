"""Paper scorecards: each player's own totals for one evening."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from chalicelib.core.errors import Impossible
from chalicelib.core.model import Editable, Model
from chalicelib.core.versions import History, Stamp
from chalicelib.game.limits import MAX_TABLES, Count

MAX_CARDS = 4 * MAX_TABLES


class Card(Editable):
    read_only = frozenset({"player", "version", "etag", "recorded_at", "warnings"})

    wins: Count
    losses: Count
    buncos: Count
    ties: Count = 0
    mini_buncos: Count = 0
    points: Annotated[int, Field(strict=True, ge=0, le=999_999)] = 0


class Cards(Model):
    players: dict[str, History[Card]] = {}

    def history(self, player: str) -> History[Card]:
        return self.players.get(player) or History[Card]()

    def current(self) -> dict[str, Card]:
        return {player: history.current for player, history in self.players.items() if history.current}

    def was_voided(self, player: str, card: Card) -> bool:
        return self.history(player).was_voided(lambda old: old == card)

    def recording(self, changes: Mapping[str, Card | None], stamp: Stamp) -> "Cards":
        players = self.players | {
            player: self.history(player).then(new, stamp) for player, new in changes.items()
        }
        if len(players) > MAX_CARDS:
            raise Impossible(f"An evening can have at most {MAX_CARDS} cards.", "player")
        return self.but(players=players)
