import pytest

from chalicelib.service.imports.imports import ImportOptions, import_sheet
from chalicelib.service.standings import exports
from tests.support.service import OPERATOR, csv_rows, ok, refused, table_path
from tests.support.sheets import CARDS, RESULTS, SLIPS

AWKWARD = [
    "=1+1",
    "-Dash",
    "@Zoë; =2",
    'Renée "Ray", Jr',
    "'=quoted",
    "{=SUM(1)}",
    "Total",
    "Ann",
    "Anne",
    "-",
    '="x"',
    "Ghost 2",
]


@pytest.fixture
def empty(service):
    return service.new_club("empty", names=())


def send(club, sheet, query=""):
    return club.post(f"/imports?{query}", sheet.encode() if isinstance(sheet, str) else sheet)


def counts(report):
    return [report[field] for field in ("new", "same", "different", "stored")]


def without_ids(standings):
    return standings["evenings"], [player | {"id": None} for player in standings["players"]]


def awkward_club(service):
    club = service.new_club(names=AWKWARD, rules={"ties": "stand"})
    for evening in ("early", "late"):
        club.evening(evening)
        club.record(AWKWARD[:4], buncos={"=1+1": 1}, minis={"-Dash": 2}, evening=evening)
    club.record([*AWKWARD[4:7], "ghost"], 9, 9, evening="early", table=2)
    club.record(["Ann", "ghost", "Total", "ghost"], None, None, winner="b", evening="late", game=2)
    club.card("Total", 5, 1, 2, evening="late", mini_buncos=3, points=1234, ties=1)
    club.card("Anne", 1, 5, evening="late")
    club.evening("20260314", rules={"targets": [1, 2, 3, 4, 5, 6, 1]})
    club.record([*AWKWARD[-3:], "Ann"], evening="20260314", round=7)
    for name in ("-", "Anne"):
        ok(club.call("PATCH", f"/players/{club.ids[name]}", {"status": "sub"}))
    club.evening("fundraiser", "2026-03-20", in_standings=False)
    club.record(AWKWARD[:4], evening="fundraiser")
    service.settle()
    return club


def test_an_import_adds_players_and_evenings_and_twice_changes_nothing(empty):
    assert counts(ok(send(empty, RESULTS, "dry_run=true"))) == [4, 0, 0, 0]
    assert ok(empty.get("/players"))["players"] == ok(empty.get("/evenings"))["evenings"] == []
    assert counts(ok(send(empty, RESULTS))) == [4, 0, 0, 4]
    assert counts(ok(send(empty, RESULTS))) == [0, 4, 0, 0]
    assert empty.totals() == {"Sybil": 2, "Gwen": 1, "Hilda": 1, "Mabel": 1, "Tess": 1, "Nora": 0, "Ruth": 0}


def test_nothing_is_written_while_there_is_a_problem(empty):
    sheet = RESULTS.replace("Ruth,Nora,12", "Ruth,Mabel,12").replace("23,9,a", "23,9,b")
    found = refused(send(empty, sheet), 422, "Nothing was imported")["problems"]
    assert [(problem["line"], problem["cell"]) for problem in found] == [(2, "K2"), (5, None)]
    assert [
        problem["line"] for problem in refused(send(empty, SLIPS, "date=2026-03-14"), 422)["problems"]
    ] == [4, 7, 8]
    refused(send(empty, RESULTS, "dryrun=true"), 422, "dryrun")
    assert ok(empty.get("/players"))["players"] == []


@pytest.mark.parametrize(
    ("sheet", "old", "new"), [(RESULTS, "23,9", "24,9"), (CARDS, "15,9", "16,8")], ids=["results", "cards"]
)
def test_replacing_needs_her_word(empty, sheet, old, new):
    ok(send(empty, sheet))
    before, changed = empty.standings()["players"], sheet.replace(old, new)
    assert counts(ok(send(empty, changed, "dry_run=1"))) == [0, 3, 1, 0]
    assert refused(send(empty, changed), 422)["problems"][0]["kind"] == "different"
    assert empty.standings()["players"] == before
    assert counts(ok(send(empty, changed, "replace=true"))) == [0, 3, 1, 1]
    assert empty.standings()["players"] != before


def test_importing_again_undoes_neither_a_void_nor_a_move(empty):
    ok(send(empty, RESULTS))
    ok(empty.call("DELETE", table_path("2026-03-14"), etag="*"))
    ok(empty.call("PATCH", "/evenings/2026-03-14", {"date": "2026-03-21"}))
    (question,) = refused(send(empty, RESULTS), 422, "has been moved to March 21")["problems"][:1]
    answers = [
        counts(ok(send(empty, RESULTS, f"dry_run=1&evening={each}"))) for each in question["suggestions"]
    ]
    assert answers == [[0, 3, 1, 0], [4, 0, 0, 0]]


def test_a_close_name_is_confirmed_before_it_is_added(empty):
    empty.add("Sibyl Marsh", "Anne Lee")
    refused(send(empty, CARDS), 422, "“Ann Lee” is new, and close to Anne Lee")
    assert "Ann Lee" in ok(send(empty, CARDS, "new_players=accept"))["new_players"]


def test_which_of_two_evenings_is_asked(empty):
    empty.evening("early")
    empty.evening("late")
    assert refused(send(empty, CARDS), 422)["problems"][0]["suggestions"] == ["early", "late"]
    ok(send(empty, CARDS, "evening=late"))
    assert len(ok(empty.get("/evenings/late/cards"))["cards"]) == 4


