"""A night of 200 players on one laptop: what a poll costs, and what polls do to the tables' results."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from random import Random
from statistics import median
from typing import Any

from bench import pace
from bench.clubs import NIGHT, YEAR, make_club, result
from bench.harness import Client, Server, report, serving, timed
from chalicelib.club.rounds import Place

CLUB = "/v1/clubs/bench"
E = "/clubs/bench/evenings/big"
POLLED = {"/live": f"/v1{E}/live", "the board": f"{E}/board"}
MEASURED_ROUNDS = (Place(1, 1), Place(2, 6), Place(4, 6))
REPORTING_SECONDS = 15  # from the bell until the last table has sent its result
QUIET_SECONDS = 0.1  # lets the pump finish, so that no sample pays for the one before


def _round_path(place: Place) -> str:
    return f"/v1{E}/games/{place.game}/rounds/{place.round}"


def round_results(host: Client, place: Place, dice: Random) -> Iterator[tuple[str, dict[str, Any]]]:
    for table in host.json("POST", f"{_round_path(place)}/start")["seating"]:
        yield f"{_round_path(place)}/tables/{table['table']}", result(table["a"] + table["b"], dice)


def _poll_times(host: Client, place: Place, dice: Random) -> dict[str, list[float]]:
    """The two views take turns in seeing a result first, so that each pays for decoding it."""
    times: dict[str, list[float]] = defaultdict(list)
    for number, (path, sent) in enumerate(round_results(host, place, dice)):
        host.send("PUT", path, sent)
        time.sleep(QUIET_SECONDS)
        host.send("GET", "/v1/health")  # wakes both processes
        times["ping"].append(timed(partial(host.send, "GET", "/v1/health")))
        what, polled = list(POLLED.items())[number % 2]
        for state, status in (("a changed", 200), ("an unchanged", 304)):
            times[f"{state} poll of {what}"].append(timed(partial(host.poll, polled, status)))
    return times


def _round_beside_polls(opened: tuple[Server, str], place: Place, dice: Random, polling: bool) -> list[float]:
    """Each phone asks for news while it scores, sends its result at a random moment, and then waits."""
    results, over = list(round_results(Client(*opened), place, dice)), threading.Event()

    def wait(client: Client, path: str, seconds: float) -> None:
        while polling:
            client.poll(path)
            if over.wait(seconds):
                return

    def table(path: str, sent: dict[str, Any], delay: float, took: Future[float]) -> None:
        phone = Client(*opened)
        phone.send("GET", "/v1/health")
        for _ in range(int(delay // pace.PHONE_SCORING)):
            time.sleep(pace.PHONE_SCORING)
            if polling:
                phone.poll(f"{_round_path(place)}/progress")
        time.sleep(delay % pace.PHONE_SCORING)
        took.set_result(timed(partial(phone.send, "PUT", path, sent)))
        wait(phone, f"{_round_path(place)}/progress", pace.PHONE_WAITING)

    times: list[Future[float]] = [Future() for _ in results]
    with ThreadPoolExecutor(len(results) + 1) as pool:
        running = [pool.submit(wait, Client(*opened), POLLED["the board"], pace.BOARD_NEAR_END)]
        for (path, sent), took in zip(results, times, strict=True):
            running.append(pool.submit(table, path, sent, dice.uniform(0, REPORTING_SECONDS), took))
        time.sleep(REPORTING_SECONDS + 1)
        over.set()
        for each in running:
            each.result()  # raises if a request failed
    return [took.result() for took in times]


def run() -> None:
    with serving(partial(make_club, club_id="bench", days=[], size=200)) as opened:
        host, dice = Client(*opened), Random(3)
        players = [player["id"] for player in host.json("GET", f"{CLUB}/players")["players"]]
        host.send("PUT", f"/v1{E}", {"date": f"{YEAR}-12-10", "players": players})
        pings: dict[str, list[float]] = defaultdict(list)
        for place in NIGHT:
            if place not in MEASURED_ROUNDS:
                tables = [sent for _, sent in round_results(host, place, dice)]
                host.send("PUT", _round_path(place), {"tables": tables})
                continue
            times = _poll_times(host, place, dice)
            ping = median(times.pop("ping"))
            for what, samples in times.items():
                pings[what].append(median(samples) / ping)
        for what, by_round in sorted(pings.items()):
            report(
                f"{what}, worst of rounds 1, 12 and 24",
                max(by_round),
                "pings",
                4 if "unchanged" in what else 20,
            )
        idle = _round_beside_polls(opened, Place(5, 1), dice, polling=False)
        busy = _round_beside_polls(opened, Place(5, 2), dice, polling=True)
        report("a result beside 50 phones and a TV; none failed", median(busy) / median(idle), "times", 3)
