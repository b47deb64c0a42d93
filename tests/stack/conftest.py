"""The whole stack on ministack, an emulator on loopback. Nothing here runs on AWS."""

import os
import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import boto3
import pytest

from tests.support.installed import install, wheel_in
from tests.support.server import ROOT, Running
from tests.support.service import OPERATOR

RELEASED = "f5485bf"
FITTED = Path(__file__).with_name("deploy_command.py")


class Gateway(Running):
    """Calls go to ministack's port, under the host name and the stage of the deployed address."""

    follows_redirects = False  # they name the deployed host, which only `follow` can reach

    def __init__(self, emulator, printed):
        address = urlsplit(re.search(r"Bunco is at (\S+)", printed)[1])
        self.stage = address.path
        self.api_id = address.hostname.split(".")[0]
        self.host = f"{self.api_id}.execute-api.localhost"
        self.url = emulator + self.stage

    def call(self, method, path, body=None, key=None, etag=None, headers=None):
        return super().call(method, path, body, key, etag, {"Host": self.host} | (headers or {}))

    def follow(self, link, **more):
        """Opens a link that the service gave out. It has to lead back through the same gateway."""
        address = urlsplit(link)
        assert address.netloc in ("", self.host), link
        assert address.path.startswith(f"{self.stage}/"), link
        return self.call("GET", f"{address.path.removeprefix(self.stage)}?{address.query}", **more)

    def sign_in(self, link):
        """Opens a link with a key. Returns a browser that keeps the cookie and loads the page it was sent to."""
        opened = self.follow(link)
        assert opened.status_code == 303, opened.text[:2000]
        cookie = opened.headers["Set-Cookie"]
        assert f"Path={self.stage};" in cookie
        return partial(self.follow, opened.headers["Location"], headers={"Cookie": cookie.split(";")[0]})


@pytest.fixture(scope="session")
def deploy(request, tmp_path_factory):
    if not request.config.getoption("ministack"):
        pytest.skip("the whole stack is deployed on ministack by make soak")
    emulator = request.getfixturevalue("ministack_url")
    environment = os.environ | {
        "AWS_ENDPOINT_URL": emulator,
        "BUNCO_OPERATOR_KEY": OPERATOR,
        "TESTS_PYTHON": sys.executable,
    }

    elsewhere = tmp_path_factory.mktemp("installed")
    python = install(elsewhere, wheel_in(elsewhere)) / "python"

    def run(stack, checkout=None):
        command, own_code = [python, FITTED, "deploy", "--email", "ops@example.com"], environment
        if checkout:
            command, own_code = [sys.executable, FITTED], environment | {"PYTHONPATH": str(checkout)}
        done = subprocess.run(
            [*command, "--stack", stack],
            cwd=checkout or elsewhere,
            env=own_code,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert checkout or "Checked: it answers" in done.stdout, done.stdout + done.stderr
        assert done.returncode == 0, done.stdout + done.stderr
        return Gateway(emulator, done.stdout)

    return run


@pytest.fixture
def aws(deploy, ministack_url):
    return partial(boto3.client, endpoint_url=ministack_url)


@pytest.fixture
def released(deploy, tmp_path):
    """A checkout of the released version, from the project's history."""
    archive = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, capture_output=True)
    assert archive.returncode == 0, f"The upgrade needs commit {RELEASED}. Try git fetch --unshallow."
    subprocess.run(["tar", "-x", "-C", tmp_path], input=archive.stdout, check=True)
    return tmp_path
