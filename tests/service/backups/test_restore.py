import gzip
import json

import pytest

from chalicelib.core.errors import Unavailable
from chalicelib.service.backups.backup import read_backup
from chalicelib.service.backups.restore import replace_club
from chalicelib.store import kinds
from tests.support.planting import plant_every_kind
from tests.support.service import OPERATOR, ok, refused, table_path


@pytest.fixture
def club(laptop):
    return plant_every_kind(laptop)


def restored(club, content, club_id="copy"):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return club.service.call("POST", f"/v1/restores?id={club_id}", data, OPERATOR)


RESULT = "evenings march rounds 01#01 tables 1 versions 0"
# Where in the backup, and what is put there. Ann and Bea stand for their ids.
SPOILT = [
    ("club merges", {"Ann": "Bea", "Bea": "Ann"}),
    ("club merges", {"Ann": "Ann"}),
    ("club merges", {"Ann": "nobody"}),
    ("club settings name", ""),
    ("club settings name", "\ud800"),
    ("club settings timezone", "Mars/Olympus"),
    ("club settings min_evenings", -1),
    ("club settings rules prizes", [{"category": "most_wins", "percent": 60}]),
    ("club seasons", {"2026": {"name": "S", "start": "2026-01-01", "end": "2026-02-01"}}),
    ("club seasons", {"s": {"name": "S", "start": "2026-03-01", "end": "2026-02-01"}}),
    ("club keys 0 hash", "é" * 64),
    ("club keys 0 created_at", "0001-01-01T00:00:00Z"),
    ("club keys", []),
    ("roster players Ann name", ""),
    ("roster players Ann name", "\t=1+1"),
    ("roster players Ann name", "bea"),
    ("roster players ghost", {"name": "Casper"}),
    ("evenings march evening date", "0001-01-01"),
    ("evenings march evening players", ["Ann", "Ann"]),
    ("evenings march evening traveller", "nobody"),
    ("evenings march evening pot_cents", -5),
    ("evenings march evening first_seating", [["Ann"]]),
    ("evenings march evening keys 0 kind", "organiser"),
    ("evenings march evening keys 0 key", None),
    ("evenings a#b", {"evening": {"date": "2026-01-01", "rules": {}}}),
    ("evenings march rounds 99#01", {}),
    ("evenings march rounds 01#01 dice", {"1": ["zz9", ""]}),
    ("evenings march rounds 01#01 tables 0", {"versions": []}),
    (f"{RESULT} at", "2026-03-14T20:00:00"),
    (f"{RESULT} value buncos", {"Ann": -3}),
    (f"{RESULT} value buncos", {"Lou": 1}),
    (f"{RESULT} value winner", "b"),
    (f"{RESULT} value b players", ["Ann", "Ann"]),
    ("evenings march cards players Lou versions 0 value wins", -1),
    ("evenings march cards players nobody", {"versions": []}),
    ("evenings", []),
    ("format", "1"),
]


@pytest.mark.parametrize(("path", "value"), SPOILT, ids=lambda value: ascii(value)[-40:])
def test_a_backup_that_no_write_could_have_made_is_refused(club, path, value):
    content = holder = json.loads(gzip.decompress(club.get("/backup").data))
    *steps, last = [club.ids.get(step, step) for step in path.split()]
    for step in steps:
        holder = holder[int(step) if isinstance(holder, list) else step]
    text = json.dumps(value)
    for name in ("Ann", "Bea", "Lou"):
        text = text.replace(f'"{name}"', f'"{club.ids[name]}"')
    ok(restored(club, content, "sound"), 201)
    holder[last] = json.loads(text)
    refused(restored(club, content), 422, "Nothing was changed")
    assert club.service.context().docs.names(kinds.directory()) == ["maple", "sound"]


@pytest.mark.parametrize("filler", [{}, 0])
def test_a_backup_with_a_million_keys_is_refused_unread(club, filler):
    content = json.loads(gzip.decompress(club.get("/backup").data))
    content["club"]["keys"] = [filler] * 1_000_000
    refused(restored(club, gzip.compress(json.dumps(content).encode(), 1)), 422, "not a Bunco backup")


@pytest.mark.parametrize(("filler", "count"), [({"id": "long enough"}, 800_000), (0, 2_000_000)])
def test_an_upload_is_measured_by_its_parts_before_it_is_parsed(club, filler, count):
    content = json.loads(gzip.decompress(club.get("/backup").data))
    content["club"]["keys"] = [filler] * count
    refused(restored(club, gzip.compress(json.dumps(content).encode(), 1)), 413, "bunco restore")


def test_an_uploads_documents_are_counted_before_they_are_read(club):
    content = json.loads(gzip.decompress(club.get("/backup").data))
    content["evenings"] = {f"e{number}": {"evening": "unreadable"} for number in range(30_000)}
    refused(restored(club, content), 413, "bunco restore")


def test_names_that_an_earlier_release_took_come_back_as_they_were(club):
    content = json.loads(gzip.decompress(club.get("/backup").data))
    content["club"]["settings"]["name"] = "\u3164"
    content["roster"]["players"][club.ids["Bea"]]["name"] = "Ann\u061c"
    assert ok(restored(club, content), 201)["name"] == "\u3164"
    assert club.service.context("copy").roster.name(club.ids["Bea"]) == "Ann\u061c"


def cut_short(club, monkeypatch, backup):
    def put(item, replaces):
        if item.key.sk == "cards":
            raise Unavailable("Gone.")
        real(item, replaces)

    real = club.service.backend.store.put
    with monkeypatch.context() as patch:
        patch.setattr(club.service.backend.store, "put", put)
        refused(restored(club, backup), 503)


def test_a_restore_that_was_cut_short_goes_on_and_keeps_another_out(club, monkeypatch):
    first = club.get("/backup").data
    club.add("Later")
    cut_short(club, monkeypatch, first)
    refused(restored(club, club.get("/backup").data), 409, "Another backup")
    ok(restored(club, first), 201)
    assert club.service.context("copy").cards("march").current()
    refused(restored(club, first), 409, "exists already")


def test_a_restore_whose_client_has_gone_is_finished_without_it(club, laptop, monkeypatch):
    cut_short(club, monkeypatch, club.get("/backup").data)
    assert laptop.context("copy").club.state == "restoring"
    laptop.finish_jobs()
    assert laptop.context("copy").club.state == "open"
    assert laptop.context("copy").cards("march") == laptop.context().cards("march")


def test_a_club_that_is_being_replaced_takes_no_result_and_reopens_if_it_cannot_be_kept(club, laptop):
    def keep(_):
        refused(club.put(table_path(round=2), club.result()), 503, "not saved")
        refused(club.call("PATCH", "", {"name": "New"}), 503, "not saved")
        ok(club.get(table_path()))
        raise OSError

    with pytest.raises(OSError):  # noqa: PT011
        replace_club(laptop.context(""), "maple", read_backup(club.get("/backup").data), keep)
    club.record(round=2)
