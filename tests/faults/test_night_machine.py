"""Arrivals, departures, late and offline tables, corrections and voids, at any moment of a night."""

import os
from collections import Counter
from datetime import date

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from chalicelib.club.club import ClubSettings
from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.rounds import Place
from chalicelib.club.seat_changes import Seen
from chalicelib.club.seats import seating
from chalicelib.core.errors import Conflict
from chalicelib.game.results import Report
from chalicelib.service.clubs.lifecycle import create_club
from chalicelib.service.consequences import outside_clubs
from chalicelib.service.context import COMMAND_LINE
from chalicelib.service.evenings.evenings import edit_evening, put_evening
from chalicelib.service.play.attendance import Move, move_player
from chalicelib.service.play.live import read_live
from chalicelib.service.play.progress import read_progress
from chalicelib.service.play.results import record_result, void_result
from chalicelib.service.play.rounds import give_up_on_table, reseat_round, start_round, swap_players
from chalicelib.service.roster.players import NewPlayer, add_players
from chalicelib.store.documents import Documents
from tests.support.memory import MemoryStore
from tests.support.timer import StillTimer

ANY = st.integers(0, 999)


def pick(things, number):
    things = sorted(things)
    return things[number % len(things)]


def real(tables):
    return [player for seats in tables.values() for player in seats if player != "ghost"]


def teams(seats):
    return sorted([sorted(seats[:2]), sorted(seats[2:])])


class Phone:
    """It hears of no change of seats, until the service tells it. Its taps go by seat."""

    def __init__(self, seats, changes):
        self.seats, self.changes, self.taps, self.rollers = seats, changes, [], []

    def buncos(self):
        return Counter(self.seats[seat] for seat in self.taps)


