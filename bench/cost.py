"""A club's year on AWS, by calculation: counts from moto, times list prices."""

from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from math import ceil
from random import Random
from typing import cast

from moto import mock_aws

from bench import pace, quotas
from bench.clubs import NIGHT, YEAR, make_club, monthly, result
from bench.harness import report
from bench.meter import Metered
from chalicelib.local.backends import open_table
from chalicelib.service.context import utc_now
from chalicelib.store.dynamodb import DynamoStore
from chalicelib.web.shell.assets import asset_path

CLUB, E = "/v1/clubs/bench", "/clubs/bench/evenings/tonight"
NIGHT_SECONDS, PHONE_WAIT_SECONDS = 3 * 3600, 45
HAND_IN_PAGES = 150  # five minutes of watching, and the players' own pages
VIEWS, ASSET_FETCHES = 5_000, 500
PICTURES, PICTURE_VIEWS = 12, 60
FEED_FETCHES = 12 * 2 * 365
# A request has 1 GB, and a stream run half of that.
REQUEST_GB_SECONDS, STREAM_GB_SECONDS = quotas.REQUEST_SECONDS, quotas.STREAM_SECONDS / 2
# Drawing takes under 200 ms on one core here, and 1 GB has 0.6 of a core. The rest loads the library.
DRAWING_GB_SECONDS = 0.5
DOLLARS = {
    "drawings": DRAWING_GB_SECONDS * 0.0000133,
    "requests": (3.50 + 0.20) / 1e6 + REQUEST_GB_SECONDS * 0.0000133,
    "stream runs": 0.20 / 1e6 + STREAM_GB_SECONDS * 0.0000133,
    "half read units": 0.125 / 2 / 1e6,
    "write units": 0.625 / 1e6,
    "bytes out": 0.09 / 1e9,
    "log bytes": 0.50 / 1e9,
}
LOG_BYTES_A_RUN = 500


