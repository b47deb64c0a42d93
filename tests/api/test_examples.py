"""Every example in the reference is sent to the demo, and works."""

import json
import sqlite3

import pytest

from chalicelib.api.meta import openapi_document
from chalicelib.club.merges import renamed
from chalicelib.service.demo import seed_demo
from tests.support.service import OPERATOR, ok

E = "/evenings/march"
FINAL = ("PUT", E + "/final", {})
PRIZES = {"buy_in_cents": 500, "prizes": [{"category": "most_wins"}, {"category": "draw", "gift": "Pie"}]}
# What an example takes for granted.
FIRST = {
    "put_final_table": [FINAL],
    "put_final_places": [FINAL],
    "settle_ledger_change": [
        ("POST", E + "/close", {}),
        ("PUT", E + "/cards/{dot}", {"wins": 9, "losses": 0, "buncos": 0}),
    ],
    "swap_hosting": [("PUT", "/evenings/next/hosting/{ann}", {})],
    "void_ledger_entry": [("PUT", "/ledger-entries/new", {"kind": "income", "cents": 100, "text": "Raffle"})],
}
EVENING = dict.fromkeys(["take_hosting", "swap_hosting", "put_reply"], "next")
EVENING |= {"put_evening": "new", "check_in": "gala", "add_tickets": "gala"}


@pytest.mark.long
def test_every_example_works(laptop):
    def call(method, path, body=None):
        etag = "*" if "/cards/" in path and start else None
        return laptop.call(method, "/v1/clubs/demo" + path.format(**ids), renamed(body, ids), key, etag)

    start = None

    laptop.set_day("2026-03-14")
    key, ids = seed_demo(laptop.context(""), "demo").organiser_key, {}
    by_name = {each["name"].split()[0]: each["id"] for each in ok(call("GET", "/players"))["players"]}
    ids |= dict(
        zip(
            ["ann", "bea", "cleo", "dot", "eve"],
            map(by_name.get, ["Ann", "Bea", "Carmen", "Dottie", "Nell"]),
            strict=True,
        )
    )
    ids["bee"] = ok(call("POST", "/players", {"players": [{"name": "Bee"}]}))["players"][0]["id"]
    ok(call("PUT", E, {"date": "2026-03-13", "players": ["ann", "bea", "cleo", "dot"], "rules": PRIZES}), 201)
    for wins, name in enumerate(["dot", "cleo", "bea", "ann"], 1):
        ok(call("PUT", E + "/cards/{" + name + "}", {"wins": wins, "losses": 6 - wins, "buncos": 0}), 201)
    ok(call("PUT", "/evenings/next", {"date": "2026-04-01", "seats": 12}), 201)
    ok(call("PUT", "/evenings/april", {"date": "2026-04-02", "host": "bea", "seats": 12}), 201)
    ok(call("PUT", "/evenings/gala", {"date": "2026-04-18", "fundraiser": True, "rules": PRIZES}), 201)
    laptop.settle()
    backup, start, failed = call("GET", "/backup").data, sqlite3.connect(":memory:"), {}
    laptop.backend.store._db.backup(start)
    for path, operations in openapi_document()["paths"].items():
        for method, operation in operations.items():
            for content in operation.get("requestBody", {}).get("content", {}).values():
                start.backup(laptop.backend.store._db)
                name, body = operation["operationId"], renamed(content["example"], ids)
                for earlier in FIRST.get(name, []):
                    assert call(*earlier).status_code < 300
                if name == "settle_ledger_change":
                    body["change"] = next(
                        e["id"] for e in ok(call("GET", "/ledger/2026"))["entries"] if e["kind"] == "change"
                    )
                if isinstance(body, str):
                    body = backup if "restore" in name else body.encode()
                player = ids["bee" if name in ("merge_player", "put_card") else "ann"]
                parts = {
                    "club": "demo",
                    "evening": EVENING.get(name, "march"),
                    "player": player,
                    "period": "2026",
                }
                address = path.format(**parts, game=1, round=1, table=1, season="spring", entry="new")
                is_operators = "operator" in operation["description"].rpartition("Keys:")[2]
                address += "?id=copy" * (name == "restore_backup")
                answer = laptop.call(method.upper(), address, body, OPERATOR if is_operators else key)
                if answer.status_code >= 300:
                    failed[name] = answer.json["detail"]
    assert failed == {}


def test_the_reference_has_an_index_a_search_and_a_page_for_each_subject(laptop):
    assert 'href="/docs/results-and-cards"' in laptop.call("GET", "/docs").text
    found = laptop.call("GET", "/docs?q=seen_seats").text
    assert ("#put_result" in found, "#put_card" in found) == (True, False)
    assert (
        json.dumps({"buncos": 2, "losses": 7, "wins": 11}).replace('"', "&#34;")
        in laptop.call("GET", "/docs/results-and-cards").text
    )
