"""The host's page during an evening."""

import pytest

from chalicelib.web.shell.links import qr_code
from tests.support.night import E, everyone, live, play, seating, start
from tests.support.service import NAMES, ok, table_path, words


@pytest.fixture
def club(laptop):
    return laptop.new_club()


def send(club, button, path=E, **edits):
    """Returns the path of the page that follows."""
    answer = club.form(path, button).fill(edits).press(button)
    assert answer.status_code == 303, words(answer.text)
    return answer.location.removeprefix("/clubs/maple")


def said(club, path=E):
    return words(club.page(path).text)


def test_a_latecomer_plays_from_the_next_round_and_can_be_undone(club):
    club.evening(came=NAMES)
    before = start(club)
    told = send(club, "She is here", walk_in="Lee, Mia")
    assert "Lee, Mia plays from round 2" in said(club, told)
    assert seating(club) == before
    send(club, "Undo", told)
    play(club)
    assert everyone(seating(club, round=2)) == NAMES


def test_she_takes_a_ghosts_seat_in_a_round_that_is_being_played_off_the_record(club):
    club.evening(came=NAMES[:7])
    before = seating(club)
    told = send(club, "She is here", arriving=club.ids["Lou"], when="now")
    assert seating(club) == [[name.replace("ghost", "Lou") for name in seats] for seats in before]
    assert "Lou sits at table 2 in round 1, with" in said(club, told)


def test_undoing_a_departure_gives_her_own_seat_back(club):
    club.evening(came=NAMES[:6])
    before = start(club)
    for name in everyone(before):
        told = send(club, "She is leaving", leaving=club.ids[name], when="now")
        assert name not in everyone(seating(club))
        send(club, "Undo", told)
        assert seating(club) == before


def test_a_leaver_finishes_her_round(club):
    club.evening(came=NAMES[:5])
    before = start(club)
    assert "Ann finishes round 1 at table" in said(
        club, send(club, "She is leaving", leaving=club.ids["Ann"])
    )
    assert seating(club) == before


@pytest.mark.parametrize(
    "button",
    ["She is here", "She is leaving", "Swap them", "Reseat the round", "Give up on it", "Save who is here"],
)
def test_a_stale_page_does_not_act_on_another_round(club, button):
    club.evening(came=NAMES[:8])
    start(club)
    ann, bea = club.ids["Ann"], club.ids["Bea"]
    edits = {"walk_in": "Mia", "names": "Mia", "leaving": ann, "player": ann, "other": bea, "table": "1"}
    form = club.form(E, button)
    form.fill({name: edits[name] for name in form.controls & edits.keys()})
    play(club)
    start(club, 2)
    before = live(club)
    answer = form.press(button)
    assert (answer.status_code, live(club)) == (409, before)
    again = club.form(E, button, answer)
    assert all(again[name] == form[name] for name in form.controls)


def test_she_is_asked_again_if_the_round_has_begun_meanwhile(club):
    club.evening(came=NAMES[:8])
    form = club.form(E, "She is here").fill({"walk_in": "Mia"})
    start(club)
    assert "Round 1 has begun by now" in words(form.press("She is here").text)


def test_she_gives_up_on_a_table_and_waits_for_it_again(club):
    club.evening(came=NAMES[:8])
    club.record(start(club)[0])
    send(club, "Give up on it", table="2")
    assert live(club)["round"] == 2
    assert "Given up, with no result" in said(club, E + "/grid")
    send(club, "Wait for table 2 again")
    assert (live(club)["round"], live(club)["still_out"]) == (1, [2])


def test_a_table_that_was_given_up_is_not_called_done(club):
    club.evening(came=NAMES[:8])
    start(club)
    send(club, "Give up on it", table="2")
    assert "Table 2 no result" in said(club, E)


def test_the_timer_keeps_her_last_length(club):
    club.evening(came=NAMES[:4], rules={"timed_rounds": True})
    assert "The timer ends at" in said(club, send(club, "Start the timer", length="2.5"))
    assert live(club)["timer"]["seconds"] == 150
    send(club, "Start the timer", send(club, "Stop"))
    play(club)
    assert club.form(E, "Start the timer")["length"] == "2:30"


def test_a_deleted_evening_comes_back(club):
    club.evening()
    club.record()
    told = send(club, "Yes, delete it")
    assert club.totals() == {}
    send(club, "Undo", told)
    assert club.totals()["Ann"] == 1


def test_each_table_has_its_own_code(club):
    club.evening(came=NAMES[:8])
    send(club, "Make a scorer link")
    link = next(word for word in said(club).split() if "/score?key=" in word)
    sheet = club.page(E + "/table-codes").text
    assert [qr_code(f"{link}&table={table}") in sheet for table in (1, 2, 3)] == [True, True, False]


def test_typed_buncos_move_the_traveller_and_she_can_be_named_without_a_prize(club):
    club.evening(came=NAMES[:4])
    send(club, "Save the result", table_path(), a_points="23", b_points="4", a1_buncos="1")
    assert club.names([live(club)["traveller"]]) == seating(club)[0][:1]
    send(club, "Save", E + "/prizes", traveller=club.ids["Dot"])
    assert live(club)["traveller"] == club.ids["Dot"]


def test_a_forgotten_player_gets_a_row_and_nothing_typed_is_lost(club):
    club.evening(came=NAMES[:3])
    edits = {f"wins-{club.ids['Ann']}": "4", "forgotten": club.ids["Lou"]}
    path = send(club, "Save, and add a row for her", E + "/cards", **edits)
    send(club, "Save the cards", path, **{f"wins-{club.ids['Lou']}": "2"})
    assert club.totals() == {"Ann": 4, "Lou": 2}


def test_printed_cards_have_boxes_for_what_is_in_use(club):
    club.evening(came=NAMES[:4])
    assert "Wins Losses Buncos Ties" not in said(club, E + "/print")
    prizes = [{"category": "high_score"}, {"category": "most_mini_buncos"}]
    ok(club.call("PATCH", E, {"rules": {"ties": "stand", "prizes": prizes}}))
    assert "Wins Losses Buncos Ties Minis Points" in said(club, E + "/print")
