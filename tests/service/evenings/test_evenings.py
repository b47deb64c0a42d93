from tests.support.night import E, play, seating, set_players
from tests.support.service import NAMES, ok, refused, table_path


def test_an_evening_follows_the_rules_of_put(club):
    club.evening()
    ok(club.put(E, {"date": "2026-03-14"}))
    ok(club.put(E, ok(club.get(E))))
    refused(club.put(E, {"date": "2026-03-15"}), 409)
    refused(club.put(E, {"date": "2026-03-15"}, etag='"stale"'), 412)
    for day in ("2026-02-30", "14/03/2026", 1773446400, "2026-03-14T00:00:00Z", "0026-03-14"):
        refused(club.put("/evenings/other", {"date": day}), 422, "date")
    refused(club.put("/evenings/other", {"players": ["nobody"]}), 422, "nobody")
    refused(club.put("/evenings/Other", {}), 422, "lower-case")
    refused(club.put(table_path("other"), club.result()), 404, "no night")


def test_house_rules_apply_to_evenings_created_after_the_change(club):
    ok(club.call("PATCH", "", {"rules": {"wipeout": True}}))
    club.evening()
    assert ok(club.call("PATCH", "", {"rules": {"ties": "stand"}}))["rules"]["wipeout"] is True
    club.evening("april", "2026-04-11")
    refused(club.put(table_path(), club.result(a=7, b=7)), 422)
    assert club.record(a=7, b=7, evening="april").json["winner"] == "tie"


def test_seating_waits_for_every_table_then_climbs_the_ladder(club):
    club.evening(came=NAMES[:11])
    assert seating(club) == [NAMES[:4], NAMES[4:8], [*NAMES[8:11], "ghost"]]
    club.record("Eve Fay Gwen Hope", table=2)
    assert refused(club.get(f"{E}/games/1/rounds/2/seating"), 409)["waiting_for"] == [1, 3]
    assert ok(club.get(f"{E}/live"))["still_out"] == [1, 3]
    club.record()
    club.record("Ida Joy Kit ghost", table=3)
    assert [set(seats) for seats in seating(club, round=2)] == [
        {"Ann", "Bea", "Eve", "Fay"},
        {"Gwen", "Hope", "Ida", "Joy"},
        {"Kit", "ghost", "Cleo", "Dot"},
    ]


def test_the_ladder_goes_on_across_games(service):
    club = service.new_club(rules={"targets": [2]})
    club.evening(came=NAMES[:8])
    play(club)
    assert set(seating(club, game=2)[0]) == {"Ann", "Bea", "Eve", "Fay"}
    assert [ok(club.get(f"{E}/live"))[field] for field in ("game", "round", "target")] == [2, 1, 2]


def test_seating_follows_results_when_nobody_said_who_came(club):
    club.evening()
    club.record()
    club.record("Eve Fay Gwen Hope", table=2)
    assert set(seating(club, round=2)[0]) == {"Ann", "Bea", "Eve", "Fay"}


def test_a_latecomer_takes_the_ghosts_seat_and_a_leaver_becomes_a_ghost(club):
    club.evening(came=NAMES[:11])
    play(club)
    before = sum(seating(club, round=2), [])  # noqa: RUF017
    set_players(club, NAMES[1:])
    after = sum(seating(club, round=2), [])  # noqa: RUF017
    assert after == [{"ghost": "Lou", "Ann": "ghost"}.get(name, name) for name in before]


def test_a_latecomer_who_needs_a_new_table_does_not_reopen_the_round(club):
    club.evening(came=NAMES[:8])
    play(club)
    set_players(club, NAMES[:9])
    assert ok(club.get(f"{E}/live"))["round"] == 2
    assert [seats.count("ghost") for seats in seating(club, round=2)] == [1, 1, 1]


def test_a_correction_changes_the_seats_of_a_round_that_has_not_begun(club):
    club.evening(came=NAMES)
    play(club)
    ok(club.put(table_path(table=3), club.result("Ida Joy Kit Lou", 1, 9), etag="*"))
    assert set(seating(club, round=2)[1]) == {"Gwen", "Hope", "Kit", "Lou"}


def test_other_seats_than_the_suggested_ones_are_stored_with_a_warning(club):
    club.evening(came=NAMES[:8])
    assert club.record("Ann Bea Cleo Hope").json["warnings"] == ["The seats differ from the suggested ones."]
    assert seating(club)[1] == ["Eve", "Fay", "Gwen", "Dot"]


def test_a_scorer_writes_until_the_evening_closes(club):
    club.evening()
    key = ok(club.post(f"{E}/keys"), 201)["key"]
    ok(club.put(table_path(), club.result(), key=key), 201)
    ok(club.post(f"{E}/close"))
    ok(club.put(table_path(), club.result(), key=key))  # a retry still hears that it is stored
    refused(club.put(table_path(round=2), club.result(), key=key), 403, "finished")
    refused(club.call("DELETE", table_path(), etag="*", key=key), 403, "finished")
    refused(club.put(f"{E}/cards/{club.ids['Ann']}", {"wins": 1, "losses": 1, "buncos": 0}, key=key), 403)
    ok(club.post(f"{E}/reopen"))
    ok(club.put(table_path(round=2), club.result(), key=key), 201)


def test_a_late_report_does_not_take_the_traveller_back(club):
    club.evening()
    for name, at in [("Ann", "2026-03-14T20:30:00Z"), ("Bea", "2026-03-14T20:10:00Z")]:
        evening = ok(club.post(f"{E}/traveller", {"player": club.ids[name], "at": at}))
    assert evening["traveller"] == club.ids["Ann"]


