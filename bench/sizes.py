"""A very large night, a very long import, and what it takes to start."""

import compileall
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from functools import partial
from importlib.resources import files
from random import Random
from statistics import median

from bench.clubs import NIGHT, YEAR, make_club, monthly, tables
from bench.harness import Client, report, serving, timed

CLUB = "/v1/clubs/bench"
BARE = """
import boto3, chalice, pydantic
class Body(pydantic.BaseModel): name: str
app = chalice.Chalice("bare")
app.route("/")(lambda: {})
"""
# Python's tidying up at exit is left out: no cold start waits for it.
CLIENT = "\nimport boto3, os; boto3.client('dynamodb'); os._exit(0)"


def big_night() -> None:
    with (
        serving(partial(make_club, club_id="bench", days=[], size=200)) as opened,
        ThreadPoolExecutor(50) as pool,
    ):
        phones, dice = [Client(*opened) for _ in range(50)], Random(3)
        players = [player["id"] for player in phones[0].json("GET", f"{CLUB}/players")["players"]]
        phones[0].send("PUT", f"{CLUB}/evenings/big", {"date": f"{YEAR}-12-10", "players": players})
        points = dict.fromkeys(players, 0)
        for game, number in NIGHT:
            results, path = tables(players, dice), f"{CLUB}/evenings/big/games/{game}/rounds/{number}/tables"
            sent = [
                pool.submit(phones[t].send, "PUT", f"{path}/{t + 1}", each) for t, each in enumerate(results)
            ]
            for answer in sent:
                answer.result()  # raises if one failed
            for team in (result[side] for result in results for side in "ab"):
                points |= {player: points[player] + team["points"] for player in team["players"]}

        def until_right() -> None:
            give_up = time.monotonic() + 60
            while {
                p["id"]: p["points"] for p in phones[0].json("GET", f"{CLUB}/standings/{YEAR}")["players"]
            } != points:
                if time.monotonic() > give_up:
                    raise RuntimeError("The standings never came right.")
                time.sleep(0.02)

        report("1,200 results, 50 at once, none failed; standings right after", timed(until_right), "s", 2)


def results_sheet(rows: int, first_day: date = date(2000, 1, 1)) -> bytes:
    dice, names = Random(4), [f"Player Number {n}" for n in range(12)]
    lines = [
        "date,game,round,table,a1,a2,b1,b2,a_points,b_points,winner,a1_buncos,a2_buncos,b1_buncos,b2_buncos"
    ]
    for count in range(rows // 3 + 1):
        night, place = divmod(count, len(NIGHT))
        for table, result in enumerate(tables(names, dice), 1):
            a, b = result["a"], result["b"]
            cells = [first_day + timedelta(14 * night), *NIGHT[place], table, *a["players"], *b["players"]]
            lines.append(
                ",".join(
                    map(str, [*cells, a["points"], b["points"], "", *result["buncos"].values(), 0, 0, 0])
                )
            )
    return "\n".join(lines[: rows + 1]).encode()


def _import(rows: int) -> tuple[float, float]:
    def send() -> None:
        while client.json("POST", f"{CLUB}/imports", sheet)["remaining"]:
            pass

    with serving(partial(make_club, club_id="bench", days=[])) as (server, key):
        client, sheet = Client(server, key), results_sheet(rows)
        client.send("POST", f"{CLUB}/imports", results_sheet(3, date(1990, 1, 1)))  # builds the validators
        return timed(send), server.megabytes("VmHWM")


def long_import() -> None:
    runs = [(_import(2_000), _import(20_000)) for _ in range(3)]
    ratio = median(long[0] for _, long in runs) / median(short[0] for short, _ in runs)
    report("20,000 rows against 2,000", ratio, "times", 12)
    report("the server's peak memory", max(long[1] for _, long in runs), "MB", 300)


def start() -> None:
    def cold(code: str) -> float:
        return timed(partial(subprocess.run, [sys.executable, "-c", code + CLIENT], check=True))

    with serving(partial(make_club, club_id="bench", days=monthly(1))) as (server, key):
        Client(server, key).send("GET", f"/clubs/bench/standings/{YEAR}")
        time.sleep(1)
        report("the idle server, after serving a page", server.megabytes("VmRSS"), "MB", 100)
    # The Lambda package holds compiled files, as the installed libraries do.
    compileall.compile_dir(str(files("chalicelib")), quiet=1)
    pairs = [(cold("import app"), cold(BARE)) for _ in range(11)]
    ratio = median(ours for ours, _ in pairs) / median(bare for _, bare in pairs)
    report("cold import, against bare Chalice, pydantic and a boto3 client", ratio, "times", 1.5)
