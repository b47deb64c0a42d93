"""Every writing route is cut at each of its writes, before and after storing: its act is whole or absent."""

import json
import random
import re
import secrets
import sqlite3
import uuid
import zlib
from datetime import UTC, datetime
from functools import partial
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from chalicelib.api import ROUTES
from chalicelib.core.errors import Unavailable
from tests.support.every_form import club_for_forms, drawn, every_form
from tests.support.service import NAMES, OPERATOR, ok

E, GALA = "/evenings/march", "/evenings/gala"
R = E + "/games/1/rounds/2"
NOW = datetime(2026, 3, 14, 20, tzinfo=UTC)
SCHEDULE = {"rule": "FREQ=MONTHLY;BYDAY=2TU", "start": "2030-01-01", "end": "2030-06-30"}

MOVED = SCHEDULE | {"rule": "FREQ=MONTHLY;BYDAY=1TH", "replace": True}
SHEET = b"date,player,wins,losses,buncos\n2026-02-14,Ann,4,2,1\n2026-02-14,Zed,2,4,0\n2026-01-10,Zed,1,5,0"
RESULT = {
    "a": {"players": ["{Ann}", "{Cleo}"], "points": 21},
    "b": {"players": ["{Bea}", "{Dot}"], "points": 9},
}
BUNCO = RESULT | {"buncos": {"{Ann}": 1}}
CARD = {"wins": 4, "losses": 2, "buncos": 0}
ENTRY = {"kind": "spending", "cents": 899, "text": "Dice"}


class Call(NamedTuple):
    """`{Ann}` stands for her id, and any other name in braces for that field of an earlier answer."""

    method: str
    path: str
    body: object = None
    first: tuple = ()
    by: str = ""
    adds: bool = False  # each time that it is sent, as its manual says