def test_the_prize_sheet_pays_out_the_pot(service):
    sums = {"most_buncos": 2500, "most_wins": 2000, "most_losses": 1500, "traveller": 1200}
    prizes = [{"category": category, "cents": cents} for category, cents in sums.items()]
    club = service.new_club(rules={"prizes": prizes, "buy_in_cents": 600, "tied_prizes": "roll_off"})
    club.evening(came=NAMES, traveller=club.ids["Ann"], roll_offs={"most_wins": club.ids["Bea"]})
    club.record(buncos={"Ann": 1})
    assert ok(club.get(f"{E}/prizes"))["summary"].splitlines() == [
        "🎲 Maple Street, March 14, 2026",
        "Most buncos (1): Ann $25",
        "Most wins (1): Bea $20",
        "Most losses (1): Cleo $7.50, Dot $7.50 (to roll off)",
        "Traveller: Ann $12",
    ]


def test_a_roll_off_lapses_when_someone_else_draws_level(club):
    def winners():
        return [winner["name"] for winner in ok(club.get(f"{E}/prizes"))["prizes"][0]["winners"]]

    club.evening()
    club.record()
    ok(club.call("PATCH", E, {"roll_offs": {"most_wins": club.ids["Ann"]}}))
    assert winners() == ["Ann"]
    club.card("Eve", 1, 0)
    assert winners() == ["Ann", "Bea", "Eve"]
    ok(club.call("PATCH", E, {"roll_offs": {"most_wins": club.ids["Ann"]}}))
    assert winners() == ["Ann"]


def test_one_rule_for_an_evening_leaves_the_clubs_others(service):
    club = service.new_club(rules={"buy_in_cents": 600})
    club.evening(rules={"timed_rounds": True})
    rules = ok(club.call("PATCH", E, {"rules": {"ties": "stand"}}))["rules"]
    assert (rules["buy_in_cents"], rules["timed_rounds"], rules["ties"]) == (600, True, "stand")


def test_a_stand_in_takes_the_listed_players_place(club):
    club.evening(came=NAMES[:8], rules={"buy_in_cents": 100})
    club.record()
    club.record("Eve Fay Gwen Lou", table=2)
    assert sorted(name for seats in seating(club, round=2) for name in seats) == [*NAMES[:7], "Lou"]
    assert ok(club.get(f"{E}/prizes"))["pot_cents"] == 800


def test_a_leaver_does_not_reseat_a_round_that_is_under_way(club):
    club.evening(came=NAMES[:9])
    before = seating(club)
    club.record(before[0])
    set_players(club, [name for name in NAMES[:9] if name != before[1][0]])
    assert (len(seating(club)), seating(club)[2]) == (3, before[2])


def test_one_player_who_missed_the_round_is_not_waited_for(club):
    club.evening(came=NAMES[:9])
    club.record()
    club.record("Eve Fay Gwen Hope", table=2)
    assert len(seating(club, round=2)) == 3


def test_an_imported_table_does_not_end_the_round(club):
    club.evening(came=NAMES)
    ok(club.post("/imports", b"date,round,a1,a2,b1,b2,winner\n2026-03-14,1,Ann,Bea,Cleo,Dot,a"))
    assert ok(club.get(f"{E}/live"))["still_out"] == [2, 3]


def test_a_table_that_runs_ahead_does_not_seat_the_others(club):
    club.evening(came=NAMES)
    club.record()
    club.record("Ann Cleo Bea Dot", round=2)
    live = ok(club.get(f"{E}/live"))
    assert (live["round"], live["still_out"]) == (1, [2, 3])
    refused(club.get(f"{E}/games/1/rounds/2/seating"), 409, "tables 2, 3")


def test_a_void_does_not_reseat_a_round_under_way_and_is_not_forgotten(club):
    club.evening(came=NAMES)
    play(club)
    before = seating(club, round=2)
    club.record(before[0], round=2)
    ok(club.call("DELETE", table_path(table=3), etag="*"))
    assert seating(club, round=2) == before
    missing = "Game 1, round 1 has no result for table 3."
    assert ok(club.get(f"{E}/live"))["missing"] == [missing]
    assert ok(club.get(f"{E}/prizes"))["warnings"][0].startswith(missing)


def test_a_latecomer_does_not_make_the_other_tables_seats_look_wrong(club):
    club.evening(came=NAMES[:8])
    club.record()
    set_players(club, NAMES[:9])
    assert club.record("Eve Fay Gwen Hope", table=2).json["warnings"] == []


def test_undoing_one_bunco_leaves_the_traveller_with_the_one_before(club):
    club.evening()
    for report, name in [("one", "Eve"), ("two", "Ann"), ("two", None)]:
        evening = ok(club.post(f"{E}/traveller", {"id": report, "player": club.ids.get(name)}))
    assert evening["traveller"] == club.ids["Eve"]


def test_a_latecomer_is_not_taken_for_someone_who_was_stood_in_for(club):
    club.evening(came=NAMES[:7])
    club.record()
    club.record("Eve Fay Gwen Kit", table=2)
    set_players(club, [*NAMES[:7], "Lou"])
    assert {"Kit", "Lou"} <= {name for seats in seating(club, round=2) for name in seats}


def test_a_voided_table_is_missed_after_its_players_have_left(club):
    club.evening(came=NAMES[:8])
    play(club)
    set_players(club, NAMES[:4])
    ok(club.call("DELETE", table_path(table=2), etag="*"))
    assert ok(club.get(f"{E}/prizes"))["warnings"] == [
        "Game 1, round 1 has no result for table 2. It was voided. Eve, Fay, Gwen and Hope sat there."
    ]
