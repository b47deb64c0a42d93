import pytest

from tests.support.service import ok, refused, table_path


@pytest.fixture
def club(laptop):
    club = laptop.new_club()
    club.evening()
    return club


@pytest.mark.parametrize("corrections", [1, 12])
@pytest.mark.parametrize("what", ["result", "card"])
def test_no_version_from_before_a_void_comes_back_unasked(club, what, corrections):
    if what == "result":
        path, versions = table_path(), [club.result(b=points) for points in range(corrections + 1)]
    else:
        path = f"/evenings/march/cards/{club.ids['Ann']}"
        versions = [{"wins": wins, "losses": 0, "buncos": 0} for wins in range(1, corrections + 2)]
    ok(club.put(path, versions[0]), 201)
    sheet = club.get(f"/evenings/march/exports/{what}s.csv").data
    for version in versions[1:]:
        ok(club.put(path, version, etag="*"))
    void = ok(club.call("DELETE", path, etag="*"))
    for version in versions:
        refused(club.put(path, version), 409, "voided")
    refused(club.post("/imports", sheet), 422, "voided")
    assert club.totals() == {}
    ok(club.put(path, versions[0], etag=void["etag"]))


def test_a_new_result_needs_no_word_after_a_void(club):
    club.record()
    ok(club.call("DELETE", table_path(), etag="*"))
    club.record(b=11)
