"""The laptop server goes on serving whatever its other clients do, and stops in order."""

import http.client
import json
import resource
import shutil
import signal
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from chalicelib.local.backends import open_folder
from tests.support.server import serving
from tests.support.service import Service, ok, refused


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))

    with serving("--data", tmp_path_factory.mktemp("data"), preexec_fn=few_files) as running:
        yield running


def connect(server):
    return socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=10)


@pytest.mark.parametrize(
    "start", [b"", b"GET /v1/hea", b"POST /v1/clubs HTTP/1.1\r\nContent-Length: 99\r\n\r\n{"]
)
def test_silent_connections_make_way_for_a_real_client(server, start):
    with ExitStack() as stack:
        silent = []
        for _ in range(300):
            silent.append(stack.enter_context(connect(server)))
            silent[-1].sendall(start)
        club = server.new_club(f"club-{len(start)}")
        assert club.page("/roster").status_code == 200
        assert silent[0].recv(1) == b""
        silent[-1].setblocking(False)
        with pytest.raises(BlockingIOError):  # still open, so no time-out made the room
            silent[-1].recv(1)


@pytest.mark.parametrize("expect", [b"", b"Expect: 100-continue\r\n"])
def test_a_huge_body_is_refused_before_it_is_sent(server, expect):
    with connect(server) as client:
        client.sendall(b"POST /v1/restores HTTP/1.1\r\nContent-Length: 900000000\r\n" + expect + b"\r\n")
        answer = http.client.HTTPResponse(client)
        answer.begin()
        assert (answer.status, answer.headers["Content-Type"]) == (413, "application/problem+json")
        assert "4 MB" in json.load(answer)["detail"]


def test_a_photo_in_place_of_a_sheet_gets_the_apps_own_answer(server):
    refused(server.new_club("photo").post("/imports", bytes(10 << 20)), 413, "Split it")


def test_closing_the_terminal_leaves_everything_in_the_one_file(tmp_path):
    data, copy = tmp_path / "data", tmp_path / "copy"
    with serving("--data", data, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)) as running:
        club = running.new_club()
        club.evening()
        running.process.send_signal(signal.SIGHUP)
        assert running.process.wait(30) == 0
    assert f"the folder {data.resolve()}." in running.banner
    copy.mkdir()
    shutil.copy(data / "bunco.sqlite3", copy)
    ok(Service(open_folder(copy, create=False)).call("GET", "/v1/clubs/maple/evenings/march", key=club.key))