FINAL = Call("PUT", E + "/final", {})
UNDO_FINAL = Call("DELETE", E + "/final", first=(FINAL,))
CLOSE = Call("POST", E + "/close")
MERGE = Call("POST", "/players/{Kit}/merge", {"into": "{Joy}"})
CHECK_IN = Call("POST", GALA + "/door", {"name": "Mary", "request_id": "one", "paid": True})
TICKETS = Call("POST", GALA + "/tickets", {"names": ["Mia", "Nan", "Eve"], "paid": True, "same": ["{Eve}"]})
TIMER = Call("PUT", R + "/timer", {"seconds": 300})
GIVE_UP = Call("PUT", R + "/tables/1/given-up", first=(TIMER,))
REPLY = Call("PUT", "/evenings/next/replies/{Ann}", {"answer": "out"})
PUT_CARD = Call("PUT", E + "/cards/{Joy}", CARD)
SEASON = Call("PUT", "/seasons/fall", {"name": "Fall", "start": "2026-09-01", "end": "2026-11-30"})
PUT_ENTRY = Call("PUT", "/ledger-entries/dice", ENTRY)
IMPORT = Call("POST", "/imports", SHEET)
SUCCESSOR = Call("POST", "/successor", {}, adds=True)
SCORER_KEY = Call("POST", E + "/keys", {}, adds=True)
DELETE_EVENING = Call("DELETE", E)
HELPER = Call("POST", "/keys", {"kind": "organiser"}, adds=True)
HELPERS_LINKS = (
    Call("POST", E + "/keys", {}, by="{helper}"),
    Call("POST", "/keys", {"kind": "member", "player": "{Ann}"}, by="{helper}"),
)
ON_PAPER = Call("PUT", R + "/on-paper")
INVITE = Call("POST", "/v1/invitations", {}, by=OPERATOR, adds=True)
CALLS = [
    INVITE,
    Call("DELETE", "/v1/invitations/{id}", by=OPERATOR, first=(INVITE,)),
    Call("POST", "/v1/clubs", {"id": "elm", "name": "Elm", "timezone": "UTC"}, by="{key}", first=(INVITE,)),
    Call("PUT", "/v1/site", {"contact": "Ann, 555-0100"}, by=OPERATOR),
    ON_PAPER,
    Call("DELETE", R + "/on-paper", first=(ON_PAPER,)),
    Call("POST", E + "/tv-code"),
    Call("POST", "/v1/clubs", {"id": "oak", "name": "Oak", "timezone": "UTC"}, by=OPERATOR),
    Call("POST", "/v1/restores?id=copy", "{backup}", by=OPERATOR),
    Call("PATCH", "", {"rules": {"bell_points": 25}}),
    Call("DELETE", "?confirm=maple"),
    Call("POST", "/organiser-key", by=OPERATOR, adds=True),
    HELPER,
    Call("DELETE", "/keys/{helper_id}", first=HELPERS_LINKS),
    SUCCESSOR,
    Call("POST", "/take-over", first=(SUCCESSOR,), by="{key}"),
    SCORER_KEY,
    Call("DELETE", E + "/keys/{id}", first=(SCORER_KEY,)),
    Call("POST", "/players", {"players": [{"name": "Mia", "phone": "555-0142"}]}),
    Call("PATCH", "/players/{Ann}", {"name": "Annie"}),
    MERGE,
    Call("DELETE", "/players/{Kit}/merge?hers=march", first=(MERGE, PUT_CARD)),
    Call("PATCH", "/players/{Ann}/spellings", {"remember": ["Annie"]}),
    Call("DELETE", "/players/{Lou}"),
    Call("POST", "/players/{Ann}/erase", first=(REPLY, *HELPERS_LINKS)),
    Call("PATCH", "/players/{Ann}/contact", {"phone": "555-0199"}),
    Call("PUT", "/evenings/april", {"date": "2026-04-11", "closed": True, "pot_cents": 100}),
    Call("PATCH", E, {"players": ["{Ann}", "{Bea}"], "closed": True}),
    CLOSE,
    Call("POST", E + "/reopen", first=(CLOSE,)),
    DELETE_EVENING,
    Call("POST", E + "/bring-back", first=(DELETE_EVENING,)),
    Call("POST", E + "/traveller", {"player": "{Bea}", "id": "one"}),
    Call("POST", E + "/draws", {"prize": "draw"}),
    Call("POST", R + "/start"),
    TIMER,
    Call("DELETE", R + "/timer", first=(TIMER,)),
    Call("PUT", E + "/attendance/{Bea}", {"here": False, "when": "now"}, first=(TIMER,)),
    Call("POST", E + "/walk-ins", {"name": "Mia"}),
    Call("PUT", R + "/seats/{Ann}", {"table": 1, "seat": "b2"}),
    Call("POST", R + "/reseat", first=(TIMER, Call("PUT", E + "/attendance/{Eve}", {"here": True}))),
    GIVE_UP,
    Call("DELETE", R + "/tables/1/given-up", first=(GIVE_UP,)),
    CHECK_IN,
    Call("DELETE", GALA + "/door/{player}?forget=true&unpay=true", first=(CHECK_IN,)),
    TICKETS,
    Call("DELETE", GALA + "/tickets/{Eve}", first=(TICKETS,)),
    REPLY,
    Call("DELETE", REPLY.path, first=(REPLY,)),
    Call("PUT", R + "/tables/1", BUNCO),
    Call("DELETE", R + "/tables/1", first=(Call("PUT", R + "/tables/1", BUNCO),)),
    Call("PUT", R, {"tables": [BUNCO]}),
    PUT_CARD,
    Call("DELETE", PUT_CARD.path, first=(PUT_CARD,)),
    Call("POST", "/schedule", SCHEDULE),
    Call("POST", "/schedule", SCHEDULE | {"rule": "FREQ=WEEKLY;BYDAY=TU", "end": "2032-06-30"}),
    Call("POST", "/schedule/undo", {"id": "{id}"}, first=(Call("POST", "/schedule", SCHEDULE),)),
    Call("POST", "/schedule", MOVED, first=(Call("POST", "/schedule", SCHEDULE),)),
    Call(
        "POST", "/schedule/seats", {"seats": 16}, first=(Call("POST", "/schedule", SCHEDULE | {"seats": 4}),)
    ),
    Call("PATCH", "/players/{Ann}", {"retired": True, "replaced_by": "{Cleo}"}, first=(REPLY,)),
    Call("PUT", GALA + "/hosting/{Cleo}", {}),
    Call("DELETE", "/evenings/next/hosting/{Ann}"),
    Call("POST", "/evenings/next/hosting/{Ann}/swap", {"evening": "later"}),
    Call(
        "DELETE",
        "/standings/2019/totals",
        first=(Call("POST", "/imports?year=2019", b"player,evenings,wins,losses,buncos\nAnn,9,118,98,7"),),
    ),
    SEASON,
    Call("DELETE", SEASON.path, first=(SEASON,)),
    Call("PUT", E + "/final", {"period": "2026"}),
    UNDO_FINAL,
    Call("POST", E + "/final/restore", first=(UNDO_FINAL,)),
    Call("PUT", E + "/final/tables/1", "{final_table}", first=(FINAL,)),
    Call("PUT", E + "/final/places", {"places": ["{Bea}"]}, first=(FINAL,)),
    Call("PUT", E + "/paid/{Ann}", {"paid": True}),
    Call("POST", E + "/paid"),
    Call("POST", E + "/paid/{Ann}/refund", first=(Call("POST", E + "/paid"),)),
    Call("POST", "/ledger-payments", {"kind": "buy_in", "evening": "march", "player": "{Ann}", "owed": 500}),
    Call("POST", "/ledger/2026/paid", {}),
    PUT_ENTRY,
    Call("PATCH", PUT_ENTRY.path, {"voided": True}, first=(PUT_ENTRY,)),
    Call("POST", "/ledger-settlements", "{change}", first=(CLOSE, PUT_CARD)),
    Call("PUT", "/ledger-settings", {"shown_to_members": True}),
    Call("PUT", "/dues/2026", {"cents": 2000}),
    IMPORT,
    Call("DELETE", "/imports/{id}", first=(IMPORT,)),
]
STORES_NOTHING = ["/people-sheet"]
# It shuts the club first, and tests/faults/test_generations.py stops it at each step.
REPLACES_THE_CLUB = ["/restore"]


