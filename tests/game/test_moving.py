from collections import Counter
from random import Random
from typing import get_args

import pytest

from chalicelib.game.results import Result, Team
from chalicelib.game.rules import Moving
from chalicelib.game.seating import as_played, fit, move, partnerships


def played(seats, winner="a"):
    return Result(a=Team(players=seats[:2]), b=Team(players=seats[2:]), winner=winner)


def tables(text):
    return [["ghost" if seat == "_" else seat for seat in table] for table in text.split()]


def sets(seating):
    return " ".join("".join(sorted(seats)) for seats in seating)


@pytest.mark.parametrize(
    ("way", "expected"),
    [
        ("ladder", "abef ghij cdkl"),
        ("winners_move", "cdef ghij abkl"),
        ("losers_move", "abkl cdef ghij"),
        ("up_and_down", "abef cdij ghkl"),
    ],
)
def test_each_way_of_moving(way, expected):
    assert sets(move([played(seats) for seats in tables("abcd efgh ijkl")], way, Counter())) == expected


@pytest.mark.parametrize("way", get_args(Moving))
def test_everyone_is_seated_once_and_nobody_keeps_a_partner(way):
    dice = Random(1)
    for count in range(1, 101):
        people = [f"p{n}" for n in range(4 * count - count % 4)]
        seating, tonight = fit([], people), Counter()
        for _ in range(3):
            results = [played(seats, dice.choice(["a", "b", "tie"])) for seats in seating]
            tonight += partnerships(results)
            seating = fit(move(results, way, tonight), people)
            assert sorted(p for seats in seating for p in seats if p != "ghost") == sorted(people)
            kept = partnerships(map(played, seating)).keys() & partnerships(results).keys()
            assert [team for team in kept if "ghost" not in team] == []


def test_partners_change_the_way_that_repeats_less():
    results = [played(seats) for seats in tables("abcd efgh")]
    assert move(results, "ladder", Counter())[0] == list("aebf")
    assert move(results, "ladder", Counter([frozenset("ae")]))[0] == list("afbe")


def test_two_ghosts_who_meet_are_not_partners():
    assert move([played(seats) for seats in tables("a_cd e_gh")], "ladder", Counter())[0] == tables("a__e")[0]


@pytest.mark.parametrize(
    ("plan", "present", "expected"),
    [
        ("", "abcdefghijk", "abcd efgh ijk_"),
        ("abcd ef_h", "abcdefhz", "abcd efzh"),
        ("abcd efgh", "acdefgh", "a_cd efgh"),
        ("abcd efg_", "abce", "abce"),
    ],
)
def test_latecomers_take_ghost_seats_and_leavers_become_ghosts(plan, present, expected):
    assert fit(tables(plan), list(present)) == tables(expected)


def test_the_first_seating_keeps_ghosts_at_separate_tables():
    assert [seats.count("ghost") for seats in fit([], list("abcdefghi"))] == [1, 1, 1]


def test_whoever_lost_her_seat_takes_the_takers():
    assert as_played(tables("abcd efgh"), {1: list("abcg")}) == tables("abcg efdh")


def test_leavers_neither_bunch_the_ghosts_nor_reunite_partners():
    assert [seats.count("ghost") for seats in fit(tables("abcd efgh ijkl"), list("defghijkl"))] == [1, 1, 1]
    assert fit(tables("abc_ d___"), list("abcd"), last_teams={frozenset("cd")}) == tables("acbd")
