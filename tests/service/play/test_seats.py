import re

import pytest

from tests.support.night import E, everyone, live, move, play, round_path, seating, set_players, start, void
from tests.support.service import NAMES, ok, refused, table_path


@pytest.fixture
def club(laptop):
    club = laptop.new_club()
    club.add("Meg", "Nan")
    return club


def begin_by_start(club, round):
    return start(club, round)


def begin_by_timer(club, round):
    ok(club.put(f"{round_path(round)}/timer", {"seconds": 300}))
    return seating(club, round=round)


def begin_by_result(club, round):
    tables = seating(club, round=round)
    club.record(tables[0], round=round)
    return tables


each_beginning = pytest.mark.parametrize("begin", [begin_by_start, begin_by_timer, begin_by_result])


def finish(club, tables, round):
    for table in live(club)["still_out"]:
        assert club.record(tables[table - 1], round=round, table=table).json["warnings"] == []


@each_beginning
def test_the_tables_shrink_from_the_round_after_someone_leaves(club, begin):
    club.evening(came=[*NAMES, "Meg"])
    play(club)
    tables = begin(club, 2)
    leaver = everyone(tables[3:])[0]
    set_players(club, [name for name in [*NAMES, "Meg"] if name != leaver])
    assert seating(club, round=2) == tables
    assert live(club)["leaving"] == [club.ids[leaver]]
    finish(club, tables, 2)
    following = seating(club, round=3)
    assert (len(following), leaver in everyone(following)) == (3, False)


@each_beginning
def test_two_who_arrive_during_a_round_start_in_the_next(club, begin):
    club.evening(came=NAMES)
    play(club)
    tables = begin(club, 2)
    set_players(club, [*NAMES, "Meg", "Nan"])
    assert seating(club, round=2) == tables
    assert club.names(live(club)["joining"]) == ["Meg", "Nan"]
    finish(club, tables, 2)
    assert (live(club)["round"], live(club)["missing"]) == (3, [])
    assert everyone(seating(club, round=3)) == [*NAMES, "Meg", "Nan"]


@each_beginning
@pytest.mark.parametrize("amend", ["correct", "void"])
def test_amending_an_earlier_result_moves_nobody_in_a_round_under_way(club, begin, amend):
    club.evening(came=NAMES)
    play(club)
    tables = begin(club, 2)
    if amend == "void":
        void(club, table=3)
    else:
        ok(club.put(table_path(table=3), club.result("Ida Joy Kit Lou", 1, 9), etag="*"))
    assert (live(club)["round"], seating(club, round=2)) == (2, tables)


def test_starting_a_round_again_changes_nothing(club):
    club.evening(came=NAMES[:8])
    first = ok(club.post(f"{round_path()}/start"))
    set_players(club, NAMES)
    assert ok(club.post(f"{round_path()}/start")) == first


def test_a_round_that_nobody_is_there_for_does_not_begin(club):
    club.evening()
    assert ok(club.post(f"{round_path()}/start"))["begun"] is False
    set_players(club, NAMES[:4])
    assert seating(club) == [NAMES[:4]]


def test_a_round_begun_before_the_last_one_is_in_gets_its_seats_afterwards(club):
    club.evening(came=NAMES[:8])
    club.record()
    early = ok(club.post(f"{round_path(2)}/start"))
    assert (early["begun"], early["seating"]) == (True, [])
    club.record(NAMES[4:8], table=2)
    assert everyone(seating(club, round=2)) == NAMES[:8]


@pytest.mark.parametrize("started", [False, True])
def test_a_voided_table_is_offered_to_who_sat_there(club, started):
    club.evening(came=NAMES[:11])
    if started:
        start(club)
    club.record()
    club.record("Eve Fay Gwen Kit", table=2)
    club.record("Ida Joy Hope ghost", table=3)
    set_players(club, [*NAMES, "Meg"])
    play(club, round=2)
    void(club, table=3)
    offered = re.findall(r'<option value="([\w-]+)" selected', club.page(table_path(table=3)).text)
    assert club.names(offered[:4]) == ["Ida", "Joy", "Hope", "ghost"]


def test_someone_who_joins_now_takes_a_ghosts_seat_and_nobody_else_moves(club):
    club.evening(came=NAMES[:11])
    tables = start(club)
    sits = ok(move(club, "Lou", True, "now"))
    assert (sits["round"], sits["table"], sits["seat"]) == (1, 3, "b2")
    assert seating(club) == [*tables[:2], NAMES[8:]]
    assert ok(move(club, "Lou", True, "now")) == sits
    refused(move(club, "Meg", True, "now"), 409, "ghost’s seat")
    assert club.ids["Meg"] not in ok(club.get(E))["players"]
    later = ok(move(club, "Meg", True))
    assert (later["round"], later["table"]) == (2, None)


def test_someone_who_leaves_now_becomes_a_ghost_unless_her_table_has_reported(club):
    club.evening(came=NAMES[:8])
    start(club)
    club.record()
    ok(move(club, "Ann", False, "now"))
    ok(move(club, "Eve", False, "now"))
    assert seating(club) == [NAMES[:4], ["ghost", "Fay", "Gwen", "Hope"]]
    assert club.names(club.service.context().evening("march").came)[-1:] == ["Ann"]


