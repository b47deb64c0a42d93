"""Four stream handlers, advanced one store operation at a time, among writes, crashes and duplicates."""

import inspect
import os
from contextlib import suppress
from random import Random
from types import SimpleNamespace

import pytest
from greenlet import getcurrent, greenlet

from chalicelib.club.cards import SentCard
from chalicelib.club.club import ClubSettings
from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.periods import Season
from chalicelib.club.rounds import Place
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.game.results import Report
from chalicelib.service.acts import act
from chalicelib.service.clubs import seasons
from chalicelib.service.clubs.lifecycle import create_club
from chalicelib.service.consequences import outside_clubs
from chalicelib.service.context import COMMAND_LINE
from chalicelib.service.evenings import evenings
from chalicelib.service.evenings.index import evenings_from, read_calendar
from chalicelib.service.play import cards, results, rounds
from chalicelib.service.play.writing import write_round
from chalicelib.service.roster import merges, players
from chalicelib.service.standings import derived, history, putting, recompute
from chalicelib.store import kinds
from chalicelib.store.documents import Documents
from tests.support.memory import MemoryStore
from tests.support.model import DAYS, FIELDS, NaiveLeague
from tests.support.timer import StillTimer

SOAK = bool(os.environ.get("BUNCO_SOAK"))


class History:
    def __init__(self, seed, handler):
        self.dice, self.handler, self.naive, self.running = Random(seed), handler, NaiveLeague(), []
        self.scheduler = getcurrent()
        self.store = MemoryStore(lambda: getcurrent() is self.scheduler or self.scheduler.switch())
        create_club(
            self.context(), "club", ClubSettings(name="Club", timezone="UTC", rules={"ties": "stand"})
        )
        self.players = [
            p.id for p in players.add_players(self.context(), [players.NewPlayer(name=n) for n in "ABCDE"])
        ]
        for evening in ("one", "two"):
            self.move(evening)

    def context(self):
        return outside_clubs(Documents(self.store, timer=StillTimer()), COMMAND_LINE).in_club("club")

    def move(self, evening):
        day = self.dice.choice(DAYS)
        evenings.put_evening(
            self.context(), evening, EveningDetails(date=day), "*" if evening in self.naive.dates else None
        )
        self.naive.dates[evening] = day

    def record(self, evening):
        place, seats = Place(1, self.dice.randint(1, 2)), self.dice.sample([*self.players[:4], "ghost"], 4)
        teams = [{"players": pair, "points": self.dice.randint(20, 22)} for pair in (seats[:2], seats[2:])]
        result = {"a": teams[0], "b": teams[1], "buncos": {}}
        etag = "*" if self.context().round(evening, place).tables else None
        results.record_result(self.context(), evening, place, 1, Report(**result), etag)
        self.naive.results[evening, place] = result

    def void(self, evening):
        for where in [where for where in self.naive.results if where[0] == evening][:1]:
            results.void_result(self.context(), *where, 1, "*")
            del self.naive.results[where]

    def start(self, evening):
        rounds.start_round(self.context(), evening, Place(1, self.dice.randint(1, 2)))

    def empty(self, evening):
        """As the undo of an import leaves a round: just like one that has only been started."""
        for where in [where for where in self.naive.results if where[0] == evening][:1]:
            emptied = self.context().round(*where).but(tables={}, started=True)
            act(write_round)(self.context(), *where, emptied)
            del self.naive.results[where]

    def card(self, evening):
        player, card = (
            self.dice.choice(self.players[3:]),
            {"wins": self.dice.randint(0, 6), "losses": 1, "buncos": 0},
        )
        cards.record_card(
            self.context(),
            evening,
            player,
            SentCard(**card),
            "*" if (evening, player) in self.naive.cards else None,
        )
        self.naive.cards[evening, player] = card

    def season(self, _):
        name, (start, end) = self.dice.choice("st"), sorted(self.dice.choices(DAYS, k=2))
        seasons.put_season(
            self.context(),
            name,
            Season(name=name, start=start, end=end),
            "*" if name in self.naive.seasons else None,
        )
        self.naive.seasons[name] = (start, end)

    def merge(self, _):
        if self.naive.merges:
            merges.unmerge_player(self.context(), self.naive.merges.popitem()[0])
        else:
            merges.merge_players(self.context(), self.players[4], self.players[3])
            self.naive.merges[self.players[4]] = self.players[3]

    def write(self):
        scoring = [self.record, self.record, self.record, self.start, self.void, self.empty, self.card]
        step = self.dice.choice([*scoring, self.move, self.move, self.move, self.season, self.merge])
        with suppress(Conflict, Impossible):  # a merge that the rules refuse, or two cards for one person
            step(self.dice.choice(["one", "one", "two"]))

    def start_handler(self):
        waiting = self.store.changes
        batch = [
            waiting.pop(self.dice.randrange(len(waiting)))
            for _ in range(min(len(waiting), self.dice.randint(1, 2)))
        ]
        if self.dice.random() < 0.05:
            waiting += batch
        self.running.append((greenlet(lambda: self.handler(self.context(), batch)), batch))

    def step(self):
        running = handler, batch = self.dice.choice(self.running)
        if self.dice.random() < 0.02:
            handler.throw()  # a crash: its batch comes again
            self.store.changes += batch
        # Uneven bursts leave one handler far behind the others.
        for _ in range(self.dice.choice([1, 2, 3, 8, 40])):
            if not handler.dead:
                handler.switch()
        if handler.dead:
            self.running.remove(running)

    def ends_right(self):
        for _ in range(8):
            self.write()
            for _ in range(self.dice.choice([0, 2, 5, 12, 30])):
                self.advance()
        while self.running or self.store.changes:
            self.advance()
        return not self.naive.disagreements(self.context()) and self.index_is_right()

    def all_ends_right(self):
        return self.ends_right() and self.history_is_right()

    def history_is_right(self):
        context = self.context()
        stored, summary = history.stored_all_time(context), history.all_time(context)
        totals = {p: tuple(getattr(each, field) for field in FIELDS) for p, each in summary.players.items()}
        for kind in (kinds.ALL_TIME, kinds.SUMMARY, kinds.DETAIL):
            context.docs.delete_all(kind.all(context.generation))
        from_facts = history.all_time(self.context())
        return stored is not None and summary == from_facts and totals == self.naive.recount(DAYS)

    def index_is_right(self):
        listed = [(evening.date, evening.id) for evening in evenings_from(self.context(), DAYS[0], 10)]
        months = sorted({day.replace(day=1) for day in self.naive.dates.values()})
        in_order = sorted((day, evening) for evening, day in self.naive.dates.items())
        return listed == in_order and read_calendar(self.context()).months == months

    def advance(self):
        if self.store.changes and len(self.running) < 4:
            self.start_handler()
        elif self.running:
            self.step()


