from datetime import UTC, datetime

from chalicelib.store import kinds
from chalicelib.store.documents import Documents
from tests.support.service import csv_rows, ok, page_table, refused, table_path

WINTER = {"name": "Winter", "start": "2026-01-10", "end": "2026-03-14"}


def board(standings, name="most_wins"):
    return [
        (place["rank"], place["tied"], place["name"], place["value"]) for place in standings["boards"][name]
    ]


def test_ties_share_a_rank_and_values_sort_as_numbers(club):
    club.evening()
    for name, wins in [("Eve", 9), ("Dot", 11), ("Bea", 11), ("Ann", 12), ("Fay", 0)]:
        club.card(name, wins, 12 - wins)
    assert board(club.standings()) == [
        (1, False, "Ann", 12),
        (2, True, "Bea", 11),
        (2, True, "Dot", 11),
        (4, False, "Eve", 9),
    ]
    assert board(club.standings(), "most_buncos") == []


def test_the_stream_handler_writes_the_standings(club, service):
    club.evening()
    club.record()
    ref = kinds.STANDINGS.all(service.context().generation).at("2026-03")
    assert Documents(service.backend.store).read(ref) is None
    service.settle()
    assert Documents(service.backend.store).read(ref).players[club.ids["Ann"]].wins == 1


def test_a_ghost_never_appears(club):
    club.evening()
    club.record("Ann ghost Cleo Dot", buncos={"ghost": 1})
    assert club.totals("buncos") == {"Ann": 1, "Cleo": 0, "Dot": 0}


def test_a_correction_to_january_reaches_the_season(club):
    ok(club.put("/seasons/winter", WINTER), 201)
    club.evening("january", "2026-01-10")
    club.evening()
    etag = club.record(evening="january").headers["ETag"]
    club.record()
    assert club.totals(period="winter")["Ann"] == 2
    ok(club.put(table_path("january"), club.result(b=30), etag=etag))
    assert [club.totals(period=period)["Ann"] for period in ("2026-01", "2026-03", "2026", "winter")] == [
        0,
        1,
        1,
        1,
    ]


def test_an_evening_that_moves_leaves_its_old_periods(club):
    club.evening()
    club.record()
    assert club.standings()["evenings"] == 1
    for day in ("2025-12-31", "2026-04-01"):
        ok(club.put("/evenings/march", {"date": day}, etag=club.get("/evenings/march").headers["ETag"]))
    assert [club.standings(period)["evenings"] for period in ("2026-03", "2025", "2026-04", "2026")] == [
        0,
        0,
        1,
        1,
    ]


def test_a_season_is_right_at_once_when_its_dates_change(club):
    club.evening()
    club.record()
    ok(club.put("/seasons/winter", WINTER), 201)
    assert club.standings("winter")["evenings"] == 1
    refused(club.put("/seasons/winter", WINTER | {"end": "2026-03-13"}), 409)
    ok(
        club.put(
            "/seasons/winter",
            WINTER | {"end": "2026-03-13"},
            etag=club.get("/seasons/winter").headers["ETag"],
        )
    )
    assert ok(club.get("/standings/winter"))["evenings"] == 0
    ok(club.call("DELETE", "/seasons/winter"))
    refused(club.get("/standings/winter"), 404)


def test_a_season_cannot_look_like_a_month_or_run_backwards(club):
    refused(club.put("/seasons/2026-03", WINTER), 422, "cannot look like")
    refused(club.put("/seasons/winter", WINTER | {"end": "2025-01-01"}), 422, "before its start")


def test_a_period_without_evenings_is_empty(club):
    assert (club.standings("1999")["players"], club.standings("1999-12")["evenings"]) == ([], 0)
    refused(club.get("/standings/2026-13"), 404, "not a month")


def test_late_on_30_june_in_los_angeles_is_still_june(club, service):
    service.runtime.clock = lambda: datetime(2026, 7, 1, 4, 30, tzinfo=UTC)
    assert ok(club.put("/evenings/tonight", {}), 201)["date"] == "2026-06-30"
    assert 'value="2026-06-30"' in club.page("/new-evening").text


def test_an_evening_can_be_kept_out_of_the_standings(club):
    club.evening(in_standings=False)
    club.record()
    assert club.totals() == {}
    ok(club.call("PATCH", "/evenings/march", {"in_standings": True}))
    assert club.totals()["Ann"] == 1


def test_subs_can_be_left_off_a_seasons_boards(club):
    club.evening()
    club.record()
    ok(club.call("PATCH", f"/players/{club.ids['Ann']}", {"status": "sub"}))
    ok(club.call("PATCH", "", {"subs_on_boards": False, "min_evenings": 2}))
    year = club.standings("2026")
    assert (board(year), year["players"][0]["sub"], year["best_win_rate"]) == (
        [(1, False, "Bea", 1)],
        True,
        [],
    )
    assert len(board(club.standings())) == 2


def test_json_page_and_csv_agree(service):
    club = service.new_club(rules={"ties": "stand"})
    club.evening()
    club.record(buncos={"Ann": 1}, minis={"Dot": 2})
    club.record("Ann Cleo Bea Eve", 7, 7, round=2)
    ann = {"evenings": 1, "wins": 1, "losses": 0, "ties": 1, "buncos": 1, "mini_buncos": 0, "points": 28}
    assert ann.items() <= club.standings()["players"][0].items()
    sheet = {row["player"]: row for row in csv_rows(club.get("/exports/2026-03/standings.csv").data)}
    page = page_table(club.page("/standings/2026-03").text)
    for player in club.standings()["players"]:
        for field in ("wins", "losses", "ties", "buncos", "points", "evenings"):
            assert (
                str(player[field])
                == sheet[player["name"]][field]
                == page[player["name"]][field.replace("evenings", "nights").capitalize()]
            )
    assert (sheet["Bea"]["wins_rank"], page["Bea"]["#"], sheet["Eve"]["wins_rank"]) == ("1", "1=", "")


def test_a_months_page_shows_the_season_as_it_stood_then(club):
    for evening, day, cards in [
        ("jan", "2026-01-10", {"Ann": 5, "Bea": 3}),
        ("feb", "2026-02-10", {"Ann": 1, "Bea": 6, "Cleo": 2}),
        ("mar", "2026-03-10", {"Ann": 6}),
    ]:
        club.evening(evening, day)
        for name, wins in cards.items():
            club.card(name, wins, 6 - wins, evening=evening)
    page = club.page("/standings/2026-02").text
    season = {name: (row["Wins"], row["Moved"]) for name, row in page_table(page, "season").items()}
    assert season == {"Bea": ("9", "▲ 1"), "Ann": ("6", "▼ 1"), "Cleo": ("2", "new")}
    assert all(f'href="/clubs/maple/standings/{period}"' in page for period in ("2026-01", "2026-03", "2026"))
    assert ok(club.get("/standings/2026-02/race"))["leaders"][0]["wins"] == [3, 9]
