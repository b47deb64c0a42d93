"""Lists of players: a podium's steps, and whom a long list shows before its fold."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from chalicelib.club.ranking import BoardPlace, PlayerLine
from chalicelib.core.names import MAX_CHARACTERS, unaccented
from chalicelib.core.wording import joined
from chalicelib.gateway.call import Call
from chalicelib.service.context import Context
from chalicelib.service.responses import Named


class Step(NamedTuple):
    rank: int
    value: float
    places: list[BoardPlace]


def podium(board: Sequence[BoardPlace]) -> list[Step]:
    """Players who tie share a step; after two firsts there is no second."""
    top = groupby((place for place in board if place.rank <= 3), key=lambda place: (place.rank, place.value))
    return [Step(rank, value, list(places)) for (rank, value), places in top]


def few(players: Sequence[BoardPlace | Named], most: int, of: int = 0) -> str:
    """Their names, or how many they are. They may be only the first `of` a crowd."""
    return (
        f"{max(of, len(players))} players" if len(players) > most else joined([each.name for each in players])
    )


def most(lines: Sequence[PlayerLine], column: str) -> int:
    return max((getattr(line, column) for line in lines), default=0)


Player = TypeVar("Player", bound=PlayerLine | Named)
ON_PAPER = 24  # rows of the noticeboard's sheet. A list that is no longer is never folded.
ON_SCREEN = 10


@dataclass(frozen=True)
class Shortlist(Generic[Player]):
    players: Sequence[Player]
    me: str | None
    is_whole: bool = False
    asked: str = ""
    only_in: dict[str, str] = field(default_factory=dict)  # by id, the class of a row for one medium

    def tie_cut(self, whole: Sequence[PlayerLine]) -> list[PlayerLine]:
        """Everyone in the tie that the screen's last row stops in the middle of, if it does."""
        if self.is_whole or self.asked or whole[ON_SCREEN].wins != whole[ON_SCREEN - 1].wins:
            return []
        return [line for line in whole if line.wins == whole[ON_SCREEN].wins]


def shortlist(call: Call, context: Context, players: Sequence[Player]) -> Shortlist[Player]:
    me = context.caller.player
    if len(players) <= ON_PAPER:
        return Shortlist(players, me, is_whole=True)
    if asked := call.asked("find")[:MAX_CHARACTERS].strip():
        return Shortlist(_called(players, asked), me, asked=asked)
    only_in = {player.id: "on-paper" for player in players[ON_SCREEN:ON_PAPER] if player.id != me}
    hers = [player for player in players[ON_PAPER:] if player.id == me]
    only_in |= {player.id: "screen-only" for player in hers}
    return Shortlist([*players[:ON_PAPER], *hers], me, only_in=only_in)


def _called(players: Sequence[Player], asked: str) -> list[Player]:
    """Any part of a name will do, in any order."""
    parts = _as_typed(asked).replace(",", " ").split()
    return [player for player in players if all(part in _as_typed(player.name) for part in parts)]


def _as_typed(name: str) -> str:
    """On a plain keyboard, in a hurry: Søren O'Brien is soren obrien."""
    from anyascii import anyascii  # kept out of a cold start

    return anyascii(unaccented(name)).lower().replace("'", "")
