"""Clients generated from the OpenAPI document, as an app's developer makes them."""

import io
import json
import pkgutil
import shutil
import subprocess
import sys
import zipfile
from datetime import date
from functools import partial
from importlib import import_module
from pathlib import Path

import pytest

from tests.support.server import ROOT, serving
from tests.support.service import NAMES, OPERATOR

DOCUMENT = ROOT / "docs/openapi.json"
pytestmark = pytest.mark.usefixtures("everything")


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr


def test_minimal_writes_compile_in_strict_typescript(tmp_path):
    tools = ROOT / "node_modules/.bin"
    run(tools / "openapi-typescript", DOCUMENT, "-o", tmp_path / "bunco.ts")
    writes = shutil.copy(Path(__file__).with_name("writes.ts"), tmp_path)
    run(tools / "tsc", "--strict", "--noEmit", "--lib", "es2021", "--typeRoots", tmp_path, writes)


@pytest.fixture
def generated(tmp_path, monkeypatch):
    config = tmp_path / "config.json"
    config.write_text(json.dumps({"post_hooks": []}))
    options = ["--path", DOCUMENT, "--config", config, "--output-path", tmp_path / "bunco_client"]
    # A warning means that the generator has left something out.
    run(
        sys.executable,
        "-m",
        "openapi_python_client",
        "generate",
        "--meta=none",
        "--fail-on-warning",
        *options,
    )
    monkeypatch.syspath_prepend(tmp_path)
    return import_module("bunco_client")


def call(client, operation, *parts, **more):
    groups = pkgutil.iter_modules(import_module("bunco_client.api").__path__)
    (group,) = [
        each.name for each in groups if Path(each.module_finder.path, each.name, f"{operation}.py").exists()
    ]
    return import_module(f"bunco_client.api.{group}.{operation}").sync_detailed(*parts, client=client, **more)


def test_the_python_client_runs_a_whole_evening(generated, tmp_path):
    models = import_module("bunco_client.models")
    with serving("--data", tmp_path / "data") as server:
        operator = generated.AuthenticatedClient(server.url, OPERATOR)
        settings = {
            "id": "maple",
            "name": "Maple",
            "timezone": "UTC",
            "public": True,
            "rules": {"buy_in_cents": 500},
        }
        created = call(operator, "create_club", body=models.NewClub.from_dict(settings)).parsed
        client = generated.AuthenticatedClient(server.url, created.organiser_key)

        def club(operation, *parts, **more):
            return call(client, operation, "maple", *parts, **more)

        def evening(operation, *parts, **more):
            return club(operation, "march", *parts, **more)

        wanted = models.NewPlayers([models.NewPlayer(name=name) for name in NAMES[:8]])
        players = [player.id for player in club("add_players", body=wanted).parsed.players]
        details = models.EveningDetails(date=date(2026, 3, 14), players=players)
        assert evening("put_evening", body=details).status_code == 201
        play_a_game(evening, models)
        assert evening("close_evening").parsed.closed
        lines = evening("read_live").parsed.players
        assert sum(line.wins for line in lines) == sum(line.losses for line in lines) == 6 * 4
        assert evening("read_prizes").parsed.pot_cents == 8 * 500
        edit_only_what_is_named(club, evening, models)
        download_and_import(club, evening)


def play_a_game(evening, models):
    for number in range(1, 7):
        seen = evening("read_live")
        poll = partial(evening, "read_live", if_none_match=seen.headers["ETag"])
        assert poll().status_code == 304
        assert seen.parsed.round_ == number
        for seats in seen.parsed.seating:
            put = partial(evening, "put_result", 1, number, seats.table)
            slip = models.Report(a=models.Team(seats.a, 21), b=models.Team(seats.b, 9))
            assert [put(body=slip).status_code for _ in range(2)] == [201, 200]
            slip.b.points = 12
            conflict = put(body=slip).parsed
            assert (conflict.code, conflict.stored.b.points) == ("already_stored", 9)
            assert put(body=slip, if_match=conflict.etag).parsed.b.points == 12
        assert poll().status_code == 200


def edit_only_what_is_named(club, evening, models):
    evening("edit_evening", body=models.EveningDetails(in_standings=False))
    before = evening("read_evening").parsed.to_dict()
    assert (before["closed"], before["in_standings"]) == (True, False)
    after = evening("edit_evening", body=models.EveningDetails(title="Spring")).parsed.to_dict()
    assert after == before | {"title": "Spring"}
    before = club("read_club").parsed.to_dict()
    after = club("edit_club", body=models.ClubEdit(name="Elm")).parsed.to_dict()
    assert after == before | {"name": "Elm"}


def download_and_import(club, evening):
    workbook = evening("export_league_xlsx_of_evening").parsed.payload
    assert "xl/workbook.xml" in zipfile.ZipFile(workbook).namelist()
    assert b"Ann" in evening("export_results_csv_of_evening").parsed.payload.read()
    sheet = io.BytesIO(b"Date,Player,Wins,Losses,Buncos\n2026-04-11,Ann,many,8,1\n")
    refusal = club("post_import", body=import_module("bunco_client.types").File(sheet)).parsed
    assert (refusal.code, refusal.problems[0].line) == ("import_problems", 2)
