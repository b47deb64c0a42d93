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
from chalicelib.service.transfer.backup_file import read_backup
from chalicelib.store import kinds
from chalicelib.store.formats import FORMAT, NewerFormat
from tests.support.service import OPERATOR, Service, ok, refused

FORMAT_1 = Path(__file__).parent / "format-1"
ANSWERS = json.loads((FORMAT_1 / "answers.json").read_text())
each_format = pytest.mark.parametrize(
    "folder",
    [Path(__file__).parent / f"format-{number}" for number in range(1, FORMAT + 1)],
    ids=lambda folder: folder.name,
)


def holds(now, then):
    """Later versions may add fields."""
    if isinstance(then, dict):
        return all(name == "updated_at" or holds(now[name], value) for name, value in then.items())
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
    store, key = service.backend.store, kinds.ROSTER.of(service.context().life).key
    store.put(newer := store.get(key)._replace(format=FORMAT + 1), None)
    refused(club.post("/players", {"players": [{"name": "New"}]}), 503, "Upgrade")
    assert store.get(key) == newer


def test_a_newer_backup_is_refused():
    content = json.loads(gzip.decompress((FORMAT_1 / "maple.bunco").read_bytes())) | {"format": FORMAT + 1}
    with pytest.raises(Impossible, match="Upgrade"):
        read_backup(json.dumps(content).encode())


def test_a_table_of_format_1_is_read_without_a_write_and_goes_on_being_scored(on_moto):
    def stored():
        return store.client.scan(TableName="bunco")["Items"]

    def call(method, path, body=None):
        return on_moto.call(method, path, body, ANSWERS["organiser_key"])

    store = on_moto.backend.store
    fill(store, FORMAT_1)
    on_moto.backend.feed.take()  # the earlier release has handled these
    before = stored()
    home = call("GET", "/clubs/maple").text
    assert "/evenings/march" in home
    assert stored() == before
    ok(call("PATCH", "/v1/clubs/maple/evenings/march", {"date": "2024-05-01"}))
    on_moto.settle()
    assert on_moto.context().docs.names(kinds.INDEX.all(on_moto.context().life))
    assert "May 1, 2024" in call("GET", "/clubs/maple").text
    assert ok(call("GET", "/v1/clubs/maple/standings/2024-05"))["evenings"] == 1
    ok(call("DELETE", "/v1/clubs/maple?confirm=maple"))
    assert stored() == []
