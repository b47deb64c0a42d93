"""The files for a small server: the unit's command behind the Caddyfile, with HTTPS on loopback."""

import os
import re
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect

from tests.support.aws import eventually, free_port
from tests.support.pages import press
from tests.support.server import ROOT, serving
from tests.support.service import OPERATOR, ok

ON_LOOPBACK = """{
  admin off
  skip_install_trust
  local_certs
  auto_https disable_redirects
  servers {
    protocols h1 h2
  }
}
"""


@contextmanager
def caddy(program, folder, public, server):
    ours = (
        (ROOT / "infra/server/Caddyfile")
        .read_text()
        .replace("bunco.example.org {", public + " {\nbind 127.0.0.1")
    )
    (folder / "Caddyfile").write_text(ON_LOOPBACK + ours.replace("127.0.0.1:8000", server.url))
    own = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    with subprocess.Popen([program("caddy"), "run"], cwd=folder, env=os.environ | own) as process:
        try:
            eventually(lambda: list(folder.rglob("bunco.localhost.crt")) and has_certificate(public))
            yield
        finally:
            process.terminate()


def has_certificate(public):
    unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
    with suppress(OSError), socket.create_connection(("127.0.0.1", int(public.rpartition(":")[2]))) as plain:
        return unchecked.wrap_socket(plain, server_hostname="bunco.localhost").close() is None
    return False


@pytest.mark.long
def test_an_invitation_a_reply_and_an_offline_reload(phone, program, tmp_path):
    public = f"https://bunco.localhost:{free_port()}"
    unit = (ROOT / "infra/server/bunco.service").read_text()
    options = re.search("ExecStart=.*bunco serve (.*)", unit)[1].replace(
        "/var/lib/bunco", str(tmp_path / "data")
    )
    with (
        serving(*options.split(), env={"BUNCO_PUBLIC_URL": public}) as server,
        caddy(program, tmp_path, public, server),
    ):
        host = phone(f"{public}/site?key={OPERATOR}")
        press(host, "Make a “Start your club” link")
        invitation = re.search(r"https\S+", host.locator("#to-send").input_value())[0]
        organiser = phone(invitation)
        organiser.get_by_label("Club name").fill("Oak Lane")
        press(organiser, "Create the club")
        (cookie,) = [each for each in organiser.context.cookies() if each["name"].endswith("organiser")]
        assert cookie["secure"]
        expect(phone(invitation).get_by_text("Each works once")).to_be_visible()

        def call(method, path, body=None):
            return server.call(method, "/v1/clubs/oak-lane" + path, body, cookie["value"])

        names = {"players": [{"name": name} for name in ("Ann", "Bea", "Cleo", "Dot")]}
        players = [each["id"] for each in ok(call("POST", "/players", names))["players"]]
        ok(call("PUT", "/evenings/next", {"date": "2099-01-13"}), 201)
        own = ok(call("POST", "/keys", {"kind": "member", "player": players[0]}), 201)["key"]
        press(phone(f"{public}/clubs/oak-lane/nights/next?key={own}"), "In")
        assert ok(call("GET", "/evenings/next/replies"))["in"] == players[:1]

        ok(call("PUT", "/evenings/march", {"date": "2026-03-14", "players": players}), 201)
        ok(call("POST", "/evenings/march/keys", {}), 201)
        organiser.goto(f"{public}/clubs/oak-lane/evenings/march")
        scorer = phone(organiser.locator("#scorer-link").input_value() + "&table=1")
        press(scorer, "Bunco by Ann")
        assert eventually(lambda: scorer.evaluate("Boolean(navigator.serviceWorker.controller)"))
        scorer.context.set_offline(True)
        scorer.reload()
        expect(scorer.locator("output")).to_have_text(["21", "0"])
