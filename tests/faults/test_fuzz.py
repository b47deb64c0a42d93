"""Generated and damaged input gets an answer from the schema or a refusal, never a crash."""

import os
import re
import resource
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from chalicelib.api import ROUTES
from chalicelib.core.errors import Refusal
from chalicelib.service.access.admission import Need
from chalicelib.service.imports.imports import ImportOptions, preview
from tests.support.server import serving
from tests.support.service import OPERATOR, ok, refused, table_path
from tests.support.sheets import CARDS, RESULTS, SLIPS, workbook

SOAK = bool(os.environ.get("BUNCO_SOAK"))
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
PIECES = [
    *',;\t\n\r"\x00 -.',
    "",
    "ghost",
    "Mabel",
    "tie",
    "-1",
    "9" * 40,
    "1e9",
    "²",
    "31/12/99",
    "0001-01-01",
    "é" * 90,
    "Total",
    "\u202e",
]


@pytest.mark.parametrize("group", sorted({route.group for route in ROUTES}))
@pytest.mark.long
def test_every_answer_fits_the_openapi_document(laptop, group):
    schema = schemathesis.openapi.from_wsgi("/v1/openapi.json", laptop.wsgi)
    for number, route in enumerate(route for route in ROUTES if route.group == group):
        club = laptop.new_club(f"club-{number}")
        real = furnished(club, route.path)
        assert set(re.findall(r"{(\w+)}", route.path)) <= real.keys(), "give the new path part a real value"
        laptop.settle()
        fuzz(schema[route.path][route.method], real, OPERATOR if route.need is Need.OPERATE else club.key)


def furnished(club, path):
    """Gives the club what the route is about, and returns a real value for each part of its path."""
    rules = {"buy_in_cents": 500, "prizes": [{"category": "most_wins"}, {"category": "draw"}]}
    at_the_door = "/door" in path or "/tickets" in path
    club.evening(came=["Ann", "Bea", "Cleo", "Dot"], rules=rules, fundraiser=at_the_door)
    club.record()
    club.card("Ann", 1, 1)
    ok(club.put("/seasons/s", {"name": "S", "start": "2026-01-01", "end": "2026-12-31"}), 201)
    real = {"club": club.id, "evening": "march", "period": "2026", "season": "s", "player": club.ids["Ann"]}
    real |= {"game": 1, "round": 1, "table": 1}
    if "/final" in path:
        ok(club.put("/evenings/march/final", {"size": 4}), 201)
    if "/dues" in path:
        ok(club.put("/dues/2026", {"cents": 2000}))
    if "/ledger" in path:
        entry = {"kind": "income", "cents": 100, "text": "Raffle", "date": "2026-03-14"}
        ok(club.put("/ledger-entries/raffle", entry), 201)
        real["entry"] = "raffle"
    if "{key_id}" in path:
        keys, wanted = ("/evenings/march/keys", {}) if "{evening}" in path else ("/keys", {"kind": "viewer"})
        real["key_id"] = ok(club.post(keys, wanted), 201)["id"]
    if "{invitation}" in path:
        real["invitation"] = ok(club.service.call("POST", "/v1/invitations", key=OPERATOR), 201)["id"]
    if "{import_id}" in path:
        sheet = b"Date,Player,Wins,Losses,Buncos\n2026-04-11,Ann,10,8,1\n"
        real["import_id"] = ok(club.post("/imports", sheet))["id"]
    return real


def fuzz(operation, real, key):
    dice = Random(1)
    cases = operation.as_strategy() | operation.as_strategy(
        generation_mode=schemathesis.GenerationMode.NEGATIVE
    )

    @given(cases)
    @settings(max_examples=100 if SOAK else 4, phases=[Phase.generate])
    def check(case):
        # Mostly things that exist, or nearly every request would end at a 404.
        parts = case.path_parameters or {}
        case.path_parameters = {
            n: real[n] if n in real and dice.random() < 0.95 else v for n, v in parts.items()
        }
        case.call_and_validate(headers={"Authorization": f"Bearer {key}"}, checks=CHECKS)

    check()


def damaged_text(sheet, dice):
    rows = [line.split(",") for line in sheet.splitlines()]
    for _ in range(dice.randint(1, 6)):
        row, other = dice.choice(rows), dice.choice(rows)
        row[dice.randrange(len(row))] = dice.choice([dice.choice(PIECES), dice.choice(other)])
    rows += dice.sample(rows, dice.randint(0, 2))
    data = "\n".join(map(",".join, rows)).encode(dice.choice(["utf-8", "utf-16", "cp1252"]), "replace")
    return data[: dice.choice([None, None, dice.randrange(len(data))])]


def damaged_bytes(data, dice):
    data = bytearray(data)
    for _ in range(dice.randint(1, 4)):
        data[dice.randrange(len(data))] = dice.randrange(256)
    return bytes(data)


@pytest.mark.long
def test_a_damaged_sheet_is_read_or_refused(laptop):
    laptop.new_club()
    dice, book, outcomes = Random(3), workbook(Cards=[line.split(",") for line in CARDS.splitlines()]), set()
    sheets = [
        damaged_text(dice.choice([CARDS, RESULTS, SLIPS]), dice) for _ in range(30_000 if SOAK else 1_000)
    ]
    sheets += [damaged_bytes(CARDS.encode(), dice) for _ in range(3_000 if SOAK else 200)]
    sheets += [damaged_bytes(book, dice) for _ in range(300 if SOAK else 8)]
    for sheet in sheets:
        outcome = "refused"
        with suppress(Refusal):
            report, _ = preview(laptop.context("maple"), sheet, ImportOptions(date="2026-03-14"))
            outcome = "problems" if report.problems else "read"
        outcomes.add(outcome)
    assert outcomes == {"refused", "problems", "read"}


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
@pytest.mark.long
def test_monstrous_bodies_are_refused_under_a_memory_cap(tmp_path):
    with serving("--data", tmp_path, env={"MALLOC_ARENA_MAX": "1"}) as server:
        club = server.new_club()
        club.evening()
        # On top of the idle server, most of which is its threads' untouched stacks.
        idle_kb = re.search(r"VmData:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (int(idle_kb) * 1024 + (175 << 20),) * 2)
        for body, status in [
            (b"[" * 100_000, 400),
            (b'{"a":' * 400 + b"1" + b"}" * 400, 422),
            (b'{"a": {"points": ' + b"9" * 100_000 + b"}}", 400),
            (b'{"a": {"points": 1e999999999}}', 422),
            (b'{"a": {"points": 1e308}}', 422),
            (b'{"rolls": [' + b"0," * 100_000 + b"0]}", 422),
            (b" " * (400 << 20), 413),
        ]:
            refused(club.put(table_path(), body), status)
        for sheet in (b"a" + b"," * 4_000_000, b"a\n" * 2_000_000, b"a,b\n" * 2_000_000):
            refused(club.post("/imports", sheet), 413)
        club.record()
