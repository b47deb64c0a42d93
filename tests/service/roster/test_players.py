from tests.support.service import ok, refused, table_path


def merge(club, name, into):
    return club.post(f"/players/{club.ids[name]}/merge", {"into": club.ids[into]})


def test_a_known_name_gives_its_id(club):
    names = [" ANN ", "Zoë", "Ghost", "zoe\u0308", "ghost"]
    ids = [
        player["id"]
        for player in ok(club.post("/players", {"players": [{"name": n} for n in names]}))["players"]
    ]
    assert ids == [club.ids["Ann"], ids[1], "ghost", ids[1], "ghost"]
    assert len(ok(club.get("/players"))["players"]) == 13


def test_a_rename_shows_at_once_and_cannot_take_a_name_in_use(club):
    club.evening()
    club.record()
    path = f"/players/{club.ids['Ann']}"
    refused(club.call("PATCH", path, {"name": "bea"}), 409, "merge")
    refused(club.call("PATCH", path, {"name": "Ghost"}), 422)
    ok(club.call("PATCH", path, {"name": "Annie", "status": "retired"}))
    assert club.totals()["Annie"] == 1


def test_a_merge_counts_one_evening_once_and_can_be_undone(club):
    club.evening()
    club.record()
    club.record("Lou Bea Cleo Dot", round=2)
    before = club.standings()["players"]
    ok(merge(club, "Lou", "Ann"))
    assert (club.totals()["Ann"], club.totals("evenings")["Ann"], "Lou" in club.totals()) == (2, 1, False)
    ok(club.call("DELETE", f"/players/{club.ids['Lou']}/merge"))
    assert club.standings()["players"] == before


def test_a_card_replaces_the_rounds_of_her_other_spelling(club):
    club.evening()
    club.record()
    club.card("Lou", 5, 1)
    ok(merge(club, "Lou", "Ann"))
    assert club.totals()["Ann"] == 5


def test_two_who_played_at_once_are_not_one_person(club):
    club.evening()
    club.record()
    club.card("Kit", 1, 1)
    club.card("Lou", 1, 1)
    refused(merge(club, "Ann", "Cleo"), 409, "both sat in game 1, round 1 on March 14, 2026")
    refused(merge(club, "Kit", "Lou"), 409, "both have a card")


def test_merged_spellings_cannot_play_at_once_or_merge_in_a_circle(club):
    club.evening()
    ok(merge(club, "Lou", "Ann"))
    refused(merge(club, "Ann", "Lou"), 422, "same player")
    refused(club.put(table_path(), club.result("Ann Bea Lou Dot")), 422, "merged")
    club.record()
    refused(club.put(table_path(table=2), club.result("Lou Eve Fay Gwen")), 409)
    club.card("Ann", 1, 1)
    refused(club.put(f"/evenings/march/cards/{club.ids['Lou']}", {"wins": 1, "losses": 0, "buncos": 0}), 409)


def test_erasing_removes_every_spelling_and_keeps_the_results(club):
    club.evening()
    club.record()
    ok(merge(club, "Lou", "Ann"))
    erased = ok(club.post(f"/players/{club.ids['Ann']}/erase"))["name"]
    assert club.totals()[erased] == 1
    assert {"Ann", "Lou"}.isdisjoint(player["name"] for player in ok(club.get("/players"))["players"])


def test_a_players_record_has_her_best_night_and_partner(club):
    club.evening()
    club.evening("april", "2026-04-11")
    club.record()
    club.record("Ann Eve Cleo Dot", evening="april")
    club.record("Cleo Dot Eve Ann", 3, 21, evening="april", round=3)
    club.service.settle()
    record = ok(club.get(f"/players/{club.ids['Ann']}/record"))
    assert (record["totals"]["wins"], record["best_night"]["evening"], record["best_partner"]["name"]) == (
        3,
        "april",
        "Eve",
    )
