"""Deleting, restoring, replacing, importing, merging and scoring, advanced one store operation at a time."""

import os
from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache, partial
from random import Random

import pytest
from greenlet import getcurrent, greenlet

from chalicelib.club.club import ClubSettings
from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.rounds import Place
from chalicelib.core.errors import Refusal
from chalicelib.game.results import Report
from chalicelib.service import jobs
from chalicelib.service.backups.backup import back_up, read_backup
from chalicelib.service.backups.restore import replace_club, restore
from chalicelib.service.clubs.lifecycle import create_club, delete_club
from chalicelib.service.consequences import outside_clubs
from chalicelib.service.context import COMMAND_LINE
from chalicelib.service.evenings.evenings import put_evening
from chalicelib.service.imports.imports import ImportOptions, import_sheet
from chalicelib.service.play.live import read_live
from chalicelib.service.play.results import record_result
from chalicelib.service.roster.merges import merge_players
from chalicelib.service.roster.players import NewPlayer, add_players
from chalicelib.service.standings.recompute import recompute
from chalicelib.service.standings.standings import read_standings
from chalicelib.store import generations, kinds
from chalicelib.store.documents import Documents
from tests.support.memory import MemoryStore

SOAK = bool(os.environ.get("BUNCO_SOAK"))
ROSTER_PUT_BACK_LATE, REPLACED_DURING_AN_IMPORT = 6334, 637  # histories that few seeds give
SETTINGS = ClubSettings(name="Club", timezone="UTC")


def plant(outside, origin):
    create_club(outside, "club", SETTINGS)
    context = outside.afresh().in_club("club")
    add_players(context, [NewPlayer(name=f"{origin} {number}") for number in range(5)])
    for evening in ("night", origin):
        put_evening(context, evening, EveningDetails(date="2026-03-14"))
    return context


@cache
def backup_of(origin):
    return read_backup(back_up(plant(outside_clubs(Documents(MemoryStore()), COMMAND_LINE), origin)))


