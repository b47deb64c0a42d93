"""The API decides as the pages do, since both call the same use cases."""

import pytest

from tests.support.service import NAMES, ok, refused

E = "/evenings/march"
PRIZES = [
    {"category": "most_wins", "cents": 2000},
    {"category": "most_buncos", "cents": 1000},
    {"category": "most_losses", "cents": 1000},
]


@pytest.fixture
def club(laptop):
    return laptop.new_club()


@pytest.mark.parametrize("clubs_way", [{}, {"fixed_prizes": "scale"}])
def test_fixed_prizes_are_paid_exactly_and_the_cause_gets_the_rest(laptop, clubs_way):
    club = laptop.new_club(rules=clubs_way)
    club.evening(came=NAMES[:4], pot_cents=30_000, rules={"prizes": PRIZES, "cause": "The library"})
    club.record(buncos={"Ann": 1})
    sheet = ok(club.get(E + "/prizes"))
    paid = [sum(winner["cents"] for winner in prize["winners"]) for prize in sheet["prizes"]]
    assert (paid, sheet["kept_cents"]) == ([2000, 1000, 1000], 26_000)


def test_scaled_prizes_are_a_choice_but_not_with_a_cause(club):
    scaled = {"fixed_prizes": "scale", "cause": "The library"}
    refused(club.call("PATCH", "", {"rules": scaled}), 422, "nothing for The library")
    refused(club.put(E, {"rules": scaled}), 422, "nothing for The library")
    assert ok(club.put(E, {"rules": {"fixed_prizes": "scale"}}), 201)["rules"]["fixed_prizes"] == "scale"
    refused(club.call("PATCH", E, {"rules": scaled}), 422, "nothing for The library")
    assert ok(club.call("PATCH", E, {"rules": {"cause": "Cats"}}))["rules"]["fixed_prizes"] == "exact"


def test_a_second_walk_in_with_a_present_players_name_is_asked_about(club):
    club.evening(came=NAMES[:4])
    asked = refused(club.post(E + "/walk-ins", {"name": "ann"}), 409, "here already")
    assert (asked["code"], asked["namesakes"]) == ("name_taken", [club.ids["Ann"]])
    assert ok(club.post(E + "/walk-ins", {"name": "Eve"}))["player"] == club.ids["Eve"]


def test_a_name_with_the_surname_first_is_the_same_player(club):
    club.add("Mary Smith", "Lee, Bo", "Bo Lee")
    club.add("Smith, Mary")
    assert club.ids["Smith, Mary"] == club.ids["Mary Smith"]
    assert club.ids["Lee, Bo"] == club.ids["Bo Lee"]


def test_a_new_fundraiser_is_out_of_the_standings_unless_it_is_put_in(club):
    assert not ok(club.put(E, {"fundraiser": True}), 201)["in_standings"]
    assert ok(club.put("/evenings/gala", {"fundraiser": True, "in_standings": True}), 201)["in_standings"]


def test_a_revoked_organisers_links_go_with_her(club):
    helper = ok(club.post("/keys", {"kind": "organiser"}), 201)
    member = ok(club.post("/keys", {"kind": "member"}, key=helper["key"]), 201)
    assert ok(club.call("DELETE", f"/keys/{helper['id']}"))["revoked_links"] == [member["id"]]
    refused(club.get("/contacts", key=member["key"]), 401)


def test_a_closed_evenings_prizes_change_only_when_that_is_confirmed(club):
    club.evening(closed=True)
    change = {"rules": {"buy_in_cents": 500}}
    for each in (change, {"pot_cents": 9000}):
        assert refused(club.call("PATCH", E, each), 409)["code"] == "evening_closed"
    ok(club.call("PATCH", E, {"title": "Pi night", "rules": ok(club.get(E))["rules"]}))
    assert ok(club.call("PATCH", E + "?although_closed=true", change))["rules"]["buy_in_cents"] == 500


def test_an_evening_is_not_closed_over_a_warning_that_was_not_seen(club):
    club.evening(came=NAMES[:4])
    asked = refused(club.post(E + "/close", {"seen": []}), 409)
    assert (asked["code"], ok(club.get(E))["closed"]) == ("unseen_warnings", False)
    assert ok(club.post(E + "/close", {"seen": asked["warnings"]}))["closed"]


