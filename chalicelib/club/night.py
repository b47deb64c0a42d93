"""An evening under way: which round is on, who is still out, and who sits where next."""

from collections.abc import Iterator
from dataclasses import dataclass

from chalicelib.club.evening import Evening
from chalicelib.club.rounds import Place, Round
from chalicelib.game.limits import GHOST, MAX_GAMES, MAX_TABLES
from chalicelib.game.moving import Seats, move, partnerships
from chalicelib.game.results import Result
from chalicelib.game.seating import fit, tables_for


@dataclass(frozen=True)
class Night:
    """All players are given by the id that they count for after merges."""

    evening: Evening
    rounds: dict[Place, Round]
    aliases: dict[str, str]

    def results(self, place: Place | None) -> dict[int, Result]:
        return self.rounds[place].results(self.aliases) if place in self.rounds else {}

    def all_results(self, before: Place | None = None) -> Iterator[Result]:
        for place in sorted(self.rounds):
            if before is None or place < before:
                yield from self.results(place).values()

    def as_recorded(self) -> Iterator[Result]:
        """Before merges."""
        for played in self.rounds.values():
            yield from played.results().values()

    def present(self, place: Place) -> list[str]:
        """Who came, and whoever else really sat in the round before, unless she has left."""
        came, left = self._people(self.evening.players), set(self._people(self.evening.left))
        before = place.before(self.evening.rules)
        sat, was_due = (
            self._seated(before),
            self._people(self.rounds[before].listed) if before in self.rounds else [],
        )
        known = left.union(came)
        unlisted = [player for player in sat if player not in known]
        # Someone who sat in for a listed player takes her place; she needs no table of her own.
        replaced = [player for player in was_due if player not in sat and player not in left][: len(unlisted)]
        playing = list(dict.fromkeys(player for player in came + unlisted if player not in replaced))
        return (playing + replaced[: -len(playing) % 4])[: 4 * MAX_TABLES]

    def table_count(self, place: Place) -> int:
        results = self.results(place)
        if not results:
            return tables_for(len(self.present(place)))
        # One player alone is a latecomer or a no-show, not a table that has yet to report.
        return max(*results, self.rounds[place].expected if self._unseated(place) > 1 else 0)

    def still_out(self, place: Place) -> list[int]:
        reported = self.results(place)
        if reported and self.rounds[place].expected and not self._unseated(place):
            return []  # even with a gap, where a whole table has gone home
        return [table for table in range(1, self.table_count(place) + 1) if table not in reported]

    def _seated(self, place: Place | None) -> dict[str, None]:
        return dict.fromkeys(player for result in self.results(place).values() for player in result.players)

    def _unseated(self, place: Place) -> int:
        return len(set(self.present(place)).difference(self._seated(place)))

    def gaps(self) -> dict[Place, list[int]]:
        """The tables that are missing from rounds that have begun, even if their players have left since."""
        found = {}
        for place in filter(self.results, sorted(self.rounds)):
            seated, known = self._seated(place).keys(), self.rounds[place].last_known(self.aliases)
            voided = [table for table, result in known.items() if seated.isdisjoint(result.players)]
            found[place] = sorted({*self.still_out(place), *voided})
        return {place: tables for place, tables in found.items() if tables}

    def current(self) -> Place:
        place = max((place for place in self.rounds if self.results(place)), default=Place(1, 1))
        following = place.after(self.evening.rules)
        if self.results(place) and not self.still_out(place):
            return following if following.game <= MAX_GAMES else place
        # A table that has run ahead does not take the others with it.
        while self.plan(place) is None:
            place = place.before(self.evening.rules) or place
        return place

    def seating(self, place: Place) -> list[Seats] | None:
        """As played where a table has reported, else as suggested. None until the round before is in."""
        played = {table - 1: result.seats for table, result in self.results(place).items()}
        plan = self.plan(place)
        if plan is None and (not played or self.still_out(place)):
            return None
        return fit(plan or [], self.present(place), played, self.table_count(place), self._last_teams(place))

    def plan(self, place: Place) -> list[Seats] | None:
        before = place.before(self.evening.rules)
        if before is None:
            return [self._people(seats) for seats in self.evening.first_seating]
        results = self.results(before)
        if results and self.results(place):  # people have moved already, and a void does not move them back
            results = self.rounds[before].last_known(self.aliases) | results
        if not results or not set(self.still_out(before)) <= results.keys():
            return None
        ordered = [results[table] for table in sorted(results)]
        return move(ordered, self.evening.rules.moving, partnerships(self.all_results(place)))

    def seating_remarks(self, place: Place, results: dict[int, Result], tables: int) -> dict[int, list[str]]:
        """Needs only the round before, so that recording a result stays one read."""
        first, last_teams, plan = place == Place(1, 1), self._last_teams(place), self.plan(place)
        suggested = fit(plan, self.present(place), tables=tables) if plan else []
        remarks: dict[int, list[str]] = {table: [] for table in results}
        for table, result in results.items():
            sat = result.with_players(self.aliases)
            teams = partnerships([sat])
            if last_teams.intersection(teams):
                remarks[table].append("A player has the same partner as in the round before.")
            seats = suggested[table - 1] if table <= len(suggested) else sat.seats
            # After the first round, which of the two pairings was suggested depends on the whole evening.
            if sorted(seats) != sorted(sat.seats) or (first and frozenset(seats[:2]) not in teams):
                remarks[table].append("The seats differ from the suggested ones.")
        return remarks

    def _last_teams(self, place: Place) -> set[frozenset[str]]:
        teams = partnerships(self.results(place.before(self.evening.rules)).values())
        return {team for team in teams if GHOST not in team}

    def _people(self, players: list[str]) -> list[str]:
        return [self.aliases.get(player, player) for player in players]
