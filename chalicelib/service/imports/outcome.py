"""What an import would leave: each evening that it changes, and the standings before and after."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from chalicelib.club.evening import Evening
from chalicelib.club.periods import Period, find_period, periods_holding
from chalicelib.club.rounds import Place
from chalicelib.club.tallies import (
    ByPlayer,
    Totals,
    YearTotals,
    add_up,
    count_cards,
    count_results,
    evening_totals,
)
from chalicelib.game.results import Result
from chalicelib.service.context import Context
from chalicelib.service.imports.draft import Plan
from chalicelib.service.imports.records import (
    Counts,
    EveningOutcome,
    PeriodOutcome,
    PlayerOutcome,
    StandingChange,
)
from chalicelib.service.standings.counting import stored_totals
from chalicelib.service.standings.standings import period_totals

MAX_EVENINGS, MAX_PERIODS = 400, 12
MAX_LINES = 1_000  # of players, in the evenings and again in the standings


class _Change(NamedTuple):
    id: str
    old: Evening | None
    new: Evening
    before: ByPlayer
    after: ByPlayer


class Outcome:
    def __init__(self, context: Context, plan: Plan) -> None:
        self._context, self._plan = context, plan
        self._merges = context.merges
        self._rounds: dict[str, list[Place]] = defaultdict(list)
        for evening_id, place in plan.rounds:
            self._rounds[evening_id].append(place)
        changes = map(self._change, {*self._rounds, *plan.cards, *plan.moves})
        self._changes = sorted(changes, key=lambda change: (change.new.date, change.id))

    def evenings(self) -> list[EveningOutcome]:
        listed, room = [], MAX_LINES
        for change in self._changes[:MAX_EVENINGS]:
            room -= len(change.after)
            players = self._by_wins(change.after) if room >= 0 else []
            total = Totals(*map(sum, zip(*change.after.values(), strict=True)))._replace(evenings=1)
            outcome = EveningOutcome(
                id=change.id,
                date=change.new.date,
                new=change.old is None,
                moved_from=change.old.date if change.old and change.id in self._plan.moves else None,
                player_count=len(change.after),
                totals=_counts(total),
                players=[PlayerOutcome(name=self._name(p), **change.after[p]._asdict()) for p in players],
            )
            listed.append(outcome)
        return listed

    def standings(self) -> list[PeriodOutcome]:
        listed, room = [], MAX_LINES
        for period in self._periods():
            before = period_totals(self._context, period).players
            after = add_up([before, *self._differences(period)])
            changed = [p for p in self._by_wins(after) if after[p] != before.get(p, Totals())]
            lines = [
                StandingChange(
                    name=self._name(p), before=_counts(before.get(p, Totals())), after=_counts(after[p])
                )
                for p in changed[:room]
            ]
            room -= len(lines)
            if changed:
                listed.append(
                    PeriodOutcome(
                        period=period.id, title=period.title, player_count=len(changed), players=lines
                    )
                )
        return listed

    def _periods(self) -> list[Period]:
        """Years and seasons, latest first. Months too, where they are few or a night changes its date."""
        days = {evening.date for change in self._changes for evening in (change.old, change.new) if evening}
        days |= {find_period(each, self._context.club.seasons).start for each in self._plan.years}
        periods = periods_holding(days, self._context.club.seasons)
        periods.sort(key=lambda period: (period.kind != "month", period.start), reverse=True)
        if len(periods) > 4 and not self._plan.moves:
            periods = [period for period in periods if period.kind != "month"]
        return periods[:MAX_PERIODS]

    def _differences(self, period: Period) -> Iterator[ByPlayer]:
        for period_id, totals in self._plan.years.items():
            kept = find_period(period_id, self._context.club.seasons)
            if period.holds(kept.start) and period.holds(kept.end):
                stored = YearTotals(players=stored_totals(self._context, period_id))
                yield YearTotals(players=totals).totals(self._merges)
                yield _negated(stored.totals(self._merges))
        for change in self._changes:
            if change.new.in_standings and period.holds(change.new.date):
                yield change.after
            if change.old and change.old.in_standings and period.holds(change.old.date):
                yield _negated(change.before)

    def _change(self, evening_id: str) -> _Change:
        plan, context = self._plan, self._context
        old, before = None, ByPlayer()
        results: dict[Place, dict[int, Result | None]] = defaultdict(dict)
        cards = context.cards(evening_id).current() if evening_id not in plan.new_evenings else {}
        if evening_id in plan.new_evenings:
            new = plan.new_evenings[evening_id]
        else:
            old = context.evening(evening_id)
            new = old.but(date=plan.moves.get(evening_id, old.date))
            for place, played in context.rounds(evening_id).items():
                results[place].update(played.results())
            before = evening_totals(_counted(results), count_cards(cards), self._merges)
        for place in self._rounds.get(evening_id, []):
            results[place].update(plan.rounds[evening_id, place])
        kept = {player: card for player, card in (cards | plan.cards.get(evening_id, {})).items() if card}
        after = evening_totals(_counted(results), count_cards(kept), self._merges)
        return _Change(evening_id, old, new, before, after)

    def _by_wins(self, totals: ByPlayer) -> list[str]:
        return sorted(totals, key=lambda player: (-totals[player].wins, self._name(player)))

    def _name(self, player: str) -> str:
        new = self._plan.new_players.get(player)
        return new.name if new else self._context.roster.name(player)


def _counted(rounds: dict[Place, dict[int, Result | None]]) -> ByPlayer:
    return count_results(result for tables in rounds.values() for result in tables.values() if result)


def _negated(totals: ByPlayer) -> ByPlayer:
    return {player: Totals(*(-count for count in counts)) for player, counts in totals.items()}


def _counts(totals: Totals) -> Counts:
    # Standings that lag behind the results could otherwise show a count below zero.
    return Counts(**{name: max(count, 0) for name, count in totals._asdict().items()})
