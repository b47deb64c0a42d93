from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.service import OPERATOR, ok, refused, words

E = "/evenings/march"


@pytest.fixture
def club(laptop):
    club = laptop.new_club(subs_on_boards=True)
    club.evening(fundraiser=True, rules={"buy_in_cents": 2500})
    return club


def arrive(club, name, **more):
    her = ok(club.post(E + "/door", {"name": name, **more}))
    club.ids[her["name"]] = her["player"]
    return her


def fill(club, count):
    return [arrive(club, f"G{number}")["table"] for number in range(count)]


def undo(club, *names):
    for name in names:
        ok(club.call("DELETE", f"{E}/door/{club.ids[name]}"))


def tables(club):
    seating = ok(club.get(E + "/live"))["seating"]
    return {p: each["table"] for each in seating for p in each["a"] + each["b"] if p != "ghost"}


def test_phones_at_once_never_overfill_a_table_or_lose_a_guest(club):
    with ThreadPoolExecutor(6) as phones:
        told = list(phones.map(lambda n: arrive(club, f"G{n}", paid=True), range(30)))
    assert tables(club) == {her["player"]: her["table"] for her in told}
    assert sorted(Counter(tables(club).values()).values()) == [2] + [4] * 7
    assert ok(club.get(E + "/door"))["unpaid"] == 0


@pytest.mark.parametrize("begun", [False, True])
def test_an_emptied_table_is_skipped_and_a_lone_guest_is_waited_for(club, begun):
    assert fill(club, 9) == [1, 1, 1, 1, 2, 2, 2, 2, 3]
    undo(club, "G4", "G5", "G6", "G7")
    assert "Table 3 has one guest" in words(club.page(E).text)
    if begun:
        ok(club.post(E + "/games/1/rounds/1/start"))
    club.record("G0 G2 G1 G3")
    assert ok(club.get(E + "/live"))["still_out"] == [3]
    assert tables(club)[club.ids["G8"]] == 3
    club.record("G8 ghost ghost ghost", table=3)
    live = ok(club.get(E + "/live"))
    assert (live["round"], live["missing"], len(tables(club))) == (2, [], 5)


def test_a_swap_by_the_host_outlasts_an_undo(club):
    fill(club, 5)
    ok(club.put(f"{E}/games/1/rounds/1/seats/{club.ids['G4']}", {"table": 1, "seat": "a1"}))
    undo(club, "G4")
    assert tables(club)[club.ids["G0"]] == 2
    assert arrive(club, "Mia")["table"] == 1


def test_a_second_mary_smith_is_asked_about(club):
    first = arrive(club, "Mary Smith")
    assert first["player"] in club.post(E + "/door", {"name": "mary smith"}).text
    refused(club.post(E + "/door", {"name": "Smith, Mary"}), 409)
    assert arrive(club, "Mary Smith", another=True)["name"] == "Mary Smith (2)"
    assert ok(club.post(E + "/door", {"player": first["player"]})) == first
    assert ok(club.get(E + "/door"))["here"] == 2


def test_a_check_in_that_is_sent_again_makes_no_second_guest(club):
    body = {"name": "Ann", "another": True, "request_id": "phone-1-17"}
    assert ok(club.post(E + "/door", body)) == ok(club.post(E + "/door", body))


def test_friends_sit_together(club):
    fill(club, 2)
    mia = arrive(club, "Mia", save_seats=3)
    assert [arrive(club, name)["table"] for name in ("X", "Y", "Z")] == [1, 1, 3]
    assert [arrive(club, name, beside=mia["player"])["table"] for name in "ABC"] == [2, 2, 2]
    refused(club.post(E + "/door", {"name": "D", "beside": mia["player"]}), 409)
    assert arrive(club, "D")["table"] == 3


def test_a_latecomer_is_told_her_table_or_her_round(club):
    fill(club, 3)
    ok(club.post(E + "/games/1/rounds/1/start"))
    told = [arrive(club, name) for name in ("Mia", "Nan")]
    assert [(her["table"], her["round"]) for her in told] == [(1, 1), (None, 2)]


def test_a_ticket_list_asks_about_known_names_and_seats_nobody(club):
    body = {"names": ["Ann", "Bea", "Mia", "Mia"], "paid": True}
    refused(club.post(E + "/tickets", body), 409)
    listed = ok(club.post(E + "/tickets", body | {"same": [club.ids["Ann"]]}))
    assert [her["name"] for her in listed["tickets"]] == ["Ann", "Bea (2)", "Mia", "Mia (2)"]
    assert ok(club.post(E + "/tickets", body)) == listed
    door = ok(club.get(E + "/door?q=mi"))
    assert (door["here"], len(door["expected"]), [her["paid"] for her in door["found"]]) == (0, 4, [True] * 2)