def test_an_app_can_be_asked_before_a_date_gets_a_second_evening(club):
    club.evening()
    club.evening("april", "2026-04-11")
    for method, path in (("PUT", "/evenings/second"), ("PATCH", "/evenings/april")):
        asked = refused(club.call(method, path + "?one_a_date=true", {"date": "2026-03-14"}), 409)
        assert (asked["code"], asked["besides"]) == ("date_taken", ["march"])
    ok(club.put("/evenings/second?one_a_date=true&besides=march", {"date": "2026-03-14"}), 201)


def test_a_member_is_not_merged_into_a_guest(club):
    club.evening(fundraiser=True)
    guest = ok(club.post(E + "/door", {"name": "Annie"}))["player"]
    refused(club.post(f"/players/{club.ids['Ann']}/merge", {"into": guest}), 409, "Merge her into Ann")
    ok(club.post(f"/players/{guest}/merge", {"into": club.ids["Ann"]}))


def test_a_player_who_leaves_and_comes_back_gets_her_own_seat(club):
    def move(name, here):
        return ok(club.put(f"{E}/attendance/{club.ids[name]}", {"here": here, "when": "now"}))

    club.evening(came=NAMES[:6])
    before = ok(club.post(E + "/games/1/rounds/1/start"))["seating"]
    for name in NAMES[:6]:
        move(name, here=False)
        move(name, here=True)
        assert ok(club.get(E + "/live"))["seating"] == before


def test_every_route_names_the_same_best_partner_when_a_card_follows_the_rounds(club):
    club.evening()
    club.record()
    club.record(round=2)
    club.card("Bea", 3, 3)
    club.service.settle()
    ann = club.ids["Ann"]
    figures = ok(club.get(f"/awards/2026/players/{ann}"))["figures"]
    assert [
        ok(club.get(f"/players/{ann}/record"))["best_partner"]["name"],
        ok(club.get(f"/players/{ann}/record/2026"))["partners"][0]["name"],
        next(each["note"] for each in figures if each["kind"] == "partner"),
    ] == ["Bea"] * 3


def test_a_cancelled_night_takes_no_player(club):
    club.evening(cancelled=True)
    for answer in (
        club.put(f"{E}/attendance/{club.ids['Ann']}", {"here": True}),
        club.post(E + "/walk-ins", {"name": "Mia"}),
        club.call("PATCH", E, {"players": [club.ids["Ann"]]}),
        club.put("/evenings/other", {"cancelled": True, "players": [club.ids["Ann"]]}),
        club.post(E + "/close"),
    ):
        assert refused(answer, 409)["code"] == "evening_cancelled"
    assert len(ok(club.get("/players"))["players"]) == len(NAMES)


def test_a_hostess_cannot_leave_a_night_that_is_under_way(club):
    ann, today = club.ids["Ann"], str(club.service.context().today())
    club.evening(day=today, came=NAMES[:4], host=ann)
    club.evening("later", "2099-01-13")
    refused(club.call("DELETE", f"{E}/hosting/{ann}"), 409, "under way")
    refused(club.post(f"{E}/hosting/{ann}/swap", {"evening": "later"}), 409, "under way")


def test_an_imported_evening_moves_no_money(laptop):
    club = laptop.new_club(rules={"buy_in_cents": 500, "prizes": PRIZES})
    ok(club.post("/imports", b"date,player,wins,losses,buncos\n2026-02-14,Ann,4,2,1"))
    ledger = ok(club.get("/ledger/2026"))
    assert (ledger["kitty_cents"], ledger["debts"], ledger["entries"]) == (0, [], [])


def test_imports_that_are_undone_out_of_order_warn_and_leave_nothing_behind(club):
    def undo(report):
        return ok(club.call("DELETE", f"/imports/{report['id']}"))

    heading = "date,player,wins,losses,buncos\n"
    first = ok(club.post("/imports?file_name=feb.csv", f"{heading}2026-02-14,Zed,4,2,1".encode()))
    second = ok(club.post("/imports", f"{heading}2026-02-14,Zed,4,2,1\n2026-02-14,Bea,2,4,0".encode()))
    listed = ok(club.get("/imports"))["imports"][1]
    assert (listed["file_name"], listed["later"]) == ("feb.csv", [second["id"]])
    assert "imported these dates again" in club.page("/import").text
    assert undo(first)["kept"]
    undo(second)
    assert (ok(club.get("/evenings"))["evenings"], undo(first)["kept"]) == ([], [])
    assert len(ok(club.get("/players"))["players"]) == len(NAMES)


def test_a_fundraiser_that_lies_ahead_is_planned(club):
    assert ok(club.put(E, {"fundraiser": True, "date": "2099-01-13"}), 201)["planned"]