class History:
    """Also the timer: time passes in uneven steps, so some writers are quick and some are very slow."""

    def __init__(self, seed):
        self.dice, self.now, self.scheduler = Random(seed), 0.0, getcurrent()
        self.store = MemoryStore(self.pause)
        first = plant(self.outside(), "first").generation
        self.origins = {first: {"first"}}
        self.acknowledged, self.imported = defaultdict(set), defaultdict(set)
        self.places = [Place(1, number) for number in range(1, 7)]
        self.kept, self.deleted = {}, set()

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        until = self.now + seconds
        while self.now < until and getcurrent() is not self.scheduler:
            self.pause()
        self.now = max(self.now, until)

    def pause(self):
        if getcurrent() is not self.scheduler:
            self.scheduler.switch()

    def outside(self):
        return outside_clubs(Documents(self.store, timer=self), COMMAND_LINE)

    def admitted(self):
        context = self.outside().in_club("club")
        context.check_readable()
        return context

    def score(self):
        context, place = self.admitted(), self.places.pop()
        seats = [*context.roster.players, *["ghost"] * 4][:4]
        report = Report(a={"players": seats[:2], "points": 21}, b={"players": seats[2:], "points": 3})
        record_result(context, "night", place, 1, report)
        self.acknowledged[context.generation].add(("night", f"01#0{place.round}"))

    def bring_in(self):
        context, day = self.admitted(), f"2026-03-0{self.dice.randint(1, 9)}"
        self.imported[context.generation] |= {day, "Imported"}
        sheet = f"date,player,wins,losses,buncos\n{day},Imported,3,3,0".encode()
        import_sheet(context, sheet, ImportOptions())
        self.acknowledged[context.generation].add((day, ""))

    def merge(self):
        context = self.admitted()
        if len(players := list(context.roster.players)) > 4:
            merge_players(context, self.dice.choice(players[:2]), self.dice.choice(players[2:5]))

    def delete(self):
        context = self.outside().in_club("club")
        self.deleted.add(context.generation)
        delete_club(context, "club")

    def create(self):
        create_club(self.outside(), "club", SETTINGS)

    def restore(self):
        origin = self.dice.choice(["second", "third"])
        self.origins.setdefault(restore(self.outside(), "club", backup_of(origin)).generation, set()).add(
            origin
        )

    def replace(self):
        def keep(content):
            saved = read_backup(content)
            self.kept[saved.club.generation] = {(each.evening, each.name) for each in saved.facts}

        origin = self.dice.choice(["second", "third"])
        generation = replace_club(self.outside(), "club", backup_of(origin), keep).generation
        self.origins.setdefault(generation, set()).add(origin)

    def follow_the_stream(self):
        batch, self.store.changes = self.store.changes, []
        recompute(self.outside().in_club("club"), batch)

    def run(self):
        def refusable(action):
            with suppress(Refusal):
                action()

        actions = [self.score] * 3 + [self.bring_in, self.merge, self.merge, self.delete, self.create]
        actions += [self.restore, self.restore, self.replace]
        # A few sorts of action in each history, so that each pair of them meets often.
        actions = self.dice.sample(actions, self.dice.randint(2, 6))
        waiting = [partial(refusable, self.dice.choice(actions)) for _ in range(6)]
        tick = self.dice.choice([0.001, 0.01, 0.1])
        waiting += [self.follow_the_stream] * 2
        self.dice.shuffle(waiting)
        running = []
        while waiting or running:
            if waiting and (not running or self.dice.random() < 0.3):
                running.append(greenlet(waiting.pop()))
            actor = self.dice.choice(running)
            for _ in range(self.dice.choice([1, 1, 2, 5, 30, 100])):
                if not actor.dead:
                    self.now += tick
                    actor.switch()
            running = [each for each in running if not each.dead]
        assert jobs.finish_all(self.outside(), lambda: True) == []
        self.follow_the_stream()
        return self

    def faults(self):
        context = self.outside().in_club("club")
        exists = context.read(kinds.club("club")) is not None
        own = (
            ("f#", "f#club", f"f#{context.generation.name}", f"d#{context.generation.name}") if exists else ()
        )
        if any(key.pk not in own and key.pk.rpartition("#")[0] not in own[2:] for key in self.store.items):
            yield "something lingers"
        for generation, written in self.acknowledged.items():
            if generation == context.generation and exists:
                held = {(each.evening, each.name) for each in read_backup(back_up(context)).facts}
            else:
                held = written if generation in self.deleted else self.kept[generation.tag]
            if not written <= held:
                yield "an acknowledged result is lost"
        if exists:
            yield from self.faults_of_the_club(context)

    def faults_of_the_club(self, context):
        if context.club.state != "open" or context.docs.names(kinds.directory()) != ["club"]:
            yield "the club is not open and listed"
        origins = self.origins.get(context.generation, set())
        names = {player.name.split()[0] for player in context.roster.players.values()}
        found = (names | set(context.register.days())) - {"night"} - self.imported[context.generation]
        if len(origins) > 1 or found != origins:
            yield "clubs are mixed"
        wins = Counter()
        for evening in context.register.days():
            live = read_live(context, evening)
            wins.update({line.id: line.wins for line in live.players})
            for result in context.night(evening).all_results():
                if len(set(result.players)) < len(result.players) and not live.warnings:
                    yield "one person has two seats, unflagged"
        if {line.id: line.wins for line in read_standings(context, "2026-03").players} != dict(wins):
            yield "the nights and the month disagree"


@pytest.mark.parametrize("part", range(2))
@pytest.mark.long
def test_a_clubs_generations_stay_apart_and_nothing_acknowledged_is_lost(part):
    seeds = [*range(part, 10_000 if SOAK else 300, 2), ROSTER_PUT_BACK_LATE, REPLACED_DURING_AN_IMPORT]
    assert [(seed, fault) for seed in seeds for fault in History(seed).run().faults()] == []


@pytest.mark.parametrize(
    ("name", "shortcut"),
    [
        ("wait_for_writers", lambda docs: None),
        ("club_after_write", lambda docs, generation, _: docs.read(kinds.club(generation.club))),
    ],
)
@pytest.mark.long
def test_both_halves_of_the_lease_are_needed(monkeypatch, name, shortcut):
    monkeypatch.setattr(generations, name, shortcut)
    assert any(any(History(seed).run().faults()) for seed in range(10_000))
