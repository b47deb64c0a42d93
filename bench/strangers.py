"""What strangers who order pictures and exports from one club do to another club's polls."""

import itertools
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from http.client import HTTPConnection
from statistics import median, quantiles

from bench.clubs import YEAR, make_club, monthly
from bench.harness import Client, report, serving, timed
from chalicelib.store.protocol import Store

STRANGERS, SECONDS = 8, 8
POLLED = f"/v1/clubs/quiet/evenings/{monthly(1)[0]}/live"


def _two_clubs(store: Store) -> str:
    make_club(store, "open", monthly(1), size=120, public=True)
    return make_club(store, "quiet", monthly(1)[:1])


def _order(port: int, stranger: int) -> Counter[int]:
    """Without a pause, and from a new address each time, so that the limit on strangers does not help."""
    connection, answers, stop = HTTPConnection("127.0.0.1", port), Counter[int](), time.monotonic() + SECONDS
    for number in itertools.takewhile(lambda _: time.monotonic() < stop, itertools.count()):
        picture = f"/clubs/open/standings/{2000 + stranger}-{number % 12 + 1:02}/picture.png"
        path = f"/v1/clubs/open/exports/{YEAR}/league.xlsx" if (stranger + number) % 4 == 0 else picture
        connection.request("GET", path, headers={"X-Forwarded-For": f"10.{stranger}.0.{number % 250}"})
        answer = connection.getresponse()
        answer.read()
        answers[answer.status] += 1
    return answers


def _polls(phone: Client, seconds: float) -> list[float]:
    times, stop = [], time.monotonic() + seconds
    while time.monotonic() < stop:
        time.sleep(0.02)
        times.append(timed(lambda: phone.poll(POLLED)))
    return times


def run() -> None:
    with (
        serving(_two_clubs, "--proxy", "127.0.0.1") as (server, key),
        ProcessPoolExecutor(STRANGERS) as crowd,
    ):
        phone = Client(server, key)
        idle = _polls(phone, SECONDS / 2)
        orders = [crowd.submit(_order, server.port, stranger) for stranger in range(STRANGERS)]
        busy = _polls(phone, SECONDS)
        answers = sum((order.result() for order in orders), Counter[int]())
    if not answers[200] or answers.keys() - {200, 503}:
        raise RuntimeError(f"The strangers got {answers}.")
    report("pictures and workbooks that eight strangers got", answers[200])
    report("another club's poll beside them, the median", median(busy) / median(idle), "times", 5)
    report("  the 90th percentile", quantiles(busy, n=10)[-1] / quantiles(idle, n=10)[-1], "times", 5)
