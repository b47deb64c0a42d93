import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from openapi_spec_validator import validate

from chalicelib.api.meta import openapi_document
from tests.support.service import OPERATOR, Service, ok, refused, table_path


def test_every_error_is_a_problem_with_cors(club, service):
    for answer, status in [
        (service.call("GET", "/v1/nothing"), 404),
        (service.call("GET", "/v1/clubs/nobody"), 404),
        (service.call("DELETE", "/v1/health"), 405),
        (club.get("", key=None), 401),
        (club.get("", key=None, headers={"Authorization": "Basic abc"}), 401),
        (club.post("/players", b"{"), 400),
        (club.post("/players", b""), 400),
        (club.post("/players", b"\xff\xfe\xfd"), 400),
        (club.post("/players", b'{"players": NaN}'), 400),
        (club.post("/players", b'{"\\ud800": 1}'), 422),
        (club.post("/players", b'{"players": [{"name": "\\ud800"}]}'), 422),
        (club.post("/players", []), 422),
        (club.post("/players", b" " * (256 * 1024 + 1)), 413),
        (club.put(table_path(table=101), {}), 422),
        (club.get("/players?limit=0"), 422),
    ]:
        assert refused(answer, status)["request_id"] == answer.headers["X-Request-Id"]
        assert answer.headers["Access-Control-Allow-Origin"] == "*"
    assert service.call("DELETE", "/v1/health").headers["Allow"] == "GET, HEAD, OPTIONS"


def test_a_browser_may_send_corrections_from_another_origin(club):
    preflight = club.call("OPTIONS", table_path(), key=None)
    assert preflight.status_code == 204
    assert "If-Match" in preflight.headers["Access-Control-Allow-Headers"]
    assert "PUT" in preflight.headers["Access-Control-Allow-Methods"]
    assert "ETag" in club.get("").headers["Access-Control-Expose-Headers"]


def test_a_read_is_304_until_something_changes(club):
    club.evening()
    paths = ["/standings/2026", "/exports/2026/league.xlsx", "/evenings/march/live"]
    etags = [{"If-None-Match": club.get(path).headers["ETag"]} for path in paths]
    assert [club.get(path, headers=etag).status_code for path, etag in zip(paths, etags, strict=True)] == [
        304
    ] * 3
    club.record()
    club.service.settle()
    assert [club.get(path, headers=etag).status_code for path, etag in zip(paths, etags, strict=True)] == [
        200
    ] * 3


def test_head_answers_like_get_without_the_body(club):
    head, get = club.call("HEAD", ""), club.get("")
    assert (head.data, head.headers["ETag"], head.headers["Content-Length"]) == (
        b"",
        get.headers["ETag"],
        str(len(get.data)),
    )


def test_every_list_is_paged(club, service):
    for number, name in enumerate(["Ann", "Bea", "Cleo"], 1):
        service.new_club(f"club-{number}", names=())
        club.evening(f"e{number}", f"2026-0{4 - number}-01")
        club.record(evening="e1", round=number)
        club.card(name, 1, 1, evening="e1")
        ok(club.put(f"/seasons/s{number}", {"name": name, "start": "2026-01-01", "end": "2026-12-31"}), 201)
        ok(club.post("/keys", {"kind": "viewer"}), 201)
        ok(club.post("/evenings/e1/keys"), 201)
    service.settle()
    sizes = {"": 4, "/players": 12, "/evenings": 3, "/seasons": 3, "/keys": 4, "/standings": 7}
    for path, size in (sizes | {f"/evenings/e1/{part}": 3 for part in ("rounds", "cards", "keys")}).items():
        url, key = (f"/v1/clubs/maple{path}", club.key) if path else ("/v1/clubs", OPERATOR)
        field, found, after = url.split("/")[-1].replace("standings", "periods"), [], ""
        while after is not None:
            page = ok(service.call("GET", f"{url}?limit=2&after={after}", key=key))
            found, after = found + page[field], page["next"]
            assert len(page[field]) <= 2
        assert len({json.dumps(each) for each in found}) == len(found) == size, path
    assert [evening["id"] for evening in ok(club.get("/evenings?period=2026"))["evenings"]] == [
        "e3",
        "e2",
        "e1",
    ]


@pytest.mark.parametrize(
    "change", [{"timezone": "Mars/Olympus"}, {"timezone": "America"}, {"id": "No"}, {"name": " "}]
)
def test_a_bad_club_is_refused_by_its_field(service, change):
    body = {"id": "maple", "name": "Maple", "timezone": "UTC"} | change
    assert [
        error["field"] for error in refused(service.call("POST", "/v1/clubs", body, OPERATOR), 422)["errors"]
    ] == list(change)


def test_a_club_id_is_taken_once(club, service):
    refused(service.call("POST", "/v1/clubs", {"id": "maple", "name": "x", "timezone": "UTC"}, OPERATOR), 409)
    assert ok(club.get(""))["name"] == "Maple Street"


def test_fifty_tables_post_to_one_round_at_once(atomic_backend):
    names = [f"Player {number}" for number in range(200)]
    club = Service(atomic_backend).new_club(names=names)
    club.evening(came=names)
    with ThreadPoolExecutor(50) as pool:
        answers = list(
            pool.map(lambda t: club.record(names[4 * t : 4 * t + 4], a=21 + t, table=t + 1), range(50))
        )
    assert [answer.json["a"]["points"] for answer in answers] == list(range(21, 71))
    assert sum(club.totals().values()) == 100


def test_the_openapi_document_is_valid_and_has_not_drifted(laptop):
    validate(ok(laptop.call("GET", "/v1/openapi.json")))
    committed = json.loads((Path(__file__).parents[2] / "docs/openapi.json").read_text())
    assert committed == openapi_document(), "run make openapi"
    subjects = set(re.findall(r'href="(/docs/[\w-]+)', laptop.call("GET", "/docs").text))
    pages = "".join(laptop.call("GET", subject).text for subject in subjects)
    assert [path for path in committed["paths"] if path not in pages] == []
