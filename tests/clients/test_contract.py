"""What generators and apps rely on, checked without generating anything."""

import re
from typing import get_args

from chalicelib.api.meta import openapi_document
from chalicelib.core.errors import Code
from chalicelib.gateway.problems import STATUS
from tests.support.server import ROOT
from tests.support.service import ok, refused, table_path


def test_the_manual_lists_every_error_code_and_no_other():
    section = (ROOT / "docs/api.md").read_text().split("## Errors")[1].split("\n## ")[0]
    listed = dict(re.findall(r"^\| `(\w+)` \| (\d[\d, ]*)\|", section, re.M))
    assert set(listed) == set(get_args(Code))
    for kind, status in STATUS.items():
        assert str(status) in listed[kind.code]
    from_the_gateway = re.findall(r'"code\\": \\"(\w+)', (ROOT / "chalicelib/aws/stack.json").read_text())
    assert from_the_gateway
    assert set(from_the_gateway) <= set(listed)


def test_no_request_carries_a_default():
    document = openapi_document()
    seen = set()

    def check(node, where):
        if isinstance(node, list):
            for each in node:
                check(each, where)
        elif isinstance(node, dict):
            assert "default" not in node, where
            name = node.get("$ref", "").rpartition("/")[2]
            if name and name not in seen:
                seen.add(name)
                check(document["components"]["schemas"][name], name)
            check(list(node.values()), where)

    for path, operations in document["paths"].items():
        for operation in operations.values():
            check([operation.get("requestBody"), operation["parameters"]], path)
    assert {"EveningDetails", "ClubEdit", "Prize"} <= seen


def test_the_code_tells_apart_refusals_with_one_status(laptop):
    club = laptop.new_club()
    club.evening(came=["Ann", "Bea", "Cleo", "Dot", "Eve", "Fay", "Gwen", "Hope"])
    etag = club.record().json["etag"]
    scorer = ok(club.post("/evenings/march/keys", {}), 201)["key"]
    assert refused(club.put(table_path(), club.result(b=3)), 409)["code"] == "already_stored"
    assert refused(club.put(table_path(table=2), club.result()), 409)["code"] == "seated_elsewhere"
    assert refused(club.get("/evenings/march/games/1/rounds/2/seating"), 409)["code"] == "round_not_ready"
    ok(club.call("DELETE", table_path(), etag=etag))
    assert refused(club.put(table_path(), club.result()), 409)["code"] == "voided"
    assert refused(club.put(table_path(), {}), 422)["code"] == "invalid"
    assert refused(club.post("/evenings/march/close", key=scorer), 403)["code"] == "forbidden"
    ok(club.post("/evenings/march/close"))
    assert refused(club.put(table_path(), club.result(b=3), key=scorer), 403)["code"] == "evening_closed"
