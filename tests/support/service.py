"""The whole service in this process, called the way a club app calls it."""

import csv
import html
import io
import itertools
import re
import uuid
from datetime import datetime, timedelta
from functools import partial

from werkzeug.test import Client

from chalicelib.application import build
from chalicelib.club.keys import key_hash
from chalicelib.local.pump import Pump
from chalicelib.local.wsgi import WsgiGateway
from chalicelib.runtime import Runtime
from chalicelib.service import jobs
from chalicelib.service.context import COMMAND_LINE
from chalicelib.store.unit_of_work import atomically
from tests.support.forms import form_with
from tests.support.timer import StillTimer

OPERATOR = "operator-key-for-tests-and-long-enough-to-deploy"
NAMES = ["Ann", "Bea", "Cleo", "Dot", "Eve", "Fay", "Gwen", "Hope", "Ida", "Joy", "Kit", "Lou"]


class Service:
    def __init__(self, backend):
        self.backend = backend
        self.runtime = Runtime(lambda: backend.store, lambda: key_hash(OPERATOR), timer=StillTimer())
        self.application = build(self.runtime)
        self.pump = Pump(backend.feed, self.application.stream)
        self.wsgi = WsgiGateway(self.application.app)

    def call(self, method, path, body=None, key=None, etag=None, headers=None, **more):
        headers = dict(headers or {})
        headers |= {"Authorization": f"Bearer {key}"} if key else {}
        headers |= {"If-Match": etag} if etag else {}
        content = {} if body is None else {"data": body} if isinstance(body, bytes) else {"json": body}
        return Client(self.wsgi, use_cookies=False).open(
            path, method=method, headers=headers, **content, **more
        )

    def context(self, club_id="maple"):
        return self.runtime.context(club_id, COMMAND_LINE)

    def set_day(self, day):
        """Noon, in the zone of the tests' clubs. Each look at the clock is a little later."""
        noon, looks = datetime.fromisoformat(f"{day}T20:00Z"), itertools.count()
        self.runtime.clock = lambda: noon + timedelta(microseconds=next(looks))

    def settle(self):
        assert self.pump.drain()

    def finish_jobs(self):
        """As the heal function or the laptop's server would."""
        assert jobs.finish_all(self.context(""), lambda: True) == []

    def plant(self, ref, change):
        """Behind the use cases' backs, and with no consequences."""
        atomically(self.context("").docs, lambda unit: unit.stage(ref, change(unit.read(ref))))

    def just_before_the_next_write(self, action):
        """`action` stands for another process, which gets in after this one has read and decided."""
        store = self.backend.store

        def write(name, *arguments):
            del store.put, store.transact
            action()
            getattr(store, name)(*arguments)

        store.put, store.transact = partial(write, "put"), partial(write, "transact")

    def new_club(self, club_id="maple", names=NAMES, **settings):
        return ClubClient(self, club_id, names, settings)


class ClubClient:
    """Paths are relative to the club, and players are given by name."""

    def __init__(self, service, club_id, names, settings):
        self.service, self.id, self.ids = service, club_id, {"ghost": "ghost"}
        body = {"id": club_id, "name": "Maple Street", "timezone": "America/Los_Angeles"} | settings
        self.key = ok(service.call("POST", "/v1/clubs", body, OPERATOR), 201)["organiser_key"]
        if names:
            self.add(*names)

    def call(self, method, path, body=None, **more):
        return self.service.call(method, f"/v1/clubs/{self.id}{path}", body, **{"key": self.key} | more)

    def get(self, path, **more):
        return self.call("GET", path, **more)

    def put(self, path, body, **more):
        return self.call("PUT", path, body, **more)

    def post(self, path, body=None, **more):
        return self.call("POST", path, body, **more)

    def add(self, *names):
        added = ok(self.post("/players", {"players": [{"name": name} for name in names]}))["players"]
        self.ids |= {name: player["id"] for name, player in zip(names, added, strict=True)}

    def evening(self, evening_id="march", day="2026-03-14", came=(), **more):
        body = {"date": day, "players": [self.ids[name] for name in came], **more}
        ok(self.put(f"/evenings/{evening_id}", body), 201)

    def result(self, names="Ann Bea Cleo Dot", a=21, b=10, buncos=None, minis=None, **more):
        seats = [self.ids[name] for name in (names.split() if isinstance(names, str) else names)]
        return {
            "a": {"players": seats[:2], "points": a},
            "b": {"players": seats[2:], "points": b},
            "buncos": {self.ids[name]: count for name, count in (buncos or {}).items()},
            "mini_buncos": {self.ids[name]: count for name, count in (minis or {}).items()},
            **more,
        }

    def record(self, *args, evening="march", game=1, round=1, table=1, **kwargs):
        answer = self.put(table_path(evening, game, round, table), self.result(*args, **kwargs))
        ok(answer, 201)
        return answer

    def card(self, name, wins, losses, buncos=0, evening="march", **more):
        body = {"wins": wins, "losses": losses, "buncos": buncos, **more}
        return ok(self.put(f"/evenings/{evening}/cards/{self.ids[name]}", body), 201)

    def standings(self, period="2026-03"):
        self.service.settle()
        return ok(self.get(f"/standings/{period}"))

    def totals(self, field="wins", period="2026-03"):
        return {player["name"]: player[field] for player in self.standings(period)["players"]}

    def names(self, ids):
        by_id = {player: name for name, player in self.ids.items()}
        return [by_id[player] for player in ids]

    def page(self, path="", **more):
        self.service.settle()
        return self.service.call("GET", f"/clubs/{self.id}{path}", **{"key": self.key} | more)

    def form(self, path, button, answer=None, key=None):
        """The form with this button: on the page as it is now, or in an answer that showed it again."""

        def post(data):
            return self.service.call("POST", f"/clubs/{self.id}{path}", key=key or self.key, data=data)

        return form_with(button, (answer or self.page(path, key=key or self.key)).text, post)

    def follow(self, answer, key=None):
        """The page that a form leads to."""
        assert answer.status_code == 303, words(answer.text)
        self.service.settle()
        return self.service.call("GET", answer.location, key=key or self.key)

    def submit(self, path, fields, **more):
        token = re.search(r'name="token" value="(\w+)"', self.page("/roster").text)[1]
        fresh = {"token": token, "drawing": uuid.uuid4().hex}
        return self.service.call("POST", f"/clubs/{self.id}{path}", key=self.key, data=fresh | fields, **more)


def table_path(evening="march", game=1, round=1, table=1):
    return f"/evenings/{evening}/games/{game}/rounds/{round}/tables/{table}"


def ok(answer, status=200):
    assert answer.status_code == status, answer.text[:2000]
    return answer.json


def refused(answer, status, words=""):
    assert (answer.status_code, answer.mimetype) == (status, "application/problem+json"), answer.text[:2000]
    assert answer.json["status"] == status
    assert words in answer.json["detail"]
    return answer.json


def csv_rows(content, separator=","):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=separator))


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def page_table(markup, section="table"):
    """The standings table of a page, by player and column heading."""
    table = re.search(rf'id="{section}".*?</table>', markup, re.S)[0]
    rows = [
        list(map(words, re.findall("<t[hd][ >].*?</t[hd]>", row, re.S))) for row in table.split("<tr")[1:]
    ]
    return {row[1]: dict(zip(rows[0], row, strict=True)) for row in rows[1:]}
