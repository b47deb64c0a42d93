"""Places, notes, contacts and replies are for members, that night's hostess and organisers."""

import logging
import re
import zipfile
from datetime import UTC, datetime, timedelta
from io import BytesIO

import pytest

from chalicelib import logs
from tests.support.service import NAMES, ok

NOW = datetime(2026, 4, 1, 12, tzinfo=UTC)
PLACE, NOTE = "17 Quince Hollow", "The spare latchkey is under the gnome"
CONTACT = {"phone": "312-555-0142", "email": "ann@secret.example", "address": "9 Medlar Walk"}
SECRETS = re.compile(rb"Quince|latchkey|555-?0142|secret\.example|Medlar")
PARTS = {
    "club": "maple",
    "game": 1,
    "round": 1,
    "table": 1,
    "season": "s",
    "version": "old",
    "file": "site.css",
}


@pytest.fixture
def club(laptop):
    laptop.runtime.clock = lambda: NOW
    club = laptop.new_club(public=True)
    (sub,) = ok(club.post("/players", {"players": [{"name": "Zinnia", "status": "sub"}]}))["players"]
    club.ids["Zinnia"] = sub["id"]
    soon = NOW.date() + timedelta(days=7)
    private = {"place": PLACE, "note": NOTE, "host": club.ids["Ann"], "time": "19:00"}
    club.evening(came=NAMES[:4], **private)
    club.record()
    club.evening("next", str(soon), seats=16, **private)
    club.evening("other", str(soon + timedelta(days=30)))
    ok(club.call("PATCH", f"/players/{club.ids['Ann']}/contact", CONTACT))
    laptop.settle()
    return club


def read_everything(club, key):
    """By address, what every GET route answers."""
    routes, seen = club.service.application.app.routes, {}
    for evening in ("march", "next"):
        parts = PARTS | {"evening": evening, "period": "2026", "step": "invite", "player": club.ids["Ann"]}
        for path in routes:
            if "GET" in routes[path] and "{club}" in path and (address := path.format(**parts)) not in seen:
                seen[address] = unpacked(club.service.call("GET", address, key=key).data)
    return seen


def unpacked(content):
    if not content.startswith(b"PK"):
        return content
    with zipfile.ZipFile(BytesIO(content)) as workbook:
        return b"".join(workbook.read(name) for name in workbook.namelist() if name.startswith("xl/"))


def test_outsiders_and_the_log_are_told_nothing_private(club, caplog, monkeypatch):
    outsiders = {
        "the public": None,
        "a viewer": ok(club.post("/keys", {"kind": "viewer"}), 201)["key"],
        "a scorer": ok(club.post("/evenings/next/keys"), 201)["key"],
        "a scorer of a played night": ok(club.post("/evenings/march/keys"), 201)["key"],
        "another night's host": ok(club.post("/evenings/other/keys", {"kind": "host"}), 201)["key"],
    }
    member = ok(club.post("/keys", {"kind": "member"}), 201)["key"]
    club.service.settle()
    before = {holder: read_everything(club, key) for holder, key in outsiders.items()}
    monkeypatch.setattr(logs.logger, "propagate", True)
    with caplog.at_level(logging.INFO, "bunco"):
        ok(
            club.put(
                f"/evenings/next/replies/{club.ids['Bea']}", {"answer": "out", "sub": club.ids["Zinnia"]}
            )
        )
        club.service.settle()
        told = read_everything(club, member)
        for holder, key in outsiders.items():
            for address, content in read_everything(club, key).items():
                assert not SECRETS.search(content), (holder, address)
                # A reply has no words of its own to look for. It must make no difference to what is shown.
                assert steady(content) == steady(before[holder][address]), (holder, address)
    assert {b"Quince", b"latchkey", b"555-0142"} <= set(SECRETS.findall(b"".join(told.values())))
    assert caplog.text
    assert not SECRETS.search(caplog.text.encode())
    assert not re.search(f"Zinnia|{club.ids['Zinnia']}|{member}", caplog.text)


def test_the_books_are_for_organisers_until_the_club_shows_them_to_members(club):
    def is_told(key):
        return any(b"Tombola" in content for content in read_everything(club, key).values())

    ok(club.put("/ledger-entries/t", {"kind": "income", "cents": 700, "text": "Tombola"}), 201)
    member = ok(club.post("/keys", {"kind": "member"}), 201)["key"]
    assert not is_told(member)
    ok(club.put("/ledger-settings", {"shown_to_members": True}))
    assert is_told(member)
    assert not is_told(ok(club.post("/evenings/march/keys", {"kind": "host"}), 201)["key"])
    assert not is_told(ok(club.post("/keys", {"kind": "viewer"}), 201)["key"])
    assert not is_told(None)


def steady(content):
    """Without the time, and the ids that each answer makes afresh."""
    return re.sub(
        rb'name="drawing" value="[^"]*"|"request_id": ?"[^"]*"|\d{4}-\d\d-\d\dT[\d:.]+', b"", content
    )
