"""What the room does on a night, and what every screen then says."""

from datetime import timedelta

import pytest

from chalicelib.club.rounds import MAX_EARLIER_SEATS
from chalicelib.game.seating import fit
from tests.support.service import NAMES, ok, refused, table_path, words

E = "/evenings/march"
R = E + "/games/1/rounds/1"


def send(club, path, button, edits=None):
    return club.form(path, button).fill(edits or {}).press(button)


def test_a_result_from_a_phone_that_missed_a_change_of_seats_is_asked_about(laptop):
    club = laptop.new_club()
    club.evening(came=NAMES[:4])
    (table,) = ok(club.post(R + "/start"))["seating"]
    seen = table["a"] + table["b"]
    ok(club.put(f"{E}/attendance/{seen[1]}", {"here": False, "when": "now"}))
    result = club.result(club.names(seen), buncos={club.names(seen)[1]: 1})
    problem = refused(club.put(f"{table_path()}?seen_seats={','.join(seen)}", result), 409, "have changed")
    assert problem["seats"] == [seen[0], "ghost", *seen[2:]]
    assert ok(club.get(E + "/live"))["players"] == []
    ok(club.put(f"{table_path()}?seen_seats={','.join(problem['seats'])}&seen_changes=1", result), 201)


def first_table(club):
    table = ok(club.get(R + "/progress"))["seating"][0]
    return table["a"] + table["b"]


@pytest.mark.parametrize("has_begun", [True, False])
def test_a_phone_that_missed_a_seat_changing_and_changing_back_is_asked_about(laptop, has_begun):
    club = laptop.new_club()
    club.evening(came=NAMES[:4])
    if has_begun:
        ok(club.post(R + "/start"))
    seen, eve = first_table(club), club.ids["Eve"]
    for player, here in ((seen[1], False), (eve, True), (eve, False), (seen[1], True)):
        ok(club.put(f"{E}/attendance/{player}", {"here": here, "when": "now"}))
    assert first_table(club) == seen
    path, result = f"{table_path()}?seen_seats={','.join(seen)}", club.result(club.names(seen))
    problem = refused(club.put(path, result), 409, "have changed")
    earlier = problem["missed"]
    assert {"id": eve, "name": "Eve"} in problem["people"]
    assert [seats[1] for seats in earlier] == [seen[1], "ghost", eve, "ghost"]
    progress = ok(club.get(R + "/progress"))
    assert progress["earlier_seats"] == {"1": earlier}
    assert {"id": eve, "name": "Eve"} in progress["people"]
    ok(club.put(f"{path}&seen_changes={problem['changes']}", result), 201)


def arrives(club, name, here=True):
    ok(club.put(f"{E}/attendance/{club.ids[name]}", {"here": here, "when": "now"}))


def offered_ahead(club, four, since):
    """Who else may have had the first seat of a second round that was begun by hand."""
    result = club.result(four)
    seen = ",".join(result["a"]["players"] + result["b"]["players"])
    answer = club.put(f"{table_path(round=2)}?seen_seats={seen}&ahead_since={since:%FT%TZ}", result)
    if answer.status_code == 201:
        return set()
    problem = refused(answer, 409, "have changed")
    names = {person["id"]: person["name"] for person in problem["people"]}
    return {names[seats[0]] for seats in problem["missed"] if seats[0] != seen.split(",")[0]}


@pytest.mark.parametrize(
    ("meanwhile", "four", "offered"),
    [
        (lambda club: None, "Ann Cleo Bea Dot", set()),
        (lambda club: arrives(club, "Ann", False), "Ann Cleo Bea Dot", {"Ghost"}),
        (lambda club: arrives(club, "Kit"), "ghost Cleo Bea Dot", {"Kit"}),
        (lambda club: arrives(club, "Kit"), "Ann Cleo Bea Dot", set()),
        (
            lambda club: ok(club.put(f"{R}/seats/{club.ids['Eve']}", {"table": 1, "seat": "a1"})),
            "Ann Cleo Bea Dot",
            {"Eve", "Ghost"},
        ),
    ],
)
def test_a_table_that_ran_ahead_is_told_who_was_moved_since_it_began(laptop, meanwhile, four, offered):
    club = laptop.new_club()
    club.evening(came=[*NAMES[:7], "Lou"])
    arrives(club, "Lou", False)
    ok(club.post(R + "/start"))
    since = laptop.runtime.clock() + timedelta(minutes=5)
    laptop.runtime.clock = lambda: since
    meanwhile(club)
    club.record("Ann Bea Cleo Dot")
    assert offered_ahead(club, four, since) == offered


