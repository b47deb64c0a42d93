"""A night that knows its games takes cards of two numbers, from the hostess or from each player."""

import pytest

from tests.support.service import NAMES, ok, refused, words

E = "/evenings/march"


@pytest.fixture
def club(laptop):
    club = laptop.new_club()
    club.evening(came=NAMES[:4], games=3)
    return club


def put(club, name, key=None, **card):
    return club.put(f"{E}/cards/{club.ids[name]}", {"buncos": 0} | card, key=key or club.key)


def patch(club, **changes):
    return club.call("PATCH", E, changes)


def test_her_losses_are_the_rounds_that_she_did_not_win_or_tie(club):
    assert ok(put(club, "Ann", wins=10, ties=1), 201)["losses"] == 7
    refused(put(club, "Bea", wins=19), 422, "19 wins in 18 rounds")
    ok(patch(club, games=None))
    refused(put(club, "Bea", wins=9), 422, "how many games")


def test_whole_cards_follow_when_the_games_are_put_right(club):
    ok(put(club, "Ann", wins=10), 201)
    ok(put(club, "Bea", wins=2, losses=4), 201)
    ok(patch(club, games=2))
    ok(put(club, "Cleo", wins=9, losses=9), 201)
    ok(patch(club, games=3))
    ok(patch(club, games=4))
    refused(patch(club, games=1), 422, "Ann cannot have 10 wins in 6 rounds")
    assert (club.totals("losses"), ok(club.get(E))["games"]) == ({"Ann": 14, "Bea": 4, "Cleo": 9}, 4)


def test_a_member_hands_in_a_card_only_while_they_are_collected(club):
    group = ok(club.post("/keys", {"kind": "member"}), 201)["key"]
    ann = ok(club.post("/keys", {"kind": "member", "player": club.ids["Ann"]}), 201)["key"]
    refused(put(club, "Ann", ann, wins=9), 403, "not being collected")
    ok(patch(club, collect_cards=True))
    ok(put(club, "Ann", ann, wins=9), 201)
    refused(put(club, "Bea", ann, wins=9), 403, "nobody else")
    ok(put(club, "Bea", group, wins=9), 201)
    refused(put(club, "Eve", group, wins=9), 403, "who came")
    ok(patch(club, closed=True))
    refused(put(club, "Cleo", group, wins=9), 403, "not being collected")


def test_her_open_page_does_not_undo_the_hostesss_correction(club):
    ok(patch(club, collect_cards=True))
    ann = ok(club.post("/keys", {"kind": "member", "player": club.ids["Ann"]}), 201)["key"]
    form = club.form(E + "/my-card", "Hand it in", key=ann).fill({"wins": "3", "buncos": "0"})
    ok(put(club, "Ann", wins=9), 201)
    assert "someone has just entered this card" in form.press("Hand it in").text
    assert club.totals() == {"Ann": 9}


def test_the_page_takes_fewer_rounds_and_asks_for_wins_that_are_missing(club):
    def save(**boxes):
        typed = {f"{box}-{club.ids['Ann']}": value for box, value in boxes.items()}
        return club.form(E + "/cards", "Save the cards").fill(typed).press("Save the cards")

    assert "How many rounds did Ann win?" in words(save(buncos="2").text)
    assert "How many rounds did Ann win?" in words(save(rounds="12").text)
    assert "at most 18" in words(save(wins="4", rounds="120").text)
    save(wins="4", rounds="12")
    save(buncos="1")
    assert (club.totals("losses"), club.totals("buncos")) == ({"Ann": 8}, {"Ann": 1})


def test_a_planned_night_prints_a_card_for_each_who_is_expected_and_two_spares(club):
    ok(club.put("/evenings/next", {"date": "2099-01-13", "seats": 12, "games": 3}), 201)
    assert "/evenings/next/print" in club.page("/evenings/next").text
    printed = club.page("/evenings/next/print").text
    assert (printed.count("<h2>Name:"), printed.count(">Game 3<"), "Game 4" in printed) == (2, 14, False)


def test_a_hostess_sets_the_games_and_whoever_she_adds_can_hand_in(club):
    host = ok(club.post(E + "/keys", {"kind": "host"}), 201)["key"]
    group = ok(club.post("/keys", {"kind": "member"}), 201)["key"]
    ok(club.call("PATCH", E, {"games": 2, "collect_cards": True}, key=host))
    add = "Save, and add a row for her"
    club.form(E + "/cards", add, key=host).fill({"forgotten": club.ids["Eve"]}).press(add)
    assert ok(put(club, "Eve", group, wins=5), 201)["losses"] == 7


def test_her_correction_keeps_what_her_page_does_not_show_even_after_a_merge(club):
    ok(patch(club, collect_cards=True))
    ok(put(club, "Dot", wins=9, ties=2, mini_buncos=3), 201)
    ok(club.post(f"/players/{club.ids['Dot']}/merge", {"into": club.ids["Eve"]}))
    eve = ok(club.post("/keys", {"kind": "member", "player": club.ids["Eve"]}), 201)["key"]
    club.form(E + "/my-card", "Correct my card", key=eve).fill({"buncos": "2"}).press("Correct my card")
    (card,) = ok(club.get(E + "/cards"))["cards"]
    assert [card[each] for each in ("wins", "losses", "ties", "mini_buncos", "buncos")] == [9, 7, 2, 3, 2]
