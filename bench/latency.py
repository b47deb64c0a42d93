"""Recording and reading, against a ping: in a year-old club, a ten-year-old one, and among 1,000 others."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from random import Random
from statistics import median

from bench.clubs import NIGHT, YEAR, make_club, monthly, tables
from bench.harness import Client, report, serving, timed
from chalicelib.store.protocol import Store

CLUB, MONTH = "/v1/clubs/bench", f"{YEAR}-12"
GOALS = {
    "record a result": 4,
    "standings as JSON": 3,
    "the standings page": 10,
    "until the standings show it": 15,
}
LOOKING_BACK = {
    "the hall of fame": "/clubs/bench/records",
    "awards": "/clubs/bench/awards/season",
    "a player's page": "/clubs/bench/players/{player}",
}
GOALS |= dict.fromkeys(LOOKING_BACK, 10)
EVENINGS = 3
QUIET_SECONDS = 0.02  # lets the pump finish, so that no sample pays for the one before


def _among_others(store: Store) -> str:
    for number in range(1000):
        make_club(store, f"club-{number}", monthly(1)[:1], rounds=6)
    return make_club(store, "bench", monthly(1))


def _samples(client: Client) -> Iterator[dict[str, float]]:
    """Plays December's evenings, one result at a time."""
    dice, wins = Random(2), 0
    players = [player["id"] for player in client.json("GET", f"{CLUB}/players")["players"]]
    pages = {what: page.format(player=players[0]) for what, page in LOOKING_BACK.items()}
    standings = partial(client.json, "GET", f"{CLUB}/standings/{MONTH}")

    def until_shown() -> None:
        give_up = time.monotonic() + 30
        while sum(player["wins"] for player in standings()["players"]) != wins:
            if time.monotonic() > give_up:
                raise RuntimeError(f"The standings never came to {wins} wins.")
            time.sleep(0.001)

    for evening in range(EVENINGS):
        client.send("PUT", f"{CLUB}/evenings/e{evening}", {"date": f"{MONTH}-10", "players": players})
        for game, number in NIGHT:
            for table, result in enumerate(tables(players, dice), 1):
                path, wins = (
                    f"{CLUB}/evenings/e{evening}/games/{game}/rounds/{number}/tables/{table}",
                    wins + 2,
                )
                time.sleep(QUIET_SECONDS)
                client.send("GET", "/v1/health")  # wakes both processes
                yield {
                    "ping": timed(partial(client.send, "GET", "/v1/health")),
                    **{what: timed(partial(client.send, "GET", page)) for what, page in pages.items()},
                    "standings as JSON": timed(partial(client.send, "GET", f"{CLUB}/standings/{MONTH}")),
                    "the standings page": timed(
                        partial(client.send, "GET", f"/clubs/bench/standings/{MONTH}")
                    ),
                    "record a result": timed(partial(client.send, "PUT", path, result)),
                    "until the standings show it": timed(until_shown),
                }
                time.sleep(QUIET_SECONDS)


def run() -> None:
    cases: dict[str, Callable[[Store], str]] = {
        "one year": partial(make_club, club_id="bench", days=monthly(1)),
        "ten years": partial(make_club, club_id="bench", days=monthly(10)),
        "1,000 other clubs": _among_others,
    }
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    with ExitStack() as stack:
        servers = [stack.enter_context(serving(prepare)) for prepare in cases.values()]
        # In turns, so that a slow spell of the machine falls on all three alike.
        for samples in zip(*(_samples(Client(*server)) for server in servers), strict=True):
            for case, sample in zip(cases, samples, strict=True):
                for what, seconds in sample.items():
                    times[case, what].append(seconds)
    ping = median(times["one year", "ping"])
    report("ping", 1000 * ping, "ms")
    for what, goal in GOALS.items():
        small = median(times["one year", what])
        report(what, small / ping, "pings", goal)
        growth = 1.5 if what in LOOKING_BACK else 1.2
        for case in list(cases)[1:]:
            report(f"  with {case}", median(times[case, what]) / small, "times", growth)
