import re
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chalicelib.club.ranking import stages
from chalicelib.club.story import Teller
from chalicelib.club.summaries import PlayedNight
from chalicelib.club.tallies import Totals

NAMES = ["Ann", "Bea", "Cleo", "Dot", "Eve"]
teller = Teller(str)


def nights(*rows):
    return [
        PlayedNight(
            f"e{day}",
            date(2026, 3, day),
            {n: Totals(wins=v, buncos=v) for n, v in zip(NAMES, row, strict=False)},
        )
        for day, row in enumerate(rows, 1)
    ]


def race(*rows):
    return stages(nights(*rows), "wins", dict.fromkeys(NAMES, 0))


def turn(*rows, since=1, is_over=False):
    told = teller.turn(race(*rows), "wins", "the year", date(2026, 3, since), is_over)
    return told.removeprefix("In the year’s race for wins, ").removesuffix(".")


@pytest.mark.parametrize(
    ("wins", "is_over", "sentence"),
    [
        ([0, 0], True, ""),
        ([1, 0], False, "Ann leads with 1 win."),
        ([5, 3, 3, 1], True, "Ann finishes first with 5 wins, 2 ahead of Bea and Cleo."),
        ([5, 3, 3, 3, 3], True, "Ann finishes first with 5 wins, 2 ahead of 4 players."),
        ([5, 5, 3], False, "Ann and Bea share the lead, with 5 wins each."),
        ([5, 5, 5, 5], True, "4 players share first place, with 5 wins each."),
    ],
)
def test_the_headline_gives_a_tie_to_all_who_share_it(wins, is_over, sentence):
    assert teller.standing(dict(zip(NAMES, wins, strict=False)), is_over) == sentence


@pytest.mark.parametrize(
    ("first", "second", "sentence"),
    [
        ([3, 2], [0, 2], "Bea passes Ann on March 2, by 4 to 3"),
        ([3, 2], [0, 1], "Bea draws level with Ann on March 2, at 3 each"),
        ([3, 3], [1, 0], "Ann pulls clear of Bea on March 2, by 4 to 3"),
        ([3, 2, 2], [0, 2, 2], "Bea and Cleo pass Ann on March 2, by 4 to 3"),
        ([3, 3, 2], [0, 1, 3], "Cleo passes Ann and Bea on March 2, reaching 5"),
        ([3, 3, 2], [0, 1, 2], "Bea and Cleo move ahead of Ann on March 2, by 4 to 3"),
        ([3, 3], [1, 1], ""),
        ([0, 0], [1, 0], ""),
    ],
)
def test_only_who_was_behind_and_is_ahead_has_passed(first, second, sentence):
    assert turn(first, second) == sentence


def test_the_last_night_is_so_called_only_when_the_season_is_over():
    assert turn([115, 110], [0, 6], is_over=True) == "Bea passes Ann on the last night, by 116 to 115"
    assert turn([3, 2], [0, 2], [1, 1], is_over=True) == "Bea passes Ann on March 2, by 4 to 3"
    assert turn([3, 2], [0, 2], [1, 1], since=3) == ""


def test_a_shared_lead_is_no_part_of_a_run_alone():
    told = teller.unbroken_lead(race([1, 1], [1], [0]), "the year")
    assert told == "Ann has led the year outright since March 2."
    assert teller.unbroken_lead(race([1, 1], [1, 1]), "the year") == ""


def test_a_best_night_or_a_climb_that_is_shared_names_everyone():
    assert teller.best_night(nights([3, 1], [0, 3]), NAMES) == "Ann and Bea each roll 3 buncos in one night."
    assert teller.best_night(nights([2, 9]), ["Ann"]) == "Ann rolls 2 buncos in one night, on March 1."
    moved = {"Ann": 2, "Bea": 2, "Cleo": None, "Dot": -4}
    assert teller.climb(moved, "the year") == "Ann and Bea each climb 2 places in the year’s table."


@settings(max_examples=150)
@given(st.lists(st.tuples(*[st.integers(0, 2)] * 3), min_size=2, max_size=5))
def test_whoever_is_said_to_get_ahead_was_not_ahead_and_now_leads(rows):
    said = re.match(r"(.+) (?:pass|passes|pulls? clear of|move ahead of) (.+) on March (\d)", turn(*rows))
    if not said:
        return
    day = int(said[3])
    before, after, end = (
        {name: sum(row[i] for row in rows[:upto]) for i, name in enumerate(NAMES[:3])}
        for upto in (day - 1, day, 5)
    )
    ahead, behind = (set(re.split(", | and ", names)) for names in said.groups()[:2])
    for totals in (after, end):
        assert ahead == {name for name in totals if totals[name] == max(totals.values())}
    assert all(before[a] <= before[b] and after[a] > after[b] for a in ahead for b in behind)
