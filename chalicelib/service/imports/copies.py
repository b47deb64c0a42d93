"""Tell a corrected copy of a stored evening from more of that evening, or from another night."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from chalicelib.club.cards import Card
from chalicelib.club.rounds import Place
from chalicelib.core.versions import Version
from chalicelib.game.limits import GHOST
from chalicelib.game.results import Result
from chalicelib.service.context import Context
from chalicelib.sheets.checks import ALIKE, ENOUGH, same_wins
from chalicelib.sheets.rows import Row
from chalicelib.store import kinds

Slot = str | tuple[Place, int]  # whose card, or which table
Score = Card | Result


@dataclass
class SheetNight:
    row: Row
    scores: dict[Slot, Score] = field(default_factory=dict)


class Missing(NamedTuple):
    scores: dict[Slot, Score]
    corrected: bool  # else the sheet is only a part of the evening


class Copies:
    def __init__(self, context: Context) -> None:
        self._context, self._merges = context, context.merges

    def missing(self, evening_id: str, night: SheetNight) -> Missing:
        """Stored scores that the sheet lacks, of the kinds that it has."""
        stored = self._stored(evening_id, night)
        lacking = {slot: v.value for slot, v in stored.items() if slot not in night.scores and v.value}
        same = [v for slot, v in stored.items() if self._same(v.value, night.scores.get(slot))]
        repeated = len(stored) - len(lacking)
        if not lacking or not same or repeated < len(lacking):
            return Missing(lacking, corrected=False)
        added = [score for slot, score in night.scores.items() if slot not in stored]
        renamed = any(self._same(old, new) for old in lacking.values() for new in added)
        # What was saved at another time was never in this sheet, so it cannot have been taken out of it.
        times = {version.at for version in same}
        together = any(abs((stored[s].at - at).total_seconds()) <= 1 for s in lacking for at in times)
        return Missing(lacking, corrected=renamed or (together and repeated > 2 * len(lacking)))

    def twins(self, nights: Mapping[str, SheetNight], others: list[str]) -> dict[str, str]:
        """For each new evening, the stored one among `others` that has nearly all the same scores."""
        known = self._context.roster.players.keys()
        nights = {i: night for i, night in nights.items() if _weight(night) >= ENOUGH}
        nights = {i: night for i, night in nights.items() if not known.isdisjoint(_players(night))}
        index = self._index(nights, others) if nights else {}
        found: dict[str, str] = {}
        for evening_id, night in nights.items():
            votes: dict[str, int] = {}
            probes = [(slot, score) for slot, score in night.scores.items() if _is_probe(slot, night)]
            for slot, score in probes:
                for other in index.get((slot, _gist(score)), []):
                    votes[other] = votes.get(other, 0) + 1
            likely = [o for o in votes if 2 * votes[o] >= len(probes) and o not in found.values()]
            likely.sort(key=lambda other: -votes[other])
            if twin := next((other for other in likely[:3] if self._alike(other, night)), None):
                found[evening_id] = twin
        return found

    def told_otherwise(self, night: SheetNight, others: list[str]) -> str | None:
        """A stored evening of those days that gives the same wins, as cards, as tables or as a month."""
        day, wins = night.row.when.day, Counter[str]()
        for slot, score in night.scores.items():
            if isinstance(score, Card):
                wins[self._merges.get(str(slot), str(slot))] += score.wins
            else:
                for side, team in score.with_players(self._merges).sides():
                    wins.update({player: side == score.winner for player in team.players if player != GHOST})
        for other in others:
            stored = self._context.find_evening(other)
            if stored and (abs(stored.date - day).days < 7 or stored.date == day.replace(day=1)):
                totals = self._context.night(other).totals(self._context.cards(other))
                if same_wins(wins, {player: each.wins for player, each in totals.items()}):
                    return other
        return None

    def _index(self, nights: Mapping[str, SheetNight], others: list[str]) -> dict[object, list[str]]:
        """Of cards and first rounds only, read in one go."""
        context, index = self._context, dict[object, list[str]]()
        probes = {slot for night in nights.values() for slot in night.scores if _is_probe(slot, night)}
        places = sorted({slot[0] for slot in probes if not isinstance(slot, str)})[:2]
        with_cards = others if any(isinstance(slot, str) for slot in probes) else []
        rounds = [kinds.round_at(context.generation, other, place) for other in others for place in places]
        context.docs.fetch(*rounds, *(kinds.CARDS.of(context.generation, other) for other in with_cards))
        for other in with_cards:
            for player, card in context.cards(other).current().items():
                index.setdefault((player, _gist(card)), []).append(other)
        for other in others:
            for place in places:
                for table, result in context.round(other, place).results(self._merges).items():
                    index.setdefault(((place, table), _gist(result)), []).append(other)
        return index

    def _alike(self, evening_id: str, night: SheetNight) -> bool:
        stored = self._stored(evening_id, night)
        same = sum(self._same(version.value, night.scores.get(slot)) for slot, version in stored.items())
        return same >= ALIKE * max(len(stored), len(night.scores))

    def _stored(self, evening_id: str, night: SheetNight) -> dict[Slot, Version[Card] | Version[Result]]:
        found: dict[Slot, Version[Card] | Version[Result]] = {}
        if any(isinstance(slot, str) for slot in night.scores):
            for player, card in self._context.cards(evening_id).players.items():
                found[player] = card.versions[-1]
        if not all(isinstance(slot, str) for slot in night.scores):
            for place, played in self._context.rounds(evening_id).items():
                for table, result in played.tables.items():
                    found[place, table] = result.versions[-1]
        return {slot: version for slot, version in found.items() if version.value}

    def _same(self, one: Score | None, other: Score | None) -> bool:
        if isinstance(one, Result) and isinstance(other, Result):
            return one.with_players(self._merges).same_score(other.with_players(self._merges))
        return one is not None and one == other


def _is_probe(slot: Slot, night: SheetNight) -> bool:
    first = next(iter(night.scores))
    return isinstance(slot, str) or (not isinstance(first, str) and slot[0] == first[0])


def _gist(score: Score) -> object:
    if isinstance(score, Card):
        return score.wins, score.losses, score.buncos
    return frozenset((frozenset(team.players), team.points) for _, team in score.sides())


def _weight(night: SheetNight) -> int:
    """Points make a result far less likely to come again."""
    return sum(2 if isinstance(s, Result) and s.a.points is not None else 1 for s in night.scores.values())


def _players(night: SheetNight) -> list[str]:
    seats = (
        score.seats if isinstance(score, Result) else [str(slot)] for slot, score in night.scores.items()
    )
    return [player for players in seats for player in players]
