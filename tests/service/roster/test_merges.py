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


def just_before_the_next_put(club, monkeypatch, action):
    def put(item, replaces):
        monkeypatch.undo()
        action()
        store.put(item, replaces)

    store = club.service.backend.store
    monkeypatch.setattr(store, "put", put)


def test_a_merge_is_refused_if_a_result_seats_both_while_it_is_checked(club, monkeypatch):
    just_before_the_next_put(club, monkeypatch, club.record)
    refused(merge(club, "Ann", "Cleo"), 409, "two people")
    assert club.totals() == {"Ann": 1, "Bea": 1, "Cleo": 0, "Dot": 0}


def test_of_two_who_played_together_only_one_is_merged_into_a_third(club, monkeypatch):
    club.record()
    just_before_the_next_put(club, monkeypatch, lambda: ok(merge(club, "Ann", "Lou")))
    refused(merge(club, "Cleo", "Lou"), 409, "two people")
    assert club.totals() == {"Lou": 1, "Bea": 1, "Cleo": 0, "Dot": 0}


def test_a_result_slower_than_a_whole_merge_is_flagged_and_counted_alike_everywhere(club, monkeypatch):
    just_before_the_next_put(club, monkeypatch, lambda: ok(merge(club, "Ann", "Cleo")))
    club.record(buncos={"Ann": 1, "Cleo": 2})
    assert ok(club.get("/evenings/march/live"))["players"] == club.standings()["players"]
    for page in ("", "/prizes"):
        assert "Ann and Cleo are merged into one player" in words(club.page(f"/evenings/march{page}").text)
