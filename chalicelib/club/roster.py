"""Every player of a club, in one document so that names stay unique."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Literal

from chalicelib.club.initials import with_initial
from chalicelib.core.errors import Conflict, Impossible, NotFound
from chalicelib.core.model import Model
from chalicelib.core.names import checked_new_name, match_key
from chalicelib.game.limits import GHOST

MAX_PLAYERS = 2_000
Status = Literal["member", "sub", "retired"]


class Player(Model):
    name: str
    status: Status = "member"


class Roster(Model):
    players: dict[str, Player] = {}

    def player(self, player_id: str) -> Player:
        if player_id not in self.players:
            raise NotFound(f"This club has no player with the id {player_id}.", "player")
        return self.players[player_id]

    def name(self, player_id: str) -> str:
        if player_id in self.players:
            return self.players[player_id].name
        return "Ghost" if player_id == GHOST else player_id

    def is_sub(self, player_id: str) -> bool:
        return player_id in self.players and self.players[player_id].status == "sub"

    def ids_by_name(self) -> dict[str, str]:
        return {match_key(player.name): player_id for player_id, player in self.players.items()}

    def ids_of(self, names: Sequence[str]) -> list[str]:
        """An older roster may hold two names that look the same, so the exact spelling comes first."""
        exact = {player.name: player_id for player_id, player in self.players.items()}
        alike = self.ids_by_name() | {GHOST: GHOST}
        return [exact.get(name) or alike[match_key(name)] for name in names]

    def check_known(self, players: Sequence[str], field: str) -> None:
        for player in players:
            if player != GHOST and player not in self.players:
                raise Impossible(f"There is no player with the id {player} on the roster.", field)

    def adding(self, newcomers: Sequence[Player], new_id: Callable[[], str]) -> "Roster":
        players, known = dict(self.players), {GHOST, *self.ids_by_name()}
        for player in newcomers:
            if (key := match_key(player.name)) not in known:
                _check_new_name(player.name, "players")
                known.add(key)
                while (player_id := new_id()) in players:
                    pass
                players[player_id] = player
        if len(players) > MAX_PLAYERS:
            raise Impossible(f"A club can have at most {MAX_PLAYERS:,} players.", "players")
        return self.but(players=players)

    def editing(self, player_id: str, name: str | None = None, status: Status | None = None) -> "Roster":
        old = self.player(player_id)
        if name is not None and name != old.name:
            _check_new_name(name, "name")
            if match_key(name) == GHOST:
                raise Impossible("The name Ghost is kept for empty seats.", "name")
            if self.ids_by_name().get(match_key(name), player_id) != player_id:
                raise Conflict(
                    f"{name} is on the roster already. If they are one person, merge them.", "name"
                )
        new = Player(name=name or old.name, status=status or old.status)
        return self.but(players=self.players | {player_id: new})

    def erasing(self, player_ids: Sequence[str]) -> "Roster":
        taken = {match_key(p.name) for other, p in self.players.items() if other not in player_ids}
        labels = (f"Former player {number}" for number in range(1, MAX_PLAYERS + 1))
        free = (label for label in labels if match_key(label) not in taken)
        return self.but(
            players=self.players | {p: Player(name=next(free), status="retired") for p in player_ids}
        )

    def with_initials(self, but_for: Collection[str] = ()) -> "Roster":
        seen: Counter[str] = Counter()
        players = {}
        for player_id, player in self.players.items():
            short = with_initial(player.name)
            seen[short] += 1
            if seen[short] > 1:
                short = f"{short} ({seen[short]})"
            players[player_id] = player if player_id in but_for else player.but(name=short)
        return self.but(players=players)


def _check_new_name(name: str, field: str) -> None:
    try:
        checked_new_name(name)
    except ValueError as error:
        raise Impossible(f"{error}.", field) from None
