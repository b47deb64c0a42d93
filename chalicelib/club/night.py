"""An evening's progress: which round is on, who is due in it, and which tables are still out."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from chalicelib.club.cards import Cards
from chalicelib.club.evening import Evening
from chalicelib.club.merges import Merges, Person
from chalicelib.club.rounds import FIRST, Place, Round
from chalicelib.club.tallies import ByPlayer, count_cards, count_rounds, evening_totals
from chalicelib.game.limits import GHOST, MAX_GAMES, MAX_TABLES
from chalicelib.game.results import Result
from chalicelib.game.seating import Seats, as_played, each_once, settled, tables_for, with_missed

UNPLAYED = Round.model_construct()


@dataclass(frozen=True)
class Night:
    """All players are given by the id that they count for after merges."""

    evening: Evening
    rounds: dict[Place, Round]
    merges: Merges
    _results: dict[Place, dict[int, Result]] = field(default_factory=dict, init=False, compare=False)
    _still_out: dict[Place, list[int]] = field(default_factory=dict, init=False, compare=False)

    def with_round(self, place: Place, played: Round) -> "Night":
        return Night(self.evening, self.rounds | {place: played}, self.merges)

    @cached_property
    def here(self) -> list[Person]:
        """Who is ticked now, or stayed to the end."""
        return self.merges.people(self.evening.players)

    @cached_property
    def came(self) -> list[Person]:
        """With those who left after a round."""
        return self.merges.people(self.evening.came)

    @cached_property
    def gone(self) -> set[Person]:
        return set(self.merges.people(self.evening.left)).difference(self.here)

    def attended(self, played: Collection[str]) -> list[str]:
        """Who came, going by the scores too: a stand-in did, and the player whose seat she took did not."""
        stand_ins = [player for player in played if player not in self.came]
        replaced = [player for player in self.came if player not in played][: len(stand_ins)]
        return [player for player in self.came if player not in replaced] + stand_ins

    def totals(self, cards: Cards) -> ByPlayer:
        rounds = count_rounds(self.rounds.values())
        return evening_totals(rounds, count_cards(cards.current()), self.merges)

    def round(self, place: Place | None) -> Round:
        return self.rounds.get(place, UNPLAYED) if place else UNPLAYED

    def before(self, place: Place) -> Place | None:
        return place.before(self.evening.rules)

    def results(self, place: Place | None) -> dict[int, Result]:
        if place is None:
            return {}
        if place not in self._results:
            self._results[place] = self.round(place).results(self.merges)
        return self._results[place]

    def all_results(self, before: Place | None = None) -> Iterator[Result]:
        for place in sorted(self.rounds):
            if before is None or place < before:
                yield from self.results(place).values()

    def as_recorded(self) -> Iterator[Result]:
        """Before merges."""
        if not self.merges:
            return self.all_results()
        return (result for played in self.rounds.values() for result in played.results().values())

    def current(self) -> Place:
        place = next(filter(self._has_tables, sorted(self.rounds, reverse=True)), FIRST)
        if self.is_over(place):
            following = place.after(self.evening.rules)
            return following if following.game <= MAX_GAMES else place
        # A table that has run ahead does not take the others with it.
        while not self.can_be_seated(place):
            place = self.before(place) or FIRST
        return place

    def next_to_begin(self) -> Place:
        place = self.current()
        while self.round(place).has_begun:
            place = place.after(self.evening.rules)
        return place

    @property
    def has_begun(self) -> bool:
        return self.next_to_begin() != FIRST

    def door_seating(self, place: Place) -> list[Seats] | None:
        """The tables that a fundraiser's guests were told. None for any other round."""
        if place != FIRST or not self.evening.fundraiser or not self.evening.first_seating:
            return None
        given = each_once([self.people(seats) for seats in self.evening.first_seating])
        return settled(given, list(dict.fromkeys(self.people(self.evening.there_for(FIRST)))), {})

    def is_over(self, place: Place) -> bool:
        return self._has_tables(place) and not self.still_out(place)

    def _has_tables(self, place: Place) -> bool:
        played = self.round(place)
        return played.on_paper or played.seating is not None or bool(self.results(place))

    def is_on_paper(self, place: Place) -> bool:
        """Nobody has told us who won the round before, so only the room knows who sits where."""
        return self.round(self.before(place)).on_paper and not self._has_tables(place)

    @property
    def is_played_out(self) -> bool:
        """Its last game is over, and nobody has begun another."""
        place, games = self.current(), self.evening.games or MAX_GAMES
        if place.game > games:
            return not self.round(place).has_begun
        return self.is_over(place)

    def can_be_seated(self, place: Place) -> bool:
        before = self.before(place)
        if before is None or self.round(place).seating is not None or self.is_over(before):
            return True
        # Once people have moved, a void does not move them back.
        reported = self.round(before).tables.keys()
        return bool(self.results(place) and self.results(before)) and reported >= set(self.still_out(before))

    def listed(self, place: Place) -> list[str]:
        """Who is ticked for this round, as recorded."""
        played = self.round(place)
        if played.seating is None and not self.results(place):
            return self.evening.there_for(place)
        return [player for player in played.listed if self.evening.is_there(player, place)]

    def due(self, place: Place, listed: list[str] | None = None) -> list[str]:
        """Who is ticked, and whoever else really sat in the round before, unless she has left."""
        came = self.people(self.listed(place) if listed is None else listed)
        before = self.before(place)
        sat = self._sat(before)
        known = set(self.people(self.evening.players + self.evening.left))
        walk_ins = [player for player in sat if player not in known]
        # Someone who sat in for a ticked player takes her place; she needs no table of her own.
        absent = [player for player in self.people(self.round(before).listed) if player not in sat]
        replaced = [player for player in absent if player in came][: len(walk_ins)]
        playing = [player for player in dict.fromkeys(came + walk_ins) if player not in replaced]
        ghosts = -len(playing) % 4
        return (playing + replaced[:ghosts])[: 4 * MAX_TABLES]

    def still_out(self, place: Place) -> list[int]:
        if place not in self._still_out:
            self._still_out[place] = self._tables_out(place)
        return list(self._still_out[place])

    def _tables_out(self, place: Place) -> list[int]:
        played, reported = self.round(place), self.results(place)
        if played.on_paper:
            return []
        if self.door_seating(place):
            return sorted(self._out_at_the_door().difference(played.given_up))
        if played.seating is None and not reported:
            return list(range(1, tables_for(len(self.due(place))) + 1))
        unreported, unseated = self._unreported(place)
        # One player alone is a latecomer or a no-show, not a table that has yet to report.
        if reported and unseated <= 1:
            unreported = set()
        if not played.expected:  # nobody was ticked, so only the tables' numbers tell
            unreported |= set(range(1, max(reported, default=0))) - reported.keys()
        return sorted(unreported.difference(played.given_up))

    def gaps(self) -> dict[Place, list[int]]:
        """The tables that are missing from rounds that were played, even if their players have left since."""
        found, current = {}, self.current()
        for place, played in sorted(self.rounds.items()):
            if not played.tables and place >= current and not played.given_up:
                continue
            lacking = {*played.given_up, *self._voided(place)} - self.results(place).keys()
            if self.results(place) or played.seating is not None:
                lacking.update(self.still_out(place))
            if lacking:
                found[place] = sorted(lacking)
        return found

    def stored_seating(self, place: Place) -> list[Seats] | None:
        stored = self.round(place).seating
        if stored is None:
            return None
        if self.merges:
            stored = each_once([self.people(seats) for seats in stored])
        if given := self.door_seating(place):
            stored = with_missed(stored, given, self.people(self.round(place).listed))
        return self.as_played(place, stored)

    def as_played(self, place: Place, seating: list[Seats]) -> list[Seats]:
        """A result says who really sat there."""
        return as_played(seating, {table: result.seats for table, result in self.results(place).items()})

    def with_voided(self, place: Place, seating: list[Seats]) -> list[Seats]:
        return as_played(seating, {table: result.seats for table, result in self._voided(place).items()})

    def people(self, players: list[str]) -> list[str]:
        """Seat for seat, so one person may stand twice."""
        return [self.merges.person(player) for player in players]

    def _out_at_the_door(self) -> set[int]:
        """Even a guest who is alone at her table plays, and an empty table is not waited for."""
        tables = self.stored_seating(FIRST) or self.as_played(FIRST, self.door_seating(FIRST) or [])
        in_use = {table for table, seats in enumerate(tables, 1) if set(seats) != {GHOST}}
        return in_use - self.results(FIRST).keys()

    def _unreported(self, place: Place) -> tuple[set[int], int]:
        """The tables without a result, and how many players are in none."""
        played, reported = self.round(place), self.results(place)
        if played.seating is None:
            if reported.keys() >= set(range(1, played.expected + 1)):
                return set(), 0
            unseated = set(self.due(place)).difference(self._sat(place))
            return set(range(1, played.expected + 1)) - reported.keys(), len(unseated)
        if reported.keys() >= {*range(1, len(played.seating) + 1), *played.tables}:
            return set(), 0
        waiting = {
            table: set(seats) - {GHOST}
            for table, seats in enumerate(self.stored_seating(place) or [], 1)
            if table not in reported
        }
        return {table for table in waiting if waiting[table]}, len(set().union(*waiting.values()))

    def _voided(self, place: Place) -> dict[int, Result]:
        played, reported = self.round(place), self.results(place)
        if len(reported) == len(played.tables):
            return {}
        sat = {player for result in reported.values() for player in result.players}
        known = played.last_known(self.merges)
        return {table: result for table, result in known.items() if sat.isdisjoint(result.players)}

    def _sat(self, place: Place | None) -> dict[str, None]:
        sat = [player for result in self.results(place).values() for player in result.seats]
        if place and self.round(place).given_up:
            seating = self.stored_seating(place) or []
            sat += [player for seats in seating for player in seats]
        return dict.fromkeys(player for player in sat if player != GHOST)
