"""One round of one game. All its tables share a document, so nobody can sit at two of them."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from chalicelib.core.errors import Conflict
from chalicelib.core.model import Model
from chalicelib.core.versions import History, Stamp, etag_of
from chalicelib.core.wording import counted
from chalicelib.game.judging import NameOf
from chalicelib.game.results import Result
from chalicelib.game.rules import HouseRules
from chalicelib.game.seating import Chair, Seats, as_played, tables_for, without
from chalicelib.game.turns import pack, unpack


class Place(NamedTuple):
    game: int
    round: int

    def before(self, rules: HouseRules) -> "Place | None":
        if self.round > 1:
            return Place(self.game, self.round - 1)
        if self.game > 1:
            return Place(self.game - 1, len(rules.targets))
        return None

    def after(self, rules: HouseRules) -> "Place":
        if self.round < len(rules.targets):
            return Place(self.game, self.round + 1)
        return Place(self.game + 1, 1)

    @property
    def spoken(self) -> str:
        return f"game {self.game}, round {self.round}"


FIRST = Place(1, 1)
MAX_EARLIER_SEATS = 50  # for each table, so that the results always have room


class Timer(Model):
    seconds: int
    ends_at: datetime


_UNREPORTED = History[Result].model_construct()


class Round(Model):
    tables: dict[int, History[Result]] = {}
    # Rolls and roll-off, packed, and for the current version only: counting never reads them,
    # and ten versions of a hundred tables would not fit one item.
    dice: dict[int, tuple[str, str]] = {}
    # How many tables there were when the round began, and who had been ticked by then.
    expected: int = 0
    listed: list[str] = []
    started: bool = False  # by a phone, the host or the timer; a first result begins a round too
    seating: list[Seats] | None = None  # once it is stored, a correction of earlier rounds moves nobody
    placed: list[tuple[str, Chair]] = []  # the host's moves, in order, before the seats were stored
    vacated: dict[str, Chair] = {}  # by those who left during it, in case one comes back
    earlier_seats: dict[int, list[Seats]] = {}  # each table's, before each change, for a phone that missed it
    given_up: list[int] = []
    timer: Timer | None = None
    on_paper: bool = False  # over without a result, since each player marks her own card

    @property
    def has_begun(self) -> bool:
        return self.started or self.on_paper or self.seating is not None or self.has_results

    @property
    def has_results(self) -> bool:
        return any(history.current for history in self.tables.values())

    def forgetting(self, players: Collection[str]) -> "Round":
        """A seat that someone had only for a while does not say that she played."""
        vacated = {player: chair for player, chair in self.vacated.items() if player not in players}
        earlier = {table: without(were, *players) for table, were in self.earlier_seats.items()}
        return self.but(vacated=vacated, earlier_seats=earlier)

    def history(self, table: int) -> History[Result]:
        return self.tables.get(table) or _UNREPORTED

    def results(self, merges: Mapping[str, str] | None = None) -> dict[int, Result]:
        found = {}
        for table in sorted(self.tables):
            if result := self.tables[table].current:
                found[table] = result.with_players(merges) if merges else result
        return found

    def last_known(self, merges: Mapping[str, str]) -> dict[int, Result]:
        """With voided tables as they stood before the void."""
        versions = (
            (table, version.value) for table, history in self.tables.items() for version in history.versions
        )
        return {table: result.with_players(merges) for table, result in versions if result}

    @property
    def etag(self) -> str:
        return etag_of([(table, self.tables[table].etag) for table in sorted(self.tables)])

    def with_dice(self, table: int) -> Result | None:
        result = self.history(table).current
        if result is None or table not in self.dice:
            return result
        rolls, roll_off = map(unpack, self.dice[table])
        return result.but(rolls=rolls or None, roll_off=roll_off or None)

    def was_voided(self, table: int, result: Result) -> bool:
        return self.history(table).was_voided(result.same_score)

    def recording(
        self, changes: Mapping[int, Result | None], stamp: Stamp, listed: Sequence[str] = (), playing: int = 0
    ) -> "Round":
        tables, dice = dict(self.tables), {t: rolled for t, rolled in self.dice.items() if t not in changes}
        for table, new in changes.items():
            tables[table] = self.history(table).then(new and new.but(rolls=None, roll_off=None), stamp)
            if new and (new.rolls or new.roll_off):
                dice[table] = pack(new.rolls or []), pack(new.roll_off or [])
        recorded = self._remembering_seats(changes).but(tables=tables, dice=dice, on_paper=False)
        if self.has_results or self.seating is not None:
            return recorded
        return recorded.but(expected=tables_for(playing), listed=list(listed))

    def _remembering_seats(self, changes: Mapping[int, Result | None]) -> "Round":
        """A void takes away the score, not who sat there."""
        voided = {table for table, new in changes.items() if new is None}
        if self.seating is None or not voided:
            return self
        sat = {table: result.seats for table, result in self.results().items() if table in voided}
        return self.but(seating=as_played(self.seating, sat))

    def check_seated_once(
        self, changed: Mapping[int, object], merges: Mapping[str, str], name: NameOf
    ) -> None:
        seated: dict[str, int] = {}
        # Unchanged tables first, so that the message points at where she is already.
        for table, result in sorted(self.results(merges).items(), key=lambda item: item[0] in changed):
            for player in result.players:
                if seated.setdefault(player, table) != table and table in changed:
                    raise Conflict(
                        f"{name(player)} already sits at table {seated[player]} in this round.",
                        "players",
                        player=player,
                        table=seated[player],
                        code="seated_elsewhere",
                    )


def describe(result: Result, name: NameOf) -> str:
    first, second = (result.b, result.a) if result.winner == "b" else (result.a, result.b)
    verb = "tied with" if result.winner == "tie" else "beat"
    text = f"{' & '.join(map(name, first.players))} {verb} {' & '.join(map(name, second.players))}"
    if first.points is not None:
        text += f", {first.points} to {second.points}"
        if first.points == second.points and result.winner != "tie":
            text += " on a roll-off"
    for counts, noun in ((result.buncos, "bunco"), (result.mini_buncos, "mini bunco")):
        text += "".join(f"; {name(player)} {counted(count, noun)}" for player, count in counts.items())
    return text
