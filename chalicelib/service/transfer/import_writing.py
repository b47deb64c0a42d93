"""Store a plan. Its record goes first, a part at a time, so that whatever was written can be undone."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from chalicelib.club.cards import Card, Cards
from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.imports import ImportRecord, Step, evening_mark, name_mark, version_mark
from chalicelib.club.places import Place
from chalicelib.club.rounds import Round
from chalicelib.club.tallies import ByPlayer
from chalicelib.core.errors import Conflict
from chalicelib.core.model import Model
from chalicelib.core.versions import History
from chalicelib.game.results import Result
from chalicelib.service.context import Context
from chalicelib.service.evenings.evenings import put_evening
from chalicelib.service.evenings.reseatings import note_reseating
from chalicelib.service.evenings.rounds import keep_seats
from chalicelib.service.money.ledger_payouts import note_before_scoring
from chalicelib.service.roster.players import add_players
from chalicelib.service.roster.spellings import remember_spellings
from chalicelib.service.scoring.cards import with_cards
from chalicelib.service.standings.year_totals import put_year_totals, stored_year_totals
from chalicelib.service.transfer.import_draft import Plan
from chalicelib.service.transfer.import_records import add_part, begin_record, change_record
from chalicelib.store import kinds

PART_BYTES = 60_000  # before the step that passes it, and before compression
RACED = "Someone changed these results during the import. Send the sheet again to see the differences."


class _Write(NamedTuple):
    step: Step
    put: Callable[[], object]
    stores: int = 0


class Writer:
    """For a plan that has no problems. It can stop after any put, and the same sheet then carries on."""

    def __init__(self, context: Context, plan: Plan) -> None:
        self._context, self._plan = context, plan
        self._ids = {stand_in: "p" + secrets.token_hex(4) for stand_in in plan.new_players}
        self.id: str | None = None

    def counts(self) -> Iterator[int]:
        """How many of the plan's changes each put has stored."""
        context, plan = self._context, self._plan
        if not plan.changes and not plan.spellings:
            return
        self.id = begin_record(context, self._record())
        self._note_payouts()
        self._add_people()
        remaining = plan.changes
        for part in _in_parts(self._writes()):
            add_part(context, self.id, [write.step for write in part])
            for write in part:
                write.put()
                remaining -= write.stores
                if write.stores and remaining:
                    yield write.stores
        change_record(context, self.id, state="imported")
        yield write.stores if plan.changes else 0

    def _record(self) -> ImportRecord:
        plan, spellings = self._plan, defaultdict(list)
        for spelling, player in plan.spellings.items():
            spellings[self._ids.get(player, player)].append(name_mark(spelling))
        return ImportRecord(
            number=0,
            at=self._context.stamp().at,
            sheet=plan.sheet,
            first_date=min(plan.days, default=None),
            last_date=max(plan.days, default=None),
            new=plan.new,
            replaced=plan.changes - plan.new,
            new_evenings=len(plan.new_evenings),
            players={self._ids[i]: name_mark(player.name) for i, player in plan.new_players.items()},
            spellings=spellings,
        )

    def _note_payouts(self) -> None:
        """Only before a score is replaced, since a sheet that adds some may be carrying on an import."""
        context, plan, corrected = self._context, self._plan, set()
        for (evening_id, place), results in plan.rounds.items():
            if (
                evening_id not in plan.new_evenings
                and results.keys() & context.round(evening_id, place).tables
            ):
                corrected.add(evening_id)
        for evening_id, cards in plan.cards.items():
            if cards.keys() & context.cards(evening_id).current():
                corrected.add(evening_id)
        for evening_id in corrected - plan.new_evenings.keys():
            note_before_scoring(context, evening_id, corrects=True)

    def _add_people(self) -> None:
        plan = self._plan
        added = add_players(self._context, list(plan.new_players.values()), list(self._ids.values()))
        self._ids = {stand_in: player.id for stand_in, player in zip(plan.new_players, added, strict=True)}
        if plan.spellings:
            remember_spellings(self._context, {s: self._ids.get(p, p) for s, p in plan.spellings.items()})

    def _writes(self) -> Iterator[_Write]:
        context, plan, unopened = self._context, self._plan, dict(self._plan.new_evenings)

        def opening(evening_id: str) -> Iterator[_Write]:
            if evening := unopened.pop(evening_id, None):
                step = Step(evening=evening_id, opened=evening_mark(evening))
                yield _Write(step, partial(self._open, evening_id))

        for evening_id, day in plan.moves.items():
            step = Step(evening=evening_id, moved=[context.evening(evening_id).date, day])
            yield _Write(step, partial(put_evening, context, evening_id, EveningDetails(date=day), "*"), 1)
        for evening_id in {evening_id for evening_id, _ in plan.rounds} - plan.new_evenings.keys():
            keep_seats(context, evening_id)
        for (evening_id, place), results in plan.rounds.items():
            yield from opening(evening_id)
            yield self._round(evening_id, place, results)
        for evening_id, cards in plan.cards.items():
            yield from opening(evening_id)
            yield self._cards(evening_id, {self._ids.get(p, p): card for p, card in cards.items()})
        for year, totals in plan.years.items():
            before = stored_year_totals(context, year)
            after: ByPlayer = {self._ids.get(p, p): counts for p, counts in totals.items()}
            put = partial(put_year_totals, context, year, after, before)
            yield _Write(Step(year=year, before=before, after=after), put, plan.year_changes[year])

    def _open(self, evening_id: str) -> None:
        context, evening = self._context, self._plan.new_evenings[evening_id]
        stored = context.change(kinds.evening(context.life, evening_id), lambda stored: stored or evening)
        if stored.date != evening.date or stored.deleted_at:
            raise Conflict(RACED)

    def _round(self, evening_id: str, place: Place, planned: dict[int, Result | None]) -> _Write:
        context, seen = self._context, self._context.round(evening_id, place)
        results = {table: result and result.with_players(self._ids) for table, result in planned.items()}

        def change(played: Round) -> Round:
            changes = {t: result for t, result in results.items() if played.history(t).current != result}
            if any(played.history(table) != seen.history(table) for table in changes):
                raise Conflict(RACED)
            listed = context.evening(evening_id).players
            played = played.recording(changes, context.stamp(), listed, len(listed))
            played.check_seated_once(changes, context.club.aliases(), context.roster.name)
            return played

        def put() -> None:
            note_reseating(context, evening_id, place, seen, context.change_round(evening_id, place, change))

        step = Step(
            evening=evening_id,
            place=list(place),
            versions={str(table): _next(seen.history(table), result) for table, result in results.items()},
            dice={table: list(dice) for table, dice in seen.dice.items() if table in results},
        )
        return _Write(step, put, len(results))

    def _cards(self, evening_id: str, new: dict[str, Card | None]) -> _Write:
        context, seen = self._context, self._context.cards(evening_id)

        def change(stored: Cards | None) -> Cards:
            cards = stored or Cards()
            changes = {player: card for player, card in new.items() if cards.history(player).current != card}
            if any(cards.history(player) != seen.history(player) for player in changes):
                raise Conflict(RACED)
            return with_cards(context, cards, changes)

        versions = {player: _next(seen.history(player), card) for player, card in new.items()}
        put = partial(context.change, kinds.CARDS.of(context.life, evening_id), change)
        return _Write(Step(evening=evening_id, versions=versions), put, len(new))


def _next(history: History[Any], value: Model | None) -> str:
    return version_mark(history.versions[-1].number + 1 if history.versions else 1, value)


def _in_parts(writes: Iterator[_Write]) -> Iterator[list[_Write]]:
    part: list[_Write] = []
    size = 0
    for write in writes:
        part.append(write)
        size += len(write.step.model_dump_json())
        if size > PART_BYTES:
            yield part
            part, size = [], 0
    if part:
        yield part
