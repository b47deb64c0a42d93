"""The server behind a proxy, with strangers at the door."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from chalicelib.core.errors import TooMany, Unavailable
from chalicelib.local.heavy import PLACES, HeavyWorker
from chalicelib.local.strangers import A_SECOND, BURST, Strangers
from tests.support.server import serving
from tests.support.service import ok

PUBLIC = "https://bunco.example.org/league"


def test_every_link_code_and_cookie_uses_the_public_address(tmp_path):
    with serving("--data", tmp_path, "--public-url", PUBLIC + "/") as server:
        server.follows_redirects = False
        club = server.new_club()
        club.evening()
        ok(club.post("/evenings/march/keys"), 201)
        assert f"{PUBLIC}/start" in server.banner
        assert ok(club.get("/me"))["calendar_url"].startswith(f"{PUBLIC}/v1/")
        for page in ("/links", "/access", "/nights", "/evenings/march"):
            assert "127.0.0.1" not in club.page(page).text
        for kept in ("", "/league"):
            opened = server.call("GET", f"{kept}/clubs/maple?key={club.key}")
            assert opened.headers["Location"] == "/league/clubs/maple"
            assert "Path=/league;" in opened.headers["Set-Cookie"]
            assert opened.headers["Set-Cookie"].endswith("Secure")


@pytest.mark.parametrize(("proxy", "for_another"), [("127.0.0.1", 401), ("127.0.0.2", 429)])
def test_wrong_keys_are_limited_by_an_address_that_only_the_proxy_vouches_for(tmp_path, proxy, for_another):
    def status(address, key="0" * 40):
        return club.get("", key=key, headers={"X-Forwarded-For": address}).status_code

    with serving("--data", tmp_path, "--proxy", proxy) as server:
        club = server.new_club()
        assert any(status("192.0.2.1") == 429 for _ in range(2000))
        assert status("192.0.2.1", club.key) == 200
        assert max(status(f"192.0.2.{number}") for number in range(2, 30)) == for_another


def test_a_stranger_is_let_in_again_as_time_passes_and_a_home_is_one_stranger():
    now = [0.0]
    strangers = Strangers(lambda: now[0])
    strangers.charge("2001:db8::1", BURST)
    with pytest.raises(TooMany):
        strangers.charge("2001:db8::2", 1)
    now[0] += 1
    strangers.charge("2001:db8::2", A_SECOND)


def test_a_full_worker_refuses_at_once_and_takes_more_when_it_has_room():
    inside, go_on = threading.Semaphore(0), threading.Event()
    slow = SimpleNamespace(result=lambda: (inside.release(), go_on.wait(30), {"statusCode": 200})[-1])
    worker = HeavyWorker(None, None)
    worker._pool = SimpleNamespace(submit=lambda *_: slow)
    with ThreadPoolExecutor(PLACES) as threads:
        for _ in range(PLACES):
            threads.submit(worker.answer, {})
            assert inside.acquire(timeout=30)
        with pytest.raises(Unavailable):
            worker.answer({})
        go_on.set()
    assert worker.answer({}) == {"statusCode": 200}


def test_the_worker_answers_as_the_server_would_and_starts_again_after_a_crash(tmp_path):
    with serving("--data", tmp_path) as server:
        club = server.new_club()
        picture = club.page("/standings/2026/picture.png")
        assert (
            club.page(
                "/standings/2026/picture.png", headers={"If-None-Match": picture.headers["ETag"]}
            ).status_code
            == 304
        )
        assert (
            "Nothing here" in club.page("/standings/never/picture.png", headers={"Accept": "text/html"}).text
        )
        children = " ".join(
            path.read_text() for path in Path(f"/proc/{server.process.pid}/task").glob("*/children")
        )
        (worker,) = [
            pid for pid in children.split() if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
        ]
        os.kill(int(worker), signal.SIGKILL)
        cut_short = club.page("/standings/2026/picture.png")
        assert (cut_short.status_code, cut_short.headers["Retry-After"]) == (503, "2")
        assert club.page("/standings/2026/picture.png").data == picture.data
