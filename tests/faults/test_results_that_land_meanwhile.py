"""A first result lands between any two store calls of another act on its night, and stays."""

from contextlib import suppress
from datetime import date
from itertools import count

import pytest

from chalicelib.club.club import ClubSettings
from chalicelib.club.evening_details import EveningDetails
from chalicelib.club.night import UNPLAYED
from chalicelib.club.rounds import FIRST
from chalicelib.core.errors import Conflict, Impossible
from chalicelib.game.results import Report
from chalicelib.service.acts import act
from chalicelib.service.clubs.lifecycle import create_club
from chalicelib.service.consequences import outside_clubs
from chalicelib.service.context import COMMAND_LINE
from chalicelib.service.evenings.evenings import edit_evening, put_evening
from chalicelib.service.play import rounds
from chalicelib.service.play.attendance import Move, move_player
from chalicelib.service.play.results import record_result
from chalicelib.service.play.writing import write_round
from chalicelib.service.roster.players import NewPlayer, add_players
from chalicelib.store import kinds
from chalicelib.store.documents import Documents
from tests.support.memory import MemoryStore
from tests.support.timer import StillTimer


@act
def start_after_two_queries(club, _):
    played = club.docs.each(kinds.ROUND.all(club.generation, "e").between("01#01", "01#01"))
    club.rounds("e")
    write_round(club, "e", FIRST, played.get("01#01", UNPLAYED).but(started=True))


ACTS = {
    "a narrow query, then a wide one": start_after_two_queries,
    "start": lambda club, _: rounds.start_round(club, "e", FIRST),
    "timer": lambda club, _: rounds.start_timer(club, "e", FIRST, rounds.NewTimer(seconds=60)),
    "stop the timer": lambda club, _: rounds.stop_timer(club, "e", FIRST),
    "end on paper": lambda club, _: rounds.end_on_paper(club, "e", FIRST),
    "give up": lambda club, _: rounds.give_up_on_table(club, "e", FIRST, 2),
    "swap": lambda club, ids: rounds.swap_players(club, "e", FIRST, ids[4], ids[6]),
    "reseat": lambda club, _: rounds.reseat_round(club, "e", FIRST),
    "leave": lambda club, ids: move_player(club, "e", ids[7], Move(here=False, when="now")),
    "untick": lambda club, ids: edit_evening(club, "e", EveningDetails(players=ids[:7])),
}


class Race:
    def __init__(self, lands_at):
        self.calls_left, self.has_landed = -1, False
        outside = outside_clubs(Documents(MemoryStore(self.call), timer=StillTimer()), COMMAND_LINE)
        create_club(outside, "maple", ClubSettings(name="Maple", timezone="UTC"))
        self.club = outside.in_club("maple")
        self.ids = [p.id for p in add_players(self.club.afresh(), [NewPlayer(name=n) for n in "ABCDEFGH"])]
        put_evening(self.club.afresh(), "e", EveningDetails(date=date(2026, 3, 14), players=self.ids))
        self.calls_left = lands_at

    def call(self):
        self.calls_left -= 1
        if self.calls_left == 0:
            report = Report(a={"players": self.ids[:2]}, b={"players": self.ids[2:4]}, winner="a")
            record_result(self.club.afresh(), "e", FIRST, 1, report)
            self.has_landed = True


@pytest.mark.parametrize("name", ACTS)
def test_a_result_that_lands_during_another_act_stays(name):
    for lands_at in count(1):
        race = Race(lands_at)
        with suppress(Conflict, Impossible):
            ACTS[name](race.club.afresh(), race.ids)
        if not race.has_landed:
            break
        assert list(race.club.afresh().round("e", FIRST).results()) == [1], f"lost at call {lands_at}"
    assert lands_at > 3
