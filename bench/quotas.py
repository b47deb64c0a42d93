"""Which default quota many clubs on one evening reach first."""

from collections import Counter
from typing import NamedTuple

CLUBS = 100_000
# Assumed, since nothing here runs on Lambda.
REQUEST_SECONDS, STREAM_SECONDS = 0.04, 0.2
CONCURRENCY = 1_000


class Quota(NamedTuple):
    name: str
    default: int
    a_night: float


def show(night: Counter[str], seconds: int) -> None:
    requests, runs = night["requests"], night["stream runs"]
    busy = requests * REQUEST_SECONDS + runs * STREAM_SECONDS
    quotas = [
        Quota("The stack's own `RequestsPerSecond`", 20, requests),
        Quota("API Gateway requests a second, one region", 10_000, requests),
        Quota("Lambda invocations a second, 10 times the concurrency", 10 * CONCURRENCY, requests + runs),
        Quota("Concurrent Lambda runs, at the assumed times", CONCURRENCY, busy),
        Quota("Read units a second, one table", 40_000, night["half read units"] / 2),
        Quota("Write units a second, one table", 40_000, night["write units"]),
    ]
    print(f"\n| Quota | Default | Needed for {CLUBS:,} clubs | Reached at |\n|---|---|---|---|")
    for quota in sorted(quotas, key=lambda each: each.default / each.a_night):
        a_second = quota.a_night / seconds
        needed, reached = _rounded(CLUBS * a_second), _rounded(quota.default / a_second)
        print(f"| {quota.name} | {quota.default:,} | {needed} | {reached} clubs |")


def _rounded(number: float) -> str:
    return f"{float(f'{number:.3g}'):,.0f}"