@pytest.mark.parametrize("part", range(4))
def test_standings_always_end_equal_to_a_naive_recount(part):
    seeds = range(part, 10_000 if SOAK else 200, 4)
    assert [seed for seed in seeds if not History(seed, recompute.recompute).all_ends_right()] == []


# Each edits the real module's source, so that the shortcut is the only difference.
SHORTCUTS = {
    "reusing an earlier read": (
        "fresh.docs.put(recipe.ref, document, revision)",
        "fresh.docs.put(recipe.ref, document, fresh.afresh().docs.revision(recipe.ref))",
    ),
    "reading a batch's revisions after its sources": (
        "self.sources.docs.fetch(*(recipe.ref for recipe in recipes))",
        "pass",
    ),
    "taking every round without a result for a new one": (
        "    work.tallies.add(change.evening)\n\n\ndef _round_added",
        "    if any(each.has_results for each in _.rounds(change.evening).values())"
        " or _.cards(change.evening).players:\n        work.tallies.add(change.evening)\n\n\ndef _round_added",
    ),
    "skipping an equal put": (
        "if document is not None:",
        "if document is not None and document != fresh.docs.read(recipe.ref):",
    ),
    "keeping only the last former date": (
        "[evening.date, *evening.former_dates]",
        "[evening.date, *evening.former_dates[-1:]]",
    ),
    "listing periods before the tally is put": (
        "context.afresh())\n    if club is None:\n        return []",
        "context)\n    if club is None:\n        return []",
    ),
    "taking a night that is back on its date for unmoved": (
        "entry.counted != evening.edition",
        "entry.evening is None",
    ),
}

# Where to begin looking, for a shortcut that few histories show.
FIRST_CAUGHT = {"skipping an equal put": 1_506, "listing periods before the tally is put": 2_792}


def mutated(old, new):
    sources = [inspect.getsource(module) for module in (putting, derived, recompute)]
    assert sum(source.count(old) for source in sources) == 1
    puts, recipes, mutant = ({"__name__": recompute.__name__} for _ in sources)
    for source, names in zip(sources, (puts, recipes, mutant), strict=True):
        exec(source.replace(old, new), names)
    mutant |= {name: puts[name] for name in ("Batch", "put", "put_until_stored")}
    mutant["derived"] = SimpleNamespace(**recipes)
    return mutant


@pytest.mark.parametrize("shortcut", SHORTCUTS)
@pytest.mark.long
def test_each_shortcut_is_caught(shortcut):
    mutant = mutated(*SHORTCUTS[shortcut])
    mutant["_recount_history"] = lambda *_: None  # its many steps would make these races rarer
    assert any(
        not History(seed, mutant["recompute"]).ends_right()
        for seed in range(FIRST_CAUGHT.get(shortcut, 0), 10_000)
    )


def test_keeping_all_time_as_it_is_after_a_change_in_an_earlier_year_is_caught():
    mutant = mutated("year > latest and not", "year < latest or not")
    assert any(not History(seed, mutant["recompute"]).all_ends_right() for seed in range(100))