def test_a_long_import_goes_on_in_parts(empty, service):
    parts = [
        import_sheet(service.context("empty"), RESULTS.encode(), ImportOptions(), seconds=0) for _ in range(3)
    ]
    assert [(part.stored, part.remaining) for part in parts] == [(2, 2), (2, 0), (0, 0)]
    assert empty.totals()["Sybil"] == 2


@pytest.mark.parametrize(
    "files",
    [
        ["results.csv", "cards.csv"],
        ["cards.csv?separator=semicolon", "results.csv?separator=semicolon"],
        ["league.xlsx"],
    ],
)
@pytest.mark.long
def test_export_then_import_gives_identical_standings(service, empty, files):
    club = awkward_club(service)
    for name in files:
        content = club.get(f"/exports/2026/{name}").data
        ok(send(empty, content, "new_players=accept"))
        assert ok(send(club, content))["stored"] == 0
    assert without_ids(empty.standings()) == without_ids(club.standings())
    assert empty.get("/exports/2026/results.csv").data == club.get("/exports/2026/results.csv").data


def test_csv_is_made_for_excel_and_a_formula_stays_text(service):
    club = awkward_club(service)
    first_columns = {
        "standings.csv": "player,evenings,wins,losses,ties,buncos,mini_buncos,points,wins_rank,buncos_rank,losses_rank",
        "results.csv": RESULTS.splitlines()[0],
        "cards.csv": CARDS.splitlines()[0],
    }
    for name, columns in first_columns.items():
        content = club.get(f"/exports/2026-03/{name}").data
        assert content.startswith(b"\xef\xbb\xbf" + columns.encode())
        assert content.count(b"\n") == content.count(b"\r\n") > 1
    names = {row["player"] for row in csv_rows(club.get("/evenings/early/exports/standings.csv").data)}
    assert names == {"'=1+1", "'-Dash", "'@Zoë; =2", 'Renée "Ray", Jr', "''=quoted", "{=SUM(1)}", "Total"}


def test_an_export_that_is_too_long_names_a_shorter_period(empty, monkeypatch):
    ok(send(empty, RESULTS))
    ok(send(empty, RESULTS.replace("-03-", "-04-"), "corrected=2026-03-14.2026-04-14:keep"))
    monkeypatch.setattr(exports, "MAX_ROWS", 4)
    refused(empty.get("/exports/2026/results.csv"), 413, "2026-03")
    assert len(csv_rows(empty.get("/exports/2026-03/results.csv").data)) == 4


@pytest.mark.long
def test_a_deleted_club_leaves_nothing_and_its_backup_brings_it_back(service):
    club = awkward_club(service)
    ok(club.put(table_path("early"), club.result(AWKWARD[:4], 30, 2), etag="*"))
    before = club.standings()["players"], ok(club.get(table_path("early") + "/history"))
    backup = club.get("/backup").data
    refused(service.call("POST", "/v1/restores", backup, OPERATOR), 409, "exists already")
    refused(club.call("DELETE", ""), 422, "confirm")
    ok(club.call("DELETE", "?confirm=maple"))
    service.settle()
    assert [
        pk for pk in ("f#", "f#maple", "f#maple#late", "d#maple") if service.backend.store.query(pk, " ", "~")
    ] == []
    refused(service.call("POST", "/v1/restores", backup[:-20], OPERATOR), 422, "damaged")
    ok(service.call("POST", "/v1/restores", backup, OPERATOR), 201)
    assert (club.standings()["players"], ok(club.get(table_path("early") + "/history"))) == before


def test_another_column_does_not_make_a_second_evening_of_one_night(empty):
    def labelled(header):
        return CARDS.replace("date,", f"{header},date,").replace("2026-03-14,", "Saturday,2026-03-14,")

    ok(send(empty, CARDS))
    for header in ("Night", "Event", "Nights played"):
        assert counts(ok(send(empty, labelled(header)))) == [0, 4, 0, 0]
    same, other = refused(send(empty, labelled("Evening")), 422)["problems"][0]["suggestions"]
    assert counts(ok(send(empty, labelled("Evening"), f"evening={same}"))) == [0, 4, 0, 0]
    assert counts(ok(send(empty, labelled("Evening"), f"evening={other}"))) == [4, 0, 0, 4]
    assert counts(ok(send(empty, labelled("Evening")))) == [0, 4, 0, 0]


def test_an_instant_counts_on_the_clubs_own_day(empty):
    assert ok(send(empty, CARDS.replace("2026-03-14", "2026-04-01T04:30:00Z")))["last_date"] == "2026-03-31"
    midnight = CARDS.replace("2026-03-14", "2026-05-01T00:00:00Z")
    assert ok(send(empty, midnight, "corrected=2026-03-31.2026-05-01:keep"))["last_date"] == "2026-05-01"


def test_a_tie_is_asked_about_with_the_other_problems(empty):
    sheet = "round,a1,a2,b1,b2,a_points,b_points\n1,Ann,Bea,Cleo,Dot,9,9\n"
    assert [problem["kind"] for problem in refused(send(empty, sheet), 422)["problems"]] == ["date", "tie"]
    ok(send(empty, sheet, "date=2026-03-14&ties=stand"))
    assert (empty.totals("ties")["Ann"], ok(empty.get(""))["rules"]["ties"]) == (1, "roll_off")


def test_one_teams_points_alone_are_not_a_win(empty):
    refused(send(empty, RESULTS.replace("12,11,", "12,,")), 422, "both teams")