class GameNight(RuleBasedStateMachine):
    """The model is what the room knows: who is here, and who sat down for each round that has begun."""

    @initialize(size=st.integers(4, 14), moving=st.sampled_from(["ladder", "winners_move", "up_and_down"]))
    def open(self, size, moving):
        outside = outside_clubs(Documents(MemoryStore(), timer=StillTimer()), COMMAND_LINE)
        create_club(
            outside,
            "maple",
            ClubSettings(name="Maple", timezone="UTC", rules={"moving": moving, "targets": [1, 2, 3]}),
        )
        self.club = outside.in_club("maple")
        self.roster = [
            p.id for p in add_players(self.context, [NewPlayer(name=f"Player {n}") for n in range(18)])
        ]
        self.here = self.roster[:size]
        self.sat = {}
        self.reported = set()
        self.given_up = set()
        self.phones = {}
        self.rolled = {}
        put_evening(self.context, "e", EveningDetails(date=date(2026, 3, 14), players=self.here))

    @property
    def context(self):
        return self.club.afresh()

    def now(self):
        live = read_live(self.context, "e")
        return Place(live.game, live.round), {each.table: each.a + each.b for each in live.seating}, live

    def begin(self):
        place, tables, _ = self.now()
        self.sat.setdefault(place, tables)
        return place

    def send(self, place, table, wins, if_match=None):
        seats, phone = self.sat[place][table], self.phones.pop((place, table), None)
        self.rolled.pop((place, table), None)
        if phone is None:
            self.record(place, table, seats, {}, wins, if_match)
            return
        try:
            seen = Seen(phone.seats, phone.changes)
            self.record(place, table, phone.seats, phone.buncos(), wins, if_match, seen)
        except Conflict as asked:
            seats, missed = asked.details["seats"], asked.details["missed"]
            assert set(phone.rollers) <= set(phone.seats).union(seats, *missed)
            # She says who rolled, and takes the new seats. tests/js/seats.test.js has her other choices.
            phone.rollers = [player for player in phone.rollers if player in seats]
            seen = Seen(seats, asked.details["changes"])
            self.record(place, table, seats, Counter(phone.rollers), wins, if_match, seen)
        self.rolled[place, table] = Counter(phone.rollers)

    def record(self, place, table, seats, buncos, wins, if_match, seen=None):
        report = Report(a={"players": seats[:2]}, b={"players": seats[2:]}, winner=wins, buncos=buncos)
        record_result(self.context, "e", place, table, report, if_match, seen)
        self.reported.add((place, table))
        # A phone need not hear that two partners changed chairs, and its order is the one that is kept.
        assert teams(seats) == teams(self.sat[place][table])
        self.sat[place][table] = seats

    @rule(number=ANY, seat=st.integers(0, 3), has_signal=st.booleans())
    def a_phone_taps_a_bunco(self, number, seat, has_signal):
        if has_signal:
            self.a_phone_starts_the_round()
        place, tables, live = self.now()
        table = pick(live.still_out, number)
        seats = tables[table]
        phone = self.phones.setdefault((place, table), Phone(seats, len(live.earlier_seats.get(table, []))))
        # While the four are those on her screen, she taps by name.
        tapped = phone.seats.index(seats[seat]) if seats[seat] in phone.seats else seat
        if "ghost" not in (seats[seat], phone.seats[tapped]):
            phone.taps.append(tapped)
            phone.rollers.append(seats[seat])

    @rule(number=ANY, seat=st.integers(0, 3), other=ANY, has_signal=st.booleans())
    def someone_stands_in_for_one_roll(self, number, seat, other, has_signal):
        self.a_phone_taps_a_bunco(number, (seat + 2) % 4, has_signal)
        place, tables, live = self.now()
        regular = tables[pick(live.still_out, number)][seat]
        stand_in = pick(real({table: tables[table] for table in live.still_out}), other)
        if regular not in ("ghost", stand_in):
            self.swap(place, regular, stand_in)
            self.a_phone_taps_a_bunco(number, seat, has_signal)
            self.swap(place, regular, stand_in)

    @invariant()
    def every_bunco_stays_with_who_rolled_it(self):
        for (place, table), rollers in self.rolled.items():
            assert self.context.round("e", place).last_known({})[table].buncos == rollers

    def unreported(self, place=None):
        tables = {(each, table) for each in self.sat for table in self.sat[each] if place in (None, each)}
        return tables - self.reported

    @rule()
    def a_phone_starts_the_round(self):
        start_round(self.context, "e", self.begin())

    @rule(number=ANY, wins=st.sampled_from("ab"))
    def a_table_reports(self, number, wins):
        place = self.begin()
        self.send(*pick(self.unreported(place), number), wins, self.etag(place, number))

    def etag(self, place, number):
        history = self.context.round("e", place).history(pick(self.unreported(place), number)[1])
        return history.etag if history.versions else None

    @rule(wins=st.sampled_from("ab"))
    def the_round_is_played_out(self, wins):
        place = self.begin()
        while self.unreported(place):
            self.send(*pick(self.unreported(place), 0), wins, self.etag(place, 0))

    @precondition(lambda self: self.unreported())
    @rule(number=ANY)
    def a_late_or_offline_table_reports(self, number):
        place, _ = pick(self.unreported(), number)
        start_round(self.context, "e", place)
        self.send(*pick(self.unreported(place), number), "b", self.etag(place, number))

    @precondition(lambda self: self.reported)
    @rule(number=ANY, wins=st.sampled_from("ab"))
    def a_result_is_corrected(self, number, wins):
        self.send(*pick(self.reported, number), wins, "*")

    @precondition(lambda self: self.reported)
    @rule(number=ANY)
    def a_result_is_voided(self, number):
        place, table = pick(self.reported, number)
        void_result(self.context, "e", place, table, "*")
        self.reported.remove((place, table))

    @rule(number=ANY, by_ticking=st.booleans())
    def someone_comes_or_goes(self, number, by_ticking):
        player = self.roster[number % 18]
        here = [p for p in self.here if p != player] if player in self.here else [*self.here, player]
        if len(here) < 4:
            return
        self.here = here
        if by_ticking:
            edit_evening(self.context, "e", EveningDetails(players=here))
        else:
            move_player(self.context, "e", player, Move(here=player in here))

    @rule(number=ANY)
    def someone_comes_or_goes_at_once(self, number):
        player, (place, before, _) = self.roster[number % 18], self.now()
        arrives = player not in self.here
        if not arrives and len(self.here) <= 4:
            return
        try:
            sits = move_player(self.context, "e", player, Move(here=arrives, when="now"))
        except Conflict:
            assert not any("ghost" in before[table] for _, table in self.unreported(place) - self.given_up)
            return
        self.here = [*self.here, player] if arrives else [p for p in self.here if p != player]
        if place in self.sat:
            after = self.seats_of(place)
            changed = {
                (old, new)
                for t in before
                for old, new in zip(before[t], after.get(t, ["ghost"] * 4), strict=True)
                if old != new
            }
            assert changed <= {("ghost", player) if arrives else (player, "ghost")}
            assert not arrives or player in after[sits.table]
            self.sat[place] = after

    @rule(number=ANY)
    def the_host_gives_up_on_a_table(self, number):
        place = self.begin()
        table = pick(self.now()[2].still_out, number)
        give_up_on_table(self.context, "e", place, table)
        self.given_up.add((place, table))

    @rule(one=ANY, other=ANY)
    def the_host_swaps_two_players(self, one, other):
        place, tables, _ = self.now()
        playing = real(
            {table: seats for table, seats in tables.items() if (place, table) not in self.reported}
        )
        one, other = playing[one % len(playing)], playing[other % len(playing)]
        if one != other:
            self.swap(place, one, other)

    def swap(self, place, one, other):
        _, tables, _ = self.now()
        swap_players(self.context, "e", place, one, other)
        swapped = {t: [{one: other, other: one}.get(p, p) for p in seats] for t, seats in tables.items()}
        assert self.now()[1] == swapped
        if place in self.sat:
            self.sat[place] = swapped

    @rule()
    def the_host_reseats_the_round(self):
        place, before, _ = self.now()
        reseat_round(self.context, "e", place)
        after = self.seats_of(place)
        assert set(real(after)) >= set(self.here)
        assert all(after[table] == before[table] for each, table in self.reported if each == place)
        if place in self.sat:
            self.sat[place] = after
            self.given_up = {each for each in self.given_up if each[0] != place}

    def seats_of(self, place):
        tables = enumerate(seating(self.context.night("e"), place), 1)
        return {table: seats for table, seats in tables if set(seats) != {"ghost"}}

    @invariant()
    def a_round_under_way_keeps_its_seats(self):
        place, tables, _ = self.now()
        assert tables == self.sat.get(place, tables)
        for place, table in self.unreported():
            assert self.seats_of(place)[table] == self.sat[place][table]

    @invariant()
    def the_evening_never_goes_back_behind_a_round_that_has_begun(self):
        place, _, _ = self.now()
        assert place >= max(self.sat, default=place)

    @invariant()
    def it_waits_only_for_tables_that_exist_and_are_still_out(self):
        place, tables, live = self.now()
        assert live.still_out
        assert set(live.still_out) <= tables.keys()
        assert not {(place, table) for table in live.still_out} & (self.reported | self.given_up)

    @invariant()
    def a_new_round_is_offered_to_exactly_those_who_are_here(self):
        place, tables, _ = self.now()
        if place not in self.sat:
            assert sorted(real(tables)) == sorted(self.here)

    @invariant()
    def a_phone_sees_what_the_host_sees(self):
        place, _, live = self.now()
        progress = read_progress(self.context, "e", max(self.sat, default=place))
        assert (progress.round, progress.seating, progress.still_out) == (
            live.round,
            live.seating,
            live.still_out,
        )


def test_a_night_holds_whatever_happens_whenever():
    nights = 400 if os.environ.get("BUNCO_SOAK") else 15
    run_state_machine_as_test(
        GameNight, settings=settings(max_examples=nights, stateful_step_count=30, phases=[Phase.generate])
    )
