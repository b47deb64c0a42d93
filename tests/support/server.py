"""The real `bunco serve`, in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import requests

from tests.support.service import NAMES, OPERATOR, ClubClient

ROOT = Path(__file__).parents[2]
BUNCO = [sys.executable, "-m", "chalicelib.cli"]


class Running:
    follows_redirects = True

    def __init__(self, process, banner):
        self.process, self.banner = process, banner
        self.url = re.search(r"http://[\d.]+:\d+", banner)[0]

    def call(self, method, path, body=None, key=None, etag=None, headers=None):
        headers = {"Authorization": key and f"Bearer {key}", "If-Match": etag} | (headers or {})
        content = {"data": body} if isinstance(body, bytes) else {"json": body}
        answer = requests.request(
            method,
            self.url + path,
            headers=headers,
            timeout=60,
            allow_redirects=self.follows_redirects,
            **content,
        )
        mimetype = answer.headers.get("Content-Type", "").split(";")[0]
        parsed = answer.json() if "json" in mimetype and answer.content else None
        shared = {"status_code": answer.status_code, "headers": answer.headers, "text": answer.text}
        return SimpleNamespace(**shared, data=answer.content, json=parsed, mimetype=mimetype)

    def settle(self):
        """Its own pump does that; wait for the outcome with `eventually`."""

    def new_club(self, club_id="maple", names=NAMES, **settings):
        return ClubClient(self, club_id, names, settings)


def options_for(backend):
    return (
        ["--data", backend.store.path.parent]
        if hasattr(backend.store, "path")
        else ["--dynamodb", backend.store.table]
    )


@contextmanager
def serving(*arguments, operator=OPERATOR, command=BUNCO, env=None, **more):
    environment = os.environ | {"BUNCO_OPERATOR_KEY": operator or ""} | (env or {})
    command = [*command, "serve", "--port", "0", *map(str, arguments)]
    more = {"cwd": ROOT} | more
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, **more) as process:
        try:
            banner = os.read(
                process.stdout.fileno(), 1 << 16
            ).decode()  # printed in one piece, once it listens
            assert banner, "the server did not start"
            yield Running(process, banner)
        finally:
            process.terminate()
