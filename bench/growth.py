"""Every route and every form, in a club of one year, one of ten, and one with ten times the players."""

import base64
import gzip
import re
import sqlite3
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, date, datetime
from pathlib import Path
from random import Random
from typing import NamedTuple
from urllib.parse import urlencode

from bench.clubs import NIGHT, YEAR, make_club, monthly, tables
from bench.harness import report
from bench.meter import OPERATOR, Metered
from chalicelib import api
from chalicelib.api.examples import EXAMPLES
from chalicelib.club.merges import renamed
from chalicelib.gateway.routes import Route
from chalicelib.local.backends import FILE_NAME, open_folder
from chalicelib.service.access.admission import Need
from chalicelib.web.routes import PAGES
from chalicelib.web.shell.assets import assets_version
from tests.support.forms import forms_of

CLUB, TODAY = "/v1/clubs/bench", date(YEAR, 12, 10)
# Backups, and the jobs that go through a whole club: an import, an erasure, a restore and a deletion.
EXEMPT = re.compile(r"/(backup|restores?|imports?|erase)\b|^DELETE /v1/clubs/{club}$")
# Their answers list every night or season that there has been. They are measured, and have no goal.
ALL_TIME = re.compile(r"/records?$")
LISTED = 10  # a page of a list, which a one-year club can fill


class Request(NamedTuple):
    name: str
    method: str
    target: str
    body: object = None
    key: str = ""


class Club:
    """Monthly, with a hostess, links, a buy-in and dues. Tonight is under way, and three more are planned."""

    def __init__(self, folder: Path, years: int, size: int) -> None:
        self.service, self.file = Metered(open_folder(folder, create=True)), folder / FILE_NAME
        self.key = self.service.key = make_club(self.service.store, "bench", [], size)
        must, self.dice = self.service.must, Random(1)
        self.players = [player["id"] for player in must("GET", f"{CLUB}/players")["players"]]
        must("PATCH", CLUB, {"rules": {"buy_in_cents": 500}})
        for day in monthly(years):
            self._play(day, len(NIGHT))
            must("POST", f"{CLUB}/evenings/{day}/close")
            if day.month == 1:
                self._collect_dues(day.year)
            self.service.stream()
        self._play(TODAY, 8)
        for month in (1, 2, 3):
            must("PUT", f"{CLUB}/evenings/next-{month}", {"date": f"{YEAR + 1}-0{month}-10", "seats": size})
        must("PUT", f"{CLUB}/evenings/gala", {"date": f"{YEAR}-12-20", "fundraiser": True})
        self.guest = must("POST", f"{CLUB}/evenings/gala/door", {"name": "Mary Smth"})["player"]
        self.newcomer = must("POST", f"{CLUB}/players", {"players": [{"name": "Newcomer"}]})["players"][0][
            "id"
        ]
        self.service.stream()

    def _play(self, day: date, rounds: int) -> None:
        must, night = self.service.must, f"{CLUB}/evenings/{day}"
        self.service.runtime.clock = lambda: datetime(day.year, day.month, day.day, 20, tzinfo=UTC)
        must("PUT", night, {"date": str(day), "players": self.players, "host": self.players[day.month - 1]})
        must("POST", f"{night}/keys")
        for game, number in NIGHT[:rounds]:
            must("PUT", f"{night}/games/{game}/rounds/{number}", {"tables": tables(self.players, self.dice)})

    def _collect_dues(self, year: int) -> None:
        self.service.must("PUT", f"{CLUB}/dues/{year}", {"cents": 2000})
        for player in self.players:
            paid = {"kind": "dues", "period": str(year), "player": player, "owed": 2000}
            self.service.must("POST", f"{CLUB}/ledger-payments", paid)

    def requests(self) -> Iterator[Request]:
        ids = dict(zip(["ann", "bea", "cleo", "dot", "eve"], self.players, strict=False))
        for route in [*api.ROUTES, *PAGES]:
            name, key = (
                f"{route.method} {route.path}",
                OPERATOR if "operator" in route.need.roles else self.key,
            )
            if EXEMPT.search(name) or (route.is_page and route.method == "POST") or route.need is Need.FEED:
                continue
            request = Request(
                name, route.method, self._address(route), renamed(EXAMPLES.get(route.view.__name__), ids), key
            )
            yield request
            if route.is_page:
                yield from self._forms_on(request)
        feed = self.service.must("GET", f"{CLUB}/me")["calendar_url"].partition("key=")[2]
        yield Request("GET the calendar", "GET", f"{CLUB}/calendar.ics", key=feed)
        for period in ("current", "all-time"):
            for path in (f"{CLUB}/standings/{period}", f"/clubs/bench/standings/{period}"):
                yield Request(f"GET {path}", "GET", path, key=self.key)

    def _address(self, route: Route) -> str:
        evening, player, query = str(TODAY), self.players[0], f"?limit={LISTED}" * (route.method == "GET")
        if re.search("/(door|tickets)", route.path):
            evening, player, query = "gala", self.guest, query or "?forget=true" * (route.method == "DELETE")
        elif re.search("/(hosting|replies|nights)/", route.path):
            evening = "next-1"
        elif route.method != "GET" and re.search("/players/{player}(/merge)?$", route.path):
            player = self.newcomer
        parts = {
            "club": "bench",
            "evening": evening,
            "player": player,
            "period": str(YEAR),
            "season": "season",
        }
        parts |= {
            "game": "2",
            "round": "2",
            "table": "1",
            "step": "invite",
            "file": "site.css",
            "version": assets_version(),
        }
        return re.sub(r"{(\w+)}", lambda found: parts.get(found[1], "none"), route.path) + query

    def _forms_on(self, page: Request) -> Iterator[Request]:
        """Each as it is drawn, once for each of its buttons."""
        for form in forms_of(self.send(page).decode(errors="replace"), None):
            for button in form.buttons:
                name, body = f"{page.name}: {button}", urlencode(form.sent_by(button), doseq=True).encode()
                if not EXEMPT.search(name):
                    yield Request(name, "POST", page.target.partition("?")[0], body, page.key)

    def send(self, request: Request) -> bytes:
        self.service.key = request.key
        body = request.body.encode() if isinstance(request.body, str) else request.body
        answer = self.service.call(
            request.method, request.target, body, "*" if request.method == "DELETE" else ""
        )
        self.service.key = self.key
        if answer["statusCode"] >= 500:
            raise RuntimeError(f"{request.name}: {answer['statusCode']}")
        return base64.b64decode(answer["body"])

    def reads(self) -> dict[str, Counter[str]]:
        """Each request starts from the same club."""
        used = {}
        with closing(sqlite3.connect(self.file)) as live, closing(sqlite3.connect(":memory:")) as start:
            live.backup(start)
            for request in list(self.requests()):
                self.service.used.clear()
                self.send(request)
                used[request.name] = self.service.used.copy()
                if request.method != "GET":
                    start.backup(live)
        return used

    def seconds(self, request: Request) -> float:
        times = []
        for _ in range(5):
            started = time.process_time()
            self.send(request)
            times.append(time.process_time() - started)
        return min(times)

    def first_visit(self) -> list[bytes]:
        """A member's link, its redirect, and all that Home names."""
        key = self.service.must("POST", f"{CLUB}/keys", {"kind": "member"})["key"]
        home = self.send(Request("", "GET", "/clubs/bench", key=key))
        named = re.findall(
            r'<(?:link rel="(?:stylesheet|icon)"|script|img)[^>]* (?:href|src)="([^"]+)"', home.decode()
        )
        return [b"", home, *(self.send(Request("", "GET", each, key=key)) for each in named)]


