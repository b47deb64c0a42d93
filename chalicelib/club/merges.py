"""Who is who. Documents keep the ids that they were written with, so that a merge can be undone."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple, NewType

from chalicelib.club.cards import Cards
from chalicelib.club.rounds import Place, Round
from chalicelib.core.model import Model

Person = NewType("Person", str)  # a player's id after merges


class Merges(dict[str, Person]):
    """Each merged spelling's id, and the person that it counts for in the end."""

    def __init__(self, merged_into: Mapping[str, str]) -> None:
        super().__init__()
        for player, into in merged_into.items():
            while into in merged_into:
                into = merged_into[into]
            self[player] = Person(into)

    def person(self, player: str) -> Person:
        return self.get(player, Person(player))

    def person_if_any(self, player: str | None) -> Person | None:
        return self.person(player) if player else None

    def people(self, players: Iterable[str]) -> list[Person]:
        """In their order, and each once."""
        return list(dict.fromkeys(map(self.person, players)))

    def spellings(self, player: str) -> set[str]:
        """Every id that counts for the same person."""
        person = self.person(player)
        return {person, *(spelling for spelling, into in self.items() if into == person)}

    def added_up(self, amounts: Mapping[str, int]) -> dict[str, int]:
        totals: Counter[str] = Counter()
        for player, amount in amounts.items():
            totals[self.person(player)] += amount
        return dict(totals)


def has_ring(merged_into: Mapping[str, str]) -> bool:

    try:
        TopologicalSorter({player: [into] for player, into in merged_into.items()}).prepare()
    except CycleError:
        return True
    return False


class Double(NamedTuple):
    one: str
    other: str
    what: str  # that both did


def card_holders(cards: Cards, merges: Merges) -> dict[str, str]:
    """For each person with a card, the id that it is under, which may have been merged into hers."""
    return {merges.person(player): player for player in cards.current()}


def doubles(rounds: Mapping[Place, Round], cards: Cards, merges: Mapping[str, str]) -> Iterator[Double]:
    if not merges:
        return
    groups = {"have a card": list(cards.current())}
    for place, played in rounds.items():
        sat = [player for result in played.results().values() for player in result.players]
        groups[f"sat in game {place.game}, round {place.round}"] = sat
    for what, players in groups.items():
        first: dict[str, str] = {}
        for player in players:
            other = first.setdefault(merges.get(player, player), player)
            if other != player:
                yield Double(other, player, what)


def mentioned(document: object, players: Collection[str]) -> set[str]:
    return {text for text in _texts(document) if text in players}


def renamed(value: Any, to: Mapping[str, str]) -> Any:
    """JSON with other players' ids in it."""
    if isinstance(value, str):
        return to.get(value, value)
    if isinstance(value, dict):
        return {renamed(key, to): renamed(each, to) for key, each in value.items()}
    return [renamed(each, to) for each in value] if isinstance(value, list) else value


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Model):
        yield from _texts(list(vars(value).values()))
    elif isinstance(value, dict):
        yield from _texts(list(value.items()))
    elif isinstance(value, list | tuple | set | frozenset):
        for part in value:
            yield from _texts(part)
