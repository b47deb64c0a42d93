"""How long a result takes to reach the TV, in a real Chromium, on a night of 200 players."""

import shutil
import sys
import time
from functools import partial
from itertools import islice
from random import Random

from playwright.sync_api import sync_playwright

from bench.clubs import YEAR, make_club
from bench.harness import Client, report, serving
from bench.polls import CLUB, E, round_results
from chalicelib.club.rounds import FIRST

TABLES, SAMPLES = 50, 5
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def run() -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-headless-shell")
    if not chromium:
        sys.exit("This part needs chromium or chromium-headless-shell on the PATH.")
    club = partial(make_club, club_id="bench", days=[], size=4 * TABLES)
    with serving(club) as (server, key), sync_playwright() as playwright:
        host = Client(server, key)
        players = [player["id"] for player in host.json("GET", f"{CLUB}/players")["players"]]
        host.send("PUT", f"/v1{E}", {"date": f"{YEAR}-12-10", "players": players})
        tv = playwright.chromium.launch(executable_path=chromium, args=OFFLINE).new_page()
        with tv.expect_response(lambda answer: answer.request.resource_type == "fetch"):
            tv.goto(f"http://127.0.0.1:{server.port}{E}/board?key={key}")
        waits = []
        # Each is sent just after the TV has asked, which is the worst moment.
        for done, (path, sent) in enumerate(islice(round_results(host, FIRST, Random(3)), SAMPLES + 1), 1):
            host.send("PUT", path, sent)
            saved = time.perf_counter()
            tv.get_by_text(f"{TABLES - done} tables still out").wait_for()
            waits.append(time.perf_counter() - saved)
    report("the first table's result, while the round is young", waits[0], "s")
    report(f"a later result, the slowest of {SAMPLES}", max(waits[1:]), "s", 8)