def _report_worst(what: str, ratios: dict[str, float], goal: float) -> None:
    worst = sorted(ratios, key=ratios.__getitem__, reverse=True)
    print(f"  {what}, the worst of {len(ratios)}:")
    for name in [name for name in worst if ratios[name] > goal] or worst[:1]:
        report("  " + re.sub(r"(/v1)?/clubs/{club}", "", name)[:60], ratios[name], "times", goal)


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        young, old, large = (Club(Path(folder, f"{y}-{n}"), y, n) for y, n in ((1, 12), (10, 12), (1, 120)))
        few, many = young.reads(), old.reads()
        for what in ("store calls", "bytes read"):
            ratios = {
                name: many[name][what] / used[what]
                for name, used in few.items()
                if name in many and used[what]
            }
            all_time = {name: ratios.pop(name) for name in list(ratios) if ALL_TIME.search(name)}
            _report_worst(f"{what}, ten years against one", ratios, 1.5)
            for name, ratio in all_time.items():
                report(f"  all time: {name}", ratio, "times")
        larger = {request.name: request for request in large.requests()}
        reads = [request for request in young.requests() if request.method == "GET"]
        ratios = {each.name: large.seconds(larger[each.name]) / young.seconds(each) for each in reads}
        _report_worst("CPU for a read, 120 players against 12", ratios, 10)
        visit = young.first_visit()
    report("a member's first visit to Home", len(visit), "requests", 5)
    report("  compressed", sum(len(gzip.compress(each)) for each in visit) / 1000, "KB", 60)