class Script:
    """A club with something of everything, and the calls that lead up to the one under test."""

    def __init__(self, laptop):
        laptop.runtime.clock = lambda: NOW
        self.club = club = laptop.new_club()
        rules = {
            "buy_in_cents": 500,
            "prizes": [{"category": "most_wins"}, {"category": "draw", "gift": "Pie"}],
        }
        club.evening(came=NAMES[:4], rules=rules)
        club.record()
        club.evening("february", "2026-02-07", came=NAMES[:4], rules=rules)
        club.evening("gala", "2026-04-18", fundraiser=True, rules=rules)
        club.evening("next", "2026-05-12", host=club.ids["Ann"], place="1 Elm St")
        club.evening("later", "2026-06-09", host=club.ids["Bea"], place="2 Oak St")
        ok(club.call("PATCH", f"/players/{club.ids['Lou']}/contact", {"phone": "555-0100"}))
        helper = ok(club.post("/keys", {"kind": "organiser"}), 201)
        self.known = club.ids | {"helper": helper["key"], "helper_id": helper["id"]}

    def filled(self, value):
        if isinstance(value, dict):
            return {self.filled(key): self.filled(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(self.filled, value))
        return value.format_map(self.known) if isinstance(value, str) else value

    def body(self, call):
        if call.body == "{backup}":
            return self.club.get("/backup").data
        if call.body == "{final_table}":
            return {"players": self.known["tables"][0]["players"], "scores": [{"a": 21, "b": 3}]}
        if call.body == "{change}":
            return {"evening": "march", "change": ok(self.club.get("/ledger/2026"))["entries"][-1]["id"]}
        return self.filled(call.body)

    def prepared(self, call):
        """Gives what sends it."""
        for earlier in call.first:
            answer = self.prepared(earlier)()
            assert answer.status_code < 300, answer.text
            self.known |= answer.json
        self.club.service.settle()
        path = self.filled(call.path if call.path.startswith("/v1") else "/v1/clubs/maple" + call.path)
        key, etag = self.filled(call.by) or self.club.key, "*" if call.method == "DELETE" else None
        return partial(self.club.service.call, call.method, path, self.body(call), key, etag)


class Cuts:
    """Runs one request many times from the same start, with the same dice."""

    def __init__(self, laptop, monkeypatch):
        self.laptop, self.store, self.monkeypatch = laptop, laptop.backend.store, monkeypatch
        self.start = sqlite3.connect(":memory:")
        self.store._db.backup(self.start)
        monkeypatch.setattr("chalicelib.store.formats.new_revision", lambda: uuid.uuid4().hex)

    def send(self, request, seed=1, cut_at=None, after_storing=False):
        """From the cut on, every write fails, as if the process had died. Gives the number of writes."""

        def write(real, *arguments):
            nonlocal writes
            writes += 1
            if cut_at is None or writes < cut_at or (writes == cut_at and after_storing):
                real(*arguments)
            if cut_at is not None and writes >= cut_at:
                raise Unavailable("Cut.")

        writes, dice = 0, Random(seed)
        random.seed(seed)
        with self.monkeypatch.context() as patch:
            patch.setattr(secrets, "token_hex", lambda size=32: dice.randbytes(size).hex())
            patch.setattr(secrets, "choice", dice.choice)
            for name in ("transact", "delete_many"):
                patch.setattr(self.store, name, partial(write, getattr(self.store, name)))
            self.answer = request()
        self.laptop.finish_jobs()
        return writes

    def facts(self):
        found = {}
        for pk, sk, body in self.store._db.execute("SELECT pk, sk, body FROM items WHERE pk LIKE 'f#%'"):
            # A mark for deletion and a job's input without its job change nothing that anyone reads.
            if not sk.startswith(("receipts", "job-input#")):
                found[pk, sk] = json.loads(zlib.decompress(body)) | {"deleting": None}
        return found

    def check(self, request, adds=False):
        absent = self.facts()
        writes = self.send(request)
        assert self.answer.status_code < 400, self.answer.text
        whole = self.facts()
        assert whole != absent
        # A long job is cut at its first and last writes, and at some between.
        for cut_at in {*range(1, writes + 1, 1 + writes // 8), *range(max(writes - 2, 1), writes + 1)}:
            for after_storing in (False, True):
                self.start.backup(self.store._db)
                self.send(request, cut_at=cut_at, after_storing=after_storing)
                found = self.facts()
                assert found in (absent, whole), (cut_at, after_storing)
                if found == absent or not adds:
                    self.send(request, seed=1 if found == absent else 2)
                    assert self.answer.status_code < 500
                    assert self.facts() == whole, (cut_at, after_storing)


def test_no_writing_route_is_forgotten():
    listed = [(call.method, call.path.partition("?")[0]) for call in CALLS]
    listed += [("POST", path) for path in STORES_NOTHING + REPLACES_THE_CLUB]
    for route in ROUTES:
        pattern = re.sub(r"\{\w+\}", "[^/]+", route.path.removeprefix("/v1/clubs/{club}"))
        is_listed = any(method == route.method and re.fullmatch(pattern, path) for method, path in listed)
        assert route.method == "GET" or is_listed, f"add {route.method} {route.path} to CALLS"


@pytest.mark.parametrize("call", CALLS, ids=lambda call: f"{call.method} {call.path}")
@pytest.mark.long
def test_a_call_is_whole_or_absent_and_whole_after_a_retry(laptop, monkeypatch, call):
    request = Script(laptop).prepared(call)
    Cuts(laptop, monkeypatch).check(request, call.adds)


@every_form
def test_a_form_is_whole_or_absent_and_whole_after_a_retry(laptop, monkeypatch, case):
    laptop.runtime.clock = partial(lambda now: now, laptop.runtime.clock())
    request = drawn(club_for_forms(laptop), case)
    Cuts(laptop, monkeypatch).check(request)


def test_an_act_in_two_commits_is_caught(laptop, monkeypatch):
    def one_by_one(writes):
        for write in writes:
            laptop.backend.store.transact([write])

    request = Script(laptop).prepared(CLOSE)
    laptop.runtime.store = lambda: SimpleNamespace(
        **{name: getattr(laptop.backend.store, name) for name in ("get", "get_many", "query")},
        transact=one_by_one,
    )
    with pytest.raises(AssertionError, match=r"\(1, True\)"):
        Cuts(laptop, monkeypatch).check(request)
