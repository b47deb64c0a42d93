"""The laptop server under SIGKILL, a full disk, a read-only file, and a twin."""

import os
import resource
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count, product
from random import Random

import pytest
import requests

from tests.support.aws import eventually
from tests.support.server import options_for, serving
from tests.support.service import NAMES, ok, refused, table_path

KILLS = 50 if os.environ.get("BUNCO_SOAK") else 3


def intact(folder):
    with closing(sqlite3.connect(folder / "bunco.sqlite3")) as db:
        return db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def stored_results(club, evenings):
    rounds = [(e, each) for e in evenings for each in ok(club.get(f"/evenings/{e}/rounds"))["rounds"]]
    return {(e, r["game"], r["round"], t["table"]): t["a"]["points"] for e, r in rounds for t in r["tables"]}


def test_no_acknowledged_write_is_lost_to_sigkill(tmp_path):
    dice, acknowledged, evenings = Random(7), {}, [f"e{number}" for number in range(KILLS)]
    with serving("--data", tmp_path) as server:
        club = server.new_club()
        for evening in evenings:
            club.evening(evening)

    def write(evening, table, enough, goal):
        with suppress(requests.RequestException):
            for points, (game, round) in zip(count(21), product(range(1, 13), range(1, 7))):
                club.record(
                    [NAMES[table], *["ghost"] * 3],
                    points,
                    evening=evening,
                    game=game,
                    round=round,
                    table=table,
                )
                acknowledged[evening, game, round, table] = points
                if len(acknowledged) >= goal:
                    enough.set()

    def keep_house(evening):
        with suppress(requests.RequestException):
            club.evening(f"after-{evening}", "2099-01-13")
            for number in count():
                name = NAMES[number % len(NAMES)]
                ok(club.put(f"/evenings/after-{evening}/replies/{club.ids[name]}", {"answer": "out"}))
                replied.add((evening, club.ids[name]))
                entry = {"kind": "income", "cents": 100, "text": "Raffle", "date": "2026-03-14"}
                ok(club.put(f"/ledger-entries/{evening}-{number}", entry), 201)
                entered.append(entry["cents"])

    replied, entered = set(), []
    for evening in evenings:
        with serving("--data", tmp_path) as club.service, ThreadPoolExecutor(9) as pool:
            enough, goal = threading.Event(), len(acknowledged) + dice.randint(1, 80)
            writers = [pool.submit(write, evening, table, enough, goal) for table in range(1, 9)]
            writers.append(pool.submit(keep_house, evening))
            assert enough.wait(60)
            club.service.process.kill()
            for writer in writers:
                writer.result()

    with serving("--data", tmp_path) as club.service:
        stored = stored_results(club, evenings)
        assert acknowledged.items() <= stored.items()
        assert replied <= {
            (e, player)
            for e in dict(replied)
            for player in ok(club.get(f"/evenings/after-{e}/replies"))["out"]
        }
        assert 0 < sum(entered) <= ok(club.get("/ledger/2026"))["in_cents"]
        assert eventually(lambda: sum(club.totals("points").values()) == sum(stored.values()))
    assert intact(tmp_path)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_disk_that_takes_no_more_gives_503_and_no_damage(tmp_path):
    with serving("--data", tmp_path) as server:
        club = server.new_club()
        club.evening()
        club.record()
        unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, unlimited[1]))
        answer = club.put(table_path(round=2), club.result())
        refused(answer, 503, "disk has room")
        assert answer.headers["Retry-After"]
        ok(club.get(table_path()))
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
        club.record(round=2)
        assert eventually(lambda: club.totals().get("Ann") == 2)
    assert intact(tmp_path)


@pytest.mark.parametrize(
    ("fault", "cure", "words"),
    [
        ("query_only = ON", "query_only = OFF", "readonly"),
        ("max_page_count = 1", "max_page_count = 100000", "full"),
    ],
)
def test_a_read_only_or_full_database_gives_503_and_recovers(laptop, fault, cure, words):
    club, many = laptop.new_club(), {"players": [{"name": os.urandom(20).hex()} for _ in range(1000)]}
    laptop.backend.store._db.execute(f"PRAGMA {fault}")
    refused(club.post("/players", many), 503, words)
    assert len(ok(club.get("/players"))["players"]) == 12
    laptop.backend.store._db.execute(f"PRAGMA {cure}")
    assert len(ok(club.post("/players", many))["players"]) == 1000


def test_two_servers_on_one_store_are_safe(atomic_backend):
    names = [f"Player {number}" for number in range(40)]
    with serving(*options_for(atomic_backend)) as one, serving(*options_for(atomic_backend)) as other:
        club = one.new_club(names=names)
        club.evening()

        def put(number):
            table, server = number // 2 + 1, (one, other)[number % 2]
            result = club.result([names[table - 1], *["ghost"] * 3], 21 + number)
            return server.call("PUT", "/v1/clubs/maple" + table_path(table=table), result, club.key)

        with ThreadPoolExecutor(16) as pool:
            won = [
                answer.json["a"]["points"] for answer in pool.map(put, range(80)) if answer.status_code != 409
            ]
        assert won == list(stored_results(club, ["march"]).values())
        assert len(won) == 40
        assert eventually(lambda: sum(club.totals("points").values()) == sum(won))
