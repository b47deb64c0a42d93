"""Merges beside other writes."""

import pytest

from tests.support.service import ok, refused, words


@pytest.fixture
def club(laptop):
    club = laptop.new_club()
    club.evening()
    return club


def merge(club, name, into):
    return club.post(f"/players/{club.ids[name]}/merge", {"into": club.ids[into]})


def test_a_merge_is_refused_if_a_result_seats_both_while_it_is_checked(club):
    club.service.just_before_the_next_write(club.record)
    refused(merge(club, "Ann", "Cleo"), 409, "two people")
    assert club.totals() == {"Ann": 1, "Bea": 1, "Cleo": 0, "Dot": 0}


def test_of_two_who_played_together_only_one_is_merged_into_a_third(club):
    club.record()
    club.service.just_before_the_next_write(lambda: ok(merge(club, "Ann", "Lou")))
    refused(merge(club, "Cleo", "Lou"), 409, "two people")
    assert club.totals() == {"Lou": 1, "Bea": 1, "Cleo": 0, "Dot": 0}


def test_a_result_slower_than_a_whole_merge_is_flagged_and_counted_alike_everywhere(club):
    club.service.plant(
        club.service.context().roster_ref, lambda roster: roster.but(named_in={})
    )  # no newcomers
    club.service.just_before_the_next_write(lambda: ok(merge(club, "Ann", "Cleo")))
    club.record(buncos={"Ann": 1, "Cleo": 2})
    assert ok(club.get("/evenings/march/live"))["players"] == club.standings()["players"]
    for page in ("", "/prizes"):
        assert "Ann and Cleo are merged into one player" in words(club.page(f"/evenings/march{page}").text)


def test_a_score_from_just_before_the_merge_raises_no_question_but_one_from_just_after_does(club):
    club.card("Ann", 1, 5)
    ok(merge(club, "Lou", "Ann"))
    club.evening("april", "2026-04-11")
    club.card("Ann", 5, 1, evening="april")
    undo = f"/players/{club.ids['Lou']}/merge"
    asked = refused(club.call("DELETE", undo), 409, "April 11")
    assert (asked["code"], [each["evening"] for each in asked["evenings"]]) == ("whose_scores", ["april"])
    ok(club.call("DELETE", undo + "?hers=april"))
    assert club.totals(period="2026") == {"Ann": 1, "Lou": 5}