def test_a_phone_is_told_that_its_table_is_gone(laptop):
    club = laptop.new_club()
    club.evening(came=NAMES[:5])
    table = ok(club.get(R + "/progress"))["seating"][1]
    seen = table["a"] + table["b"]
    ok(club.put(f"{E}/attendance/{seen[0]}", {"here": False}))
    report = {"a": {"players": seen[:2]}, "b": {"players": seen[2:]}, "winner": "a"}
    path = f"{table_path(table=2)}?seen_seats={','.join(seen)}"
    assert refused(club.put(path, report), 409, "have changed")["seats"] == ["ghost"] * 4


def test_a_table_remembers_a_limited_number_of_changes_and_none_while_it_only_fills(laptop):
    club = laptop.new_club()
    club.evening(came=NAMES[:3])
    ok(club.post(R + "/start"))
    dot = f"{E}/attendance/{club.ids['Dot']}"
    ok(club.put(dot, {"here": True, "when": "now"}))
    assert ok(club.get(E + "/live"))["earlier_seats"] == {}
    for change in range(MAX_EARLIER_SEATS + 1):
        ok(club.put(dot, {"here": bool(change % 2), "when": "now"}))
    assert len(ok(club.get(E + "/live"))["earlier_seats"]["1"]) == MAX_EARLIER_SEATS


def test_a_removed_result_that_comes_back_brings_the_traveller_back(laptop):
    club = laptop.new_club()
    club.evening(came=NAMES[:8])
    for name, table in (("Eve", 2), ("Cleo", 1)):
        report = {"id": name.lower(), "player": club.ids[name]}
        ok(club.post(E + "/traveller", report | {"rolled_in": {"game": 1, "round": 1, "table": table}}))
    club.record("Eve Fay Gwen Hope", buncos={"Eve": 1}, table=2)
    cleos = club.record("Cleo Dot Ann Bea", buncos={"Cleo": 1})
    removed = ok(club.call("DELETE", table_path(), etag=cleos.json["etag"]))
    assert ok(club.get(E))["traveller"] == club.ids["Eve"]
    club.put(table_path(), club.result("Cleo Dot Ann Bea", buncos={"Cleo": 1}), etag=removed["etag"])
    assert ok(club.get(E))["traveller"] == club.ids["Cleo"]


def test_when_a_table_goes_nobody_moves_up_more_than_one():
    plan = [["a", "b", "c", "ghost"], list("defg"), ["h", "i", "j", "ghost"], ["k", "l", "m", "ghost"]]
    for leaver in "abcdefghijklm":
        tables = fit(plan, [player for player in "abcdefghijklm" if player != leaver])
        were = {player: number for number, seats in enumerate(plan) for player in seats}
        moves = [were[player] - number for number, seats in enumerate(tables) for player in seats]
        assert len(moves) == 12
        assert set(moves) <= {0, 1}


def test_the_tv_says_only_what_is_true_and_after_the_last_game_all_say_so(laptop):
    club = laptop.new_club(rules={"targets": [1]})
    club.evening(came=NAMES[:4], games=1)
    assert "Take your seats" in club.page(E + "/board").text
    ok(club.post(R + "/start"))
    assert "All tables playing" in club.page(E + "/board").text
    club.record()
    for path in (E, E + "/board"):
        said = words(club.page(path).text)
        assert "That was the last game" in said
        assert "Game 2" not in said
    assert ok(club.get(R + "/progress"))["played_out"]
    page = club.follow(send(club, E, "Play another game"))
    assert "Game 2, round 1" in page.text
    assert "That was the last game" in club.follow(send(club, E, "Game 1 was the last")).text


def test_a_timed_night_on_paper_goes_from_round_to_round_and_back(laptop):
    club = laptop.new_club(rules={"timed_rounds": True})
    club.evening(came=NAMES, fundraiser=True)
    for number in (2, 3):
        send(club, E, "Start the timer")
        send(club, E, "Next round")
        board = words(club.page(E + "/board").text)
        assert f"round {number}: roll {number}s Take your seats" in board
        assert "against" not in board
    send(club, E, "Start the timer")
    assert "data-ends-at" in club.page(E + "/board").text
    send(club, E, "Back a round")
    live = ok(club.get(E + "/live"))
    assert (live["round"], live["missing"]) == (2, [])
    assert not any("no result" in each for each in ok(club.get(E + "/prizes"))["warnings"])


