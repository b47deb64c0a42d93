"""What a release stored must open in every later one. The files in format-1/ never change."""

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
from chalicelib.service.transfer.backup_file import read_backup
from chalicelib.store import kinds
from chalicelib.store.formats import FORMAT, NewerFormat
from tests.support.service import OPERATOR, Service, ok, refused

FORMAT_1 = Path(__file__).parent / "format-1"
ANSWERS = json.loads((FORMAT_1 / "answers.json").read_text())


def holds(now, then):
    """Later versions may add fields."""
    if isinstance(then, dict):
        return all(name == "updated_at" or holds(now[name], value) for name, value in then.items())
    return len(now) == len(then) and all(map(holds, now, then)) if isinstance(then, list) else now == then


def check_whole(service):
    service.settle()
    for path, answer in ANSWERS["answers"].items():
        assert holds(
            ok(service.call("GET", "/v1/clubs/maple" + path, key=ANSWERS["organiser_key"])), answer
        ), path
    ok(service.call("PATCH", "/v1/clubs/maple/evenings/march", {"closed": False}, ANSWERS["organiser_key"]))


def test_a_sqlite_file_of_format_1_opens_whole(tmp_path):
    shutil.copy(FORMAT_1 / "bunco.sqlite3", tmp_path)
    check_whole(Service(open_folder(tmp_path, create=False)))


def test_a_table_of_format_1_opens_whole(on_moto):
    for item in json.loads((FORMAT_1 / "table.json").read_text()):
        on_moto.backend.store.client.put_item(
            TableName="bunco", Item=item | {"body": {"B": base64.b64decode(item["body"]["B"])}}
        )
    check_whole(on_moto)


def test_a_backup_of_format_1_restores_whole(service):
    ok(service.call("POST", "/v1/restores", (FORMAT_1 / "maple.bunco").read_bytes(), OPERATOR), 201)
    check_whole(service)


def test_a_newer_sqlite_file_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / "bunco.sqlite3")) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = (tmp_path / "bunco.sqlite3").read_bytes()
    with pytest.raises(NewerFormat, match="Upgrade"):
        open_folder(tmp_path, create=True)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


def test_a_newer_document_is_refused_untouched(club, service):
    store, key = service.backend.store, kinds.ROSTER.of(service.context().life).key
    store.put(newer := store.get(key)._replace(format=FORMAT + 1), None)
    refused(club.post("/players", {"players": [{"name": "New"}]}), 503, "Upgrade")
    assert store.get(key) == newer


def test_a_newer_backup_is_refused():
    content = json.loads(gzip.decompress((FORMAT_1 / "maple.bunco").read_bytes())) | {"format": FORMAT + 1}
    with pytest.raises(Impossible, match="Upgrade"):
        read_backup(json.dumps(content).encode())
