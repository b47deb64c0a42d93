"""What a release stored must open in every later one. The files in format-N/ never change."""

import base64
import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from chalicelib.core.errors import Impossible
from chalicelib.local.backends import open_folder
from chalicelib.service.backups.backup import read_backup
from chalicelib.store import kinds
from chalicelib.store.formats import FORMAT, NewerFormat
from tests.support.service import OPERATOR, Service, ok, refused

FORMATS = (1, 2, 3)

FORMAT_1 = Path(__file__).parent / "format-1"
ANSWERS = json.loads((FORMAT_1 / "answers.json").read_text())
each_format = pytest.mark.parametrize(
    "folder",
    [Path(__file__).parent / f"format-{number}" for number in FORMATS],
    ids=lambda folder: folder.name,
)


def holds(now, then):
    """Later versions may add fields. For whom a seat is kept is a rule of today's, and no stored fact."""
    if isinstance(then, dict):
        return all(
            name in ("updated_at", "holding", "open_seats") or holds(now[name], value)
            for name, value in then.items()
        )
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


def check_whole(service, folder):
    then = json.loads((folder / "answers.json").read_text())
    service.settle()
    for path, answer in then["answers"].items():
        assert holds(ok(service.call("GET", "/v1/clubs/maple" + path, key=then["organiser_key"])), answer), (
            path
        )
    ok(service.call("PATCH", "/v1/clubs/maple/evenings/march", {"closed": False}, then["organiser_key"]))


def fill(store, folder):
    for item in json.loads((folder / "table.json").read_text()):
        body = {"body": {"B": base64.b64decode(item["body"]["B"])}}
        store.client.put_item(TableName="bunco", Item=item | body)


@each_format
def test_a_sqlite_file_opens_whole(tmp_path, folder):
    shutil.copy(folder / "bunco.sqlite3", tmp_path)
    check_whole(Service(open_folder(tmp_path, create=False)), folder)


@each_format
def test_a_table_opens_whole(on_moto, folder):
    fill(on_moto.backend.store, folder)
    check_whole(on_moto, folder)


@each_format
def test_a_backup_restores_whole(service, folder):
    ok(service.call("POST", "/v1/restores", (folder / "maple.bunco").read_bytes(), OPERATOR), 201)
    check_whole(service, folder)


def test_a_newer_sqlite_file_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / "bunco.sqlite3")) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = (tmp_path / "bunco.sqlite3").read_bytes()
    with pytest.raises(NewerFormat, match="Upgrade"):
        open_folder(tmp_path, create=True)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


def test_a_newer_document_is_refused_untouched(club, service):
    store, key = service.backend.store, kinds.ROSTER.of(service.context().generation).key
    store.put(newer := store.get(key)._replace(format=FORMAT + 1), None)
    refused(club.post("/players", {"players": [{"name": "New"}]}), 503, "Upgrade")
    assert store.get(key) == newer


def test_a_newer_backup_is_refused():
    content = json.loads(gzip.decompress((FORMAT_1 / "maple.bunco").read_bytes())) | {"format": FORMAT + 1}
    with pytest.raises(Impossible, match="Upgrade"):
        read_backup(json.dumps(content).encode())


@each_format
def test_an_upgrade_leaves_nothing_of_the_older_format_and_a_deletion_nothing_at_all(on_moto, folder):
    def stored():
        return on_moto.backend.store.client.scan(TableName="bunco")["Items"]

    key = json.loads((folder / "answers.json").read_text())["organiser_key"]
    fill(on_moto.backend.store, folder)
    assert [each["id"] for each in ok(on_moto.call("GET", "/v1/clubs", key=OPERATOR))["clubs"]] == ["maple"]
    assert "/evenings/march" in on_moto.call("GET", "/clubs/maple/nights", key=key).text
    assert {item["fmt"]["N"] for item in stored()} == {str(FORMAT)}
    ok(on_moto.call("DELETE", "/v1/clubs/maple?confirm=maple", key=key))
    assert stored() == []


@each_format
def test_a_club_is_deleted_without_an_upgrade(on_moto, folder):
    key = json.loads((folder / "answers.json").read_text())["organiser_key"]
    fill(on_moto.backend.store, folder)
    ok(on_moto.call("DELETE", "/v1/clubs/maple?confirm=maple", key=key))
    assert on_moto.backend.store.client.scan(TableName="bunco")["Items"] == []
