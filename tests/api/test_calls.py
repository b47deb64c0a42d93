"""How often the hot paths go to DynamoDB. Counts, not times."""

import itertools
import subprocess
import sys

from bench.meter import Metered
from tests.support.night import E, round_path
from tests.support.server import ROOT
from tests.support.service import NAMES, ok


def test_recording_and_reading_stay_within_their_calls(on_moto):
    def calls_of(action):
        on_moto.settle()
        calls.clear()
        action()
        return list(calls)

    club, calls = on_moto.new_club(), []
    club.evening(came=NAMES)
    on_moto.backend.store.client.meta.events.register(
        "before-call.dynamodb", lambda model, **_: calls.append(model.name)
    )
    for place in ({"round": 1}, {"round": 2}, {"game": 2}):
        assert calls_of(lambda place=place: club.record(**place)) == ["BatchGetItem", "PutItem"]
    assert calls_of(lambda: ok(club.get("/standings/2026-03"))) == ["BatchGetItem"]
    assert calls_of(lambda: club.page("/standings/2026-03")) == ["BatchGetItem", "Query", "Query"]


def test_the_month_page_needs_no_more_calls_on_the_last_day_of_its_season(on_moto):
    club, calls = on_moto.new_club(), []
    today = on_moto.context().today()
    ok(club.put("/seasons/s", {"name": "Ours", "start": "2020-01-01", "end": str(today)}), 201)
    for evening, day in (("first", "2020-01-01"), ("last", str(today))):
        club.evening(evening, day)
    club.card("Ann", 1, 0, evening="first")
    club.card("Bea", 2, 0, evening="last")
    ok(club.post("/evenings/last/close"))
    on_moto.settle()
    on_moto.backend.store.client.meta.events.register(
        "before-call.dynamodb", lambda model, **_: calls.append(model.name)
    )
    page = on_moto.call("GET", f"/clubs/maple/standings/{today:%Y-%m}", key=club.key)
    assert "Bea passes Ann on the last night" in page.text
    assert calls == ["BatchGetItem", "Query", "Query"]


def test_a_cold_start_leaves_the_heavy_libraries_alone():
    code = "import app, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    libraries = {"jinja2", "xlsxwriter", "segno", "python_calamine", "waitress", "click", "resvg_py"}
    ours = {"sheets.reading", "service.imports.draft", "service.backups.validation"}
    assert libraries.union(f"chalicelib.{name}" for name in ours).isdisjoint(loaded.split())


def test_a_waiting_phone_reads_four_units_in_any_round(laptop):
    club = laptop.new_club()
    club.evening(came=NAMES)
    metered = Metered(laptop.backend)
    metered.key = ok(club.post(f"{E}/keys"), 201)["key"]
    for game, round in itertools.product((1, 2, 3, 4), range(1, 7)):
        path = f"/v1/clubs/maple{round_path(round, game)}"
        for table in metered.must("POST", f"{path}/start")["seating"]:
            metered.used.clear()
            metered.must("GET", f"{path}/progress")
            assert metered.used["half read units"] / 2 <= 4
            club.record(club.names(table["a"] + table["b"]), game=game, round=round, table=table["table"])


def test_a_start_recounts_nothing_and_a_first_result_does(on_moto):
    club = on_moto.new_club()
    club.evening(came=NAMES)
    metered = Metered(on_moto.backend)
    metered.stream()
    ok(club.post(f"{round_path(1, 1)}/start"))
    metered.used.clear()
    metered.stream()
    assert (metered.used["stream runs"], metered.used["write units"]) == (1, 0)
    club.record(round=2)
    metered.stream()
    assert club.totals()["Ann"] == 1


def test_a_page_asks_for_the_same_rounds_once(on_moto):
    club, asked = on_moto.new_club(), []
    club.evening(came=NAMES)
    club.record()
    on_moto.settle()
    on_moto.backend.store.client.meta.events.register(
        "before-parameter-build.dynamodb.Query",
        lambda params, **_: asked.append(params["ExpressionAttributeValues"][":first"]["S"]),
    )
    club.page(f"{E}/prizes")
    assert len([first for first in asked if first.startswith("round#")]) == 1