@pytest.mark.parametrize("begun", [False, True])
def test_undoing_a_mistyped_guest_leaves_no_name_and_no_money(club, begun):
    fill(club, 3)
    if begun:
        ok(club.post(E + "/games/1/rounds/1/start"))
    answer = club.form(E + "/door?q=Mai", "Add her, paid").press("Add her, paid")
    club.form(answer.location.removeprefix("/clubs/maple"), "Undo").press("Undo")
    assert ok(club.get(E + "/door?q=Mai"))["found"] == []
    assert (ok(club.get(E + "/prizes"))["pot_cents"], ok(club.get("/ledger/2026"))["entries"]) == (0, [])


def test_a_guest_who_has_paid_is_not_forgotten(club):
    for name, paid in {"Mia": True, "Mai": False}.items():
        ok(club.call("DELETE", f"{E}/door/{arrive(club, name, paid=paid)['player']}?forget=true"))
    assert [her["name"] for her in ok(club.get(E + "/door?q=m"))["found"] if her["guest"]] == ["Mia"]


def test_a_second_press_adds_no_third_mary_smith(club):
    arrive(club, "Mary Smith")
    form = club.form(E + "/door?q=Mary+Smith", "Add her, paid")
    assert form.press("Add her, paid").location == form.press("Add her, paid").location
    assert ok(club.get(E + "/door"))["here"] == 2


@pytest.mark.parametrize(
    ("answer", "name"), [("same=Zelda::Zelda", "Zelda"), ("new_player=Zelda", "Zelda (2)")]
)
def test_an_import_asks_whether_a_guest_is_meant(club, answer, name):
    guest = arrive(club, "Zelda")["player"]
    sheet = b"Date,Name,Wins,Losses,Buncos\n2025-01-14,Zelda,8,4,2\n"
    (problem,) = ok(club.post("/imports", sheet), 422)["problems"]
    assert "guest" in problem["message"]
    ok(club.post("/imports?" + answer, sheet))
    assert ok(club.get(f"/players/{guest}"))["name"] == name
    ok(club.post("/imports", sheet))


def test_the_pages_undo_takes_back_the_seat_and_the_mark(club):
    ok(club.post(E + "/tickets", {"names": ["Mia"]}))
    answer = club.form(E + "/door?q=Mia", "Paid, seat her").press("Paid, seat her")
    path = answer.location.removeprefix("/clubs/maple")
    assert "Table 1" in words(club.page(path).text)
    club.form(path, "Undo").press("Undo")
    (mia,) = ok(club.get(E + "/door?q=Mia"))["found"]
    assert (mia["here"], mia["paid"]) == (False, False)


def test_a_guest_stays_out_of_the_club_until_she_is_made_a_member(club):
    arrive(club, "Zelda")
    club.card("Zelda", 5, 1)
    club.evening("next", "2099-01-13", seats=12)
    pages = ("/new-evening", "/nights", "/new-schedule", "/name", "/links", "/evenings/next")
    assert [path for path in pages if "Zelda" in club.page(path).text] == []
    assert club.standings("2026")["boards"]["most_wins"] == []
    assert ok(club.get(f"/players/{club.ids['Zelda']}"))["status"] == "sub"
    club.form("/roster", "Make a member").press("Make a member")
    assert all("Zelda" in club.page(path).text for path in pages)


def test_a_new_member_is_not_taken_for_the_guest_of_her_name(club):
    guest = arrive(club, "Zelda")["player"]
    club.add("Zelda")
    assert club.ids["Zelda"] != guest
    assert ok(club.get(f"/players/{guest}"))["name"] == "Zelda (2)"


def test_only_the_cards_that_claim_a_prize_are_asked_for(club):
    fill(club, 6)
    club.card("G0", 5, 1)
    page = club.page(E + "/cards?q=g3").text
    assert "has no card" not in page
    assert [name for name in ("G0", "G1", "G3") if f"wins-{club.ids[name]}" in page] == ["G0", "G3"]


def test_a_paid_ticket_counts_for_the_cause_even_if_she_stays_away(club):
    ok(club.post(E + "/tickets", {"names": ["Mia"], "paid": True}))
    ok(club.post(E + "/tickets", {"names": ["Nan"]}))
    arrive(club, "Opal")
    assert ok(club.get(E + "/prizes"))["pot_cents"] == 2500


def test_a_backup_keeps_tickets_and_guests(club):
    arrive(club, "Mia", save_seats=2)
    ok(club.post(E + "/tickets", {"names": ["Nan"]}))
    door = ok(club.get(E + "/door?q=a"))
    ok(club.service.call("POST", "/v1/restores?id=copy", club.get("/backup").data, OPERATOR), 201)
    assert ok(club.service.call("GET", f"/v1/clubs/copy{E}/door?q=a", key=club.key)) == door


def test_the_walk_in_route_sends_a_fundraisers_guest_to_the_door(club):
    refused(club.post(E + "/walk-ins", {"name": "Mia"}), 409)