def test_a_leaver_who_changes_her_mind_misses_no_round(club):
    club.evening(came=NAMES[:8])
    tables = start(club)
    ok(move(club, "Ann", False))
    ok(move(club, "Ann", True))
    assert (seating(club), live(club)["joining"], live(club)["leaving"]) == (tables, [], [])


def test_a_stand_in_who_was_never_ticked_can_leave(club):
    club.evening(came=NAMES[:3])
    club.record("Ann Bea Cleo Meg")
    assert "Meg" in everyone(seating(club, round=2))
    ok(move(club, "Meg", False))
    assert everyone(seating(club, round=2)) == NAMES[:3]


@pytest.mark.parametrize("started", [False, True])
def test_a_swap_moves_two_players_and_is_safe_to_repeat(club, started):
    club.evening(came=NAMES[:7])
    if started:
        start(club)
    for _ in range(2):
        ok(club.put(f"{round_path()}/seats/{club.ids['Ann']}", {"table": 2, "seat": "a1"}))
    assert seating(club) == [["Eve", "Bea", "Cleo", "Dot"], ["Ann", "Fay", "Gwen", "ghost"]]
    set_players(club, NAMES[:8])
    assert seating(club)[1] == ["Ann", "Fay", "Gwen", "ghost" if started else "Hope"]
    assert club.record("Eve Bea Cleo Dot").json["warnings"] == []
    refused(club.put(f"{round_path()}/seats/{club.ids['Ann']}", {"table": 1, "seat": "a1"}), 409, "reported")


def test_a_reseat_lets_in_who_is_waiting_and_leaves_reported_tables(club):
    club.evening(came=NAMES[:8])
    start(club)
    club.record()
    set_players(club, NAMES[:10])
    ok(club.post(f"{round_path()}/reseat"))
    tables = seating(club)
    assert (tables[0], everyone(tables), live(club)["still_out"]) == (NAMES[:4], NAMES[:10], [2, 3])
    refused(club.post(f"{round_path(2)}/reseat"), 409, "round 1")


def test_the_evening_goes_on_without_a_table_that_is_given_up_and_takes_its_result_later(club):
    club.evening(came=NAMES)
    club.record()
    club.record("Ida Joy Kit Lou", table=3)
    ok(club.put(f"{table_path(table=2)}/given-up", None))
    assert (live(club)["round"], live(club)["missing"]) == (2, ["Game 1, round 1 has no result for table 2."])
    ok(club.call("DELETE", f"{table_path(table=2)}/given-up"))
    assert live(club)["still_out"] == [2]
    ok(club.put(f"{table_path(table=2)}/given-up", None))
    tables = start(club, 2)
    assert everyone(tables) == NAMES
    club.record("Eve Fay Gwen Hope", 2, 21, table=2)
    assert (seating(club, round=2), live(club)["missing"]) == (tables, [])
    refused(club.put(f"{table_path(table=1)}/given-up", None), 409, "Nobody is waiting")


def test_a_timer_runs_on_when_its_request_is_repeated(club):
    club.evening(came=NAMES[:4])
    timer = ok(club.put(f"{round_path()}/timer", {"seconds": 300}))["timer"]
    assert ok(club.put(f"{round_path()}/timer", {"seconds": 300}))["timer"] == timer == live(club)["timer"]
    assert ok(club.put(f"{round_path()}/timer", {"seconds": 300, "restart": True}))["timer"] != timer
    assert ok(club.call("DELETE", f"{round_path()}/timer"))["timer"] is None


def test_a_round_that_has_only_begun_is_no_result(club):
    club.evening(came=NAMES[:4])
    start(club)
    assert ok(club.get(f"{E}/rounds"))["rounds"] == []
    assert club.standings()["players"] == []


def test_a_poll_is_unchanged_until_something_that_it_shows_changes(club):
    def changes(path, action):
        etag = club.get(path).headers["ETag"]
        assert club.get(path, headers={"If-None-Match": etag}).status_code == 304
        action()
        return club.get(path, headers={"If-None-Match": etag}).status_code == 200

    club.evening(came=NAMES[:8])
    for round, path in enumerate([f"{E}/live", f"{round_path(2)}/progress"], 1):
        tables = seating(club, round=round)
        assert changes(path, lambda round=round: start(club, round))
        assert changes(path, lambda round=round, tables=tables: finish(club, tables, round))
        assert changes(path, lambda round=round: ok(move(club, NAMES[8 + round], True)))
        assert changes(
            path,
            lambda round=round: ok(
                club.call("PATCH", f"/players/{club.ids['Lou']}", {"name": f"Lou {round}"})
            ),
        )
    assert changes(f"{E}/live", lambda: club.card("Ann", 1, 1))
    now = ok(club.get(f"{round_path(2)}/progress"))
    assert (now["round"], now["seating"]) == (3, live(club)["seating"])
    assert ok(club.get(f"{round_path(6)}/progress")) == now
