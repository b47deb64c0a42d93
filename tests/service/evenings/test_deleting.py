import pytest

from tests.support.night import E
from tests.support.service import NAMES, OPERATOR, ok, refused, table_path


@pytest.fixture
def club(laptop):
    club = laptop.new_club()
    club.add("Meg", "Nan")
    return club


def delete(club):
    return club.call("DELETE", E, etag=club.get(E).headers["ETag"])


def test_a_deleted_evening_is_out_of_everything_until_it_is_brought_back(service):
    club = service.new_club()
    club.evening(came=NAMES[:4])
    club.record()
    key = ok(club.post(f"{E}/keys"), 201)["key"]
    before = club.totals(), club.get("/exports/2026/results.csv").data
    refused(club.call("DELETE", E), 428)
    refused(club.call("DELETE", E, etag='"stale"'), 412)
    ok(delete(club))
    ok(club.call("DELETE", E, etag="*"))
    assert (club.totals(), club.totals(period="2026"), ok(club.get("/evenings"))["evenings"]) == ({}, {}, [])
    assert b"Ann" not in club.get("/exports/2026/results.csv").data
    assert "/evenings/march" not in club.page().text
    refused(club.get(f"{E}/live"), 404, "deleted")
    refused(club.put(table_path(round=2), club.result(), key=key), 404, "deleted")
    refused(club.put(E, {"date": "2026-03-14"}), 409, "deleted")
    assert [each["id"] for each in ok(club.get("/deleted-evenings"))["evenings"]] == ["march"]
    ok(club.post(f"{E}/bring-back"))
    assert (club.totals(), club.get("/exports/2026/results.csv").data) == before
    ok(club.put(table_path(round=2), club.result(), key=key), 201)


def test_a_deleted_evening_can_be_brought_back_after_a_restore(club, laptop):
    club.evening(came=NAMES[:4])
    club.record()
    ok(delete(club))
    backup = club.get("/backup").data
    ok(club.call("DELETE", "?confirm=maple"))
    ok(laptop.call("POST", "/v1/restores", backup, OPERATOR), 201)
    assert club.totals() == {}
    ok(club.post(f"{E}/bring-back"))
    assert club.totals()["Ann"] == 1


def test_an_import_of_a_deleted_evenings_date_makes_a_new_evening(club):
    club.evening("2026-03-14")
    club.record(evening="2026-03-14")
    sheet = club.get("/exports/2026/results.csv").data
    ok(club.call("DELETE", "/evenings/2026-03-14", etag="*"))
    for _ in range(2):
        ok(club.post("/imports", sheet))
    assert [each["id"] for each in ok(club.get("/evenings"))["evenings"]] == ["2026-03-14-2"]
    assert club.totals()["Ann"] == 1


def test_an_evening_does_not_come_back_with_one_player_in_two_seats(club):
    club.evening(came=NAMES[:4])
    club.record()
    ok(delete(club))
    merge = f"/players/{club.ids['Ann']}/merge"
    ok(club.post(merge, {"into": club.ids["Bea"]}))
    refused(club.post(f"{E}/bring-back"), 409, "Undo the merge")
    ok(club.call("DELETE", merge))
    ok(club.post(f"{E}/bring-back"))
    assert (club.totals()["Ann"], club.totals()["Bea"]) == (1, 1)