def test_a_tv_joins_a_private_club_by_a_code_that_opens_one_night_for_ten_minutes(laptop):
    club = laptop.new_club()
    club.evening(came=NAMES[:4])
    club.evening("april", "2026-04-11")
    code = ok(club.post(E + "/tv-code"))["code"]
    assert code in club.page(E).text
    joined = laptop.call("GET", "/tv", query_string={"code": code.lower().replace("-", " ")})
    cookie = {"Cookie": joined.headers["Set-Cookie"].partition(";")[0]}
    assert "Ann" in laptop.call("GET", joined.location, headers=cookie).text
    key = cookie["Cookie"].partition("=")[2]
    for path in ("/standings/2026", "/evenings/april/live", "/players"):
        refused(club.get(path, key=key), 401)
    refused(club.put(table_path(), club.result(), key=key), 403)
    assert laptop.call("GET", "/tv?code=BBBB-BBBB").status_code == 401
    later = laptop.runtime.clock() + timedelta(minutes=10)
    laptop.runtime.clock = lambda: later
    assert "more than ten minutes old" in laptop.call("GET", f"/tv?code={code}").text


def test_one_save_stores_all_that_was_typed_on_the_page(laptop):
    club = laptop.new_club()
    club.evening(came=NAMES[:8])
    club.record()
    club.record("Eve Fay Gwen Hope", table=2)
    send(club, f"/players/{club.ids['Kit']}/edit", "Save", {"name": "Kat", "phone": "555-0142"})
    assert ok(club.get(f"/players/{club.ids['Kit']}"))["name"] == "Kat"
    assert ok(club.get(f"/players/{club.ids['Kit']}/contact"))["phone"] == "555-0142"

    send(club, E + "/prizes", "Save the prizes", {"buy_in": "5", "roll_off_most_wins": club.ids["Eve"]})
    evening = ok(club.get(E))
    assert (evening["rules"]["buy_in_cents"], evening["roll_offs"]) == (500, {"most_wins": club.ids["Eve"]})

    ok(club.put(E + "/final", {"size": 8}), 201)
    send(club, E + "/final", "Save semi-final 1", {"a-1-1": "9", "b-1-1": "4", "a-2-1": "3", "b-2-1": "8"})
    scores = [table["rounds"][0]["score"] for table in ok(club.get(E + "/final"))["tables"]]
    assert scores == [{"a": 9, "b": 4}, {"a": 3, "b": 8}]


def test_the_cards_can_be_printed_with_the_code_to_hand_them_in(laptop):
    club = laptop.new_club()
    club.evening(came=NAMES[:4])
    assert 'class="qr"' not in club.page(E + "/print").text
    assert club.page(E + "/print?games=3&code=on").text.count('class="qr"') == 6


def test_a_round_that_was_started_ahead_is_asked_about_once_it_has_real_seats(laptop):
    club = laptop.new_club()
    club.evening(came=NAMES[:8])
    club.record()
    club.record("Eve Fay Gwen Hope", table=2)
    last_rounds = ",".join(club.ids[name] for name in NAMES[:4])
    refused(club.put(f"{table_path(round=2)}?seen_seats={last_rounds}", club.result()), 409, "have changed")


def test_a_result_takes_a_round_back_from_paper(laptop):
    club = laptop.new_club()
    club.evening(came=NAMES[:4])
    ok(club.put(R + "/on-paper", None))
    club.record()
    live = ok(club.get(E + "/live"))
    assert (live["round"], live["on_paper"], len(live["seating"])) == (2, False, 1)


def test_a_night_is_not_finished_on_a_buy_in_whose_sums_she_has_not_seen(laptop):
    club = laptop.new_club()
    club.evening(came=NAMES[:4])
    club.record()
    page = club.follow(send(club, E + "/prizes", "Finish the night", {"buy_in": "10"}))
    assert "The pot is $40" in words(page.text)
    assert not ok(club.get(E))["closed"]