class Year:
    def __init__(self, service: Metered) -> None:
        self.service = service
        self.night: Counter[str] = Counter()
        self.replies: Counter[str] = Counter()
        self.dearest_wait = 0

    def once(self, action: Callable[[], object]) -> Counter[str]:
        self.service.used.clear()
        action()
        return self.service.used.copy()

    def tonight(
        self, action: Callable[[], object], times: int = 1, changed: int | None = None
    ) -> Counter[str]:
        """Made once and counted `times`. Only the `changed` polls have a body; the others are 304."""
        used = self.once(action)
        self.night.update({what: amount * times for what, amount in used.items() if what != "bytes out"})
        self.night["bytes out"] += used["bytes out"] * (times if changed is None else changed)
        return used

    def play(self) -> list[Counter[str]]:
        """December, the dearest night of the year, with one stream run for every write."""
        must, dice, records = self.service.must, Random(5), []
        players = [player["id"] for player in must("GET", f"{CLUB}/players")["players"]]
        self._reply(players)
        self.replies = self.night.copy()
        self.tonight(partial(must, "PUT", f"/v1{E}", {"date": f"{YEAR}-12-10", "players": players}), times=3)
        self.tonight(self.service.stream, times=3)  # opening, the scorer link, closing
        for game, number in NIGHT:
            records += self._play_round(game, number, dice)
        self.tonight(
            partial(must, "GET", f"{E}/prizes"), times=50
        )  # stands for the host's and phones' page loads
        return records

    def play_on_paper(self) -> Counter[str]:
        """The usual club: replies, then everyone hands in her own card while the hostess watches."""
        must, night = self.service.must, "/clubs/bench/evenings/paper"
        players = [player["id"] for player in must("GET", f"{CLUB}/players")["players"]]
        self.night = self.replies.copy()
        self.tonight(
            partial(must, "PUT", f"/v1{night}", {"date": f"{YEAR}-12-11", "players": players, "games": 4}), 3
        )
        self.tonight(self.service.stream, times=3)
        for player in players:
            self.tonight(partial(must, "PUT", f"/v1{night}/cards/{player}", {"wins": 12, "buncos": 1}))
            self.tonight(self.service.stream)
        self.tonight(partial(must, "GET", f"{night}/cards"), times=HAND_IN_PAGES)
        return self.night

    def fetch_feed(self) -> Counter[str]:
        """Three months past and a year planned. The body is counted, as if no calendar sent an ETag."""
        for month in range(-3, 12):
            day = utc_now().date() + timedelta(days=30 * month + 1)
            night = {"date": str(day), "time": "19:00", "place": "12 Maple Street", "seats": 12}
            self.service.must("PUT", f"{CLUB}/evenings/planned{month}", night)
        self.service.stream()
        key = self.service.must("GET", f"{CLUB}/me")["calendar_url"].partition("key=")[2]
        organiser, self.service.key = self.service.key, key
        used = self.once(partial(self.service.must, "GET", f"{CLUB}/calendar.ics"))
        self.service.key = organiser
        return used

    def _reply(self, players: list[str]) -> None:
        """Each member opens the home page, replies and sees it again. The hostess looks five times."""
        must, coming = self.service.must, "/clubs/bench/evenings/coming"
        must("PUT", f"/v1{coming}", {"date": str(utc_now().date() + timedelta(days=7)), "seats": 12})
        self.service.stream()
        for player in players[:12]:
            self.tonight(partial(must, "PUT", f"/v1{coming}/replies/{player}", {"answer": "in"}))
            self.tonight(self.service.stream)
            self.tonight(partial(must, "GET", "/clubs/bench"), times=2)
        self.tonight(partial(must, "GET", coming), times=5)

    def _play_round(self, game: int, number: int, dice: Random) -> list[Counter[str]]:
        must, records, path = self.service.must, [], f"/v1{E}/games/{game}/rounds/{number}"
        self.tonight(partial(must, "POST", f"{path}/start"))
        self.tonight(self.service.stream)
        self.tonight(partial(must, "POST", f"{path}/start"), times=2)
        # Each phone asks once it has sent, then while it waits, and less often while it scores.
        self.tonight(partial(must, "GET", f"{path}/progress"), times=3)
        scoring = NIGHT_SECONDS // len(NIGHT) - PHONE_WAIT_SECONDS
        polls = 3 * (PHONE_WAIT_SECONDS // pace.PHONE_WAITING + scoring // pace.PHONE_SCORING)
        waiting = self.tonight(partial(self.service.poll, f"{path}/progress"), polls, changed=3)
        self.dearest_wait = max(self.dearest_wait, waiting["half read units"])
        seconds = NIGHT_SECONDS / len(NIGHT)
        young = seconds * pace.YOUNG_SHARE
        board_polls = ceil(young / pace.BOARD_YOUNG_ROUND + (seconds - young) / pace.BOARD_NEAR_END)
        for seats in must("GET", f"{path}/progress")["seating"]:
            sent = result(seats["a"] + seats["b"], dice)
            rolled_in = {"game": game, "round": number, "table": seats["table"]}
            for player in (player for player, buncos in sent["buncos"].items() if buncos):
                self.tonight(
                    partial(must, "POST", f"/v1{E}/traveller", {"player": player, "rolled_in": rolled_in})
                )
                self.tonight(self.service.stream)
            records.append(self.tonight(partial(must, "PUT", f"{path}/tables/{seats['table']}", sent)))
            self.tonight(self.service.stream)
        self.tonight(
            partial(must, "GET", f"{path}/progress"), times=3
        )  # the next seats, from the whole night
        self.tonight(partial(self.service.poll, f"{E}/board"), board_polls, changed=4)
        return records


def _dollars(used: Counter[str], times: int) -> float:
    used = used + Counter({"log bytes": LOG_BYTES_A_RUN * (used["requests"] + used["stream runs"])})
    return times * sum(used[what] * price for what, price in DOLLARS.items())


def run() -> None:
    with mock_aws():
        backend = open_table("bench", create=True)
        year = Year(service := Metered(backend))
        service.key = make_club(backend.store, "bench", monthly(1))
        service.stream()
        events = cast(DynamoStore, backend.store).client.meta.events
        events.register("before-call.dynamodb", lambda model, **_: service.used.update(["calls", model.name]))
        records = year.play()
        as_json = year.once(partial(service.must, "GET", f"{CLUB}/standings/{YEAR}-12"))
        page = year.once(partial(service.must, "GET", f"/clubs/bench/standings/{YEAR}-12"))
        asset = year.once(partial(service.must, "GET", asset_path("site.css")))
        by_phone, on_paper = year.night, year.play_on_paper()
        feed = year.fetch_feed()
        picture = year.once(partial(service.must, "GET", f"/clubs/bench/standings/{YEAR}-12/picture.png"))
    report("DynamoDB calls: record", max(used["calls"] for used in records), "", 2)
    report("DynamoDB calls: standings as JSON", as_json["calls"], "", 2)
    report("DynamoDB calls: the page", page["calls"], "", 3)
    report("scans", (by_phone + as_json + page)["Scan"], "", 0)
    report(
        "write units for one result, before the stream", max(used["write units"] for used in records), "", 2
    )
    report("read units for a waiting phone's poll, in the dearest round", year.dearest_wait / 2, "", 2)
    for what in ("requests", "stream runs", "write units"):
        report(f"one night: {what}", by_phone[what])
    reads = by_phone["half read units"] / 2
    report("one night: read units", reads)
    report("read units a request", reads / by_phone["requests"], "", 4)
    nights, views = _dollars(by_phone, 12), _dollars(page, VIEWS) + _dollars(asset, ASSET_FETCHES)
    report("12 nights, with replies, a TV board and three phones", nights, "$")
    report("5,000 page views", views, "$")
    calendars = _dollars(feed, FEED_FETCHES)
    report("12 calendars that fetch twice a day", calendars, "$")
    # Every view is counted as a drawing, as if no Lambda lived long enough to remember one.
    pictures = _dollars(picture + Counter(drawings=1), PICTURE_VIEWS)
    report(f"{PICTURE_VIEWS} views of {PICTURES} pictures", pictures, "$")
    report(
        "a club's year, with paper cards", _dollars(on_paper, 12) + views + calendars + pictures, "$", 0.25
    )
    report("a club's year, with phones and a TV", nights + views + calendars + pictures, "$", 0.25)
    quotas.show(by_phone, NIGHT_SECONDS)
