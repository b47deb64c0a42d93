"""The zip itself, with nothing but boto3 beside it, driven by events of the shape that AWS documents."""

import base64
import importlib.util
import io
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import parse_qs, urlencode

import click
import pytest
from werkzeug.test import TestResponse as Response

from chalicelib.aws.package import check_complete, package
from chalicelib.club.keys import key_hash
from chalicelib.local.backends import open_table
from tests.support.aws import moto_server
from tests.support.server import ROOT
from tests.support.service import OPERATOR, ClubClient, csv_rows, ok, page_table, refused
from tests.support.sheets import RESULTS
from tests.support.stack import passes_filter, table_from

ARCHITECTURE = "x86_64" if platform.machine() == "x86_64" else "arm64"
HOST = "abc123.execute-api.us-east-1.amazonaws.com"
RUNTIME = """
import json, sys
import app
for line in sys.stdin:
    handler, event = json.loads(line)
    print(json.dumps(getattr(app, handler)(event, None)), flush=True)
"""


@pytest.fixture(scope="module")
def built(everything, tmp_path_factory):
    folder = tmp_path_factory.mktemp("aws")
    package(folder, ARCHITECTURE)
    shutil.unpack_archive(folder / "deployment.zip", folder / "task")
    return folder


class Lambda:
    def __init__(self, process, template, feed):
        self.process, self.feed = process, feed
        self.paths = template["Resources"]["RestAPI"]["Properties"]["DefinitionBody"]["paths"]

    def invoke(self, handler, event):
        print(json.dumps([handler, event]), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def settle(self):
        facts = [
            record for record in self.feed.take() if passes_filter(record["dynamodb"]["Keys"]["pk"]["S"])
        ]
        assert self.invoke("stream", {"Records": facts}) == {"batchItemFailures": []}

    def call(self, method, target, body=None, key=None, etag=None, headers=None):
        path, _, query = target.partition("?")
        matches = {
            each: re.fullmatch(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", each), path) for each in self.paths
        }
        resource = next(
            each for each, match in matches.items() if match and method.lower() in self.paths[each]
        )
        headers = {
            "Host": HOST,
            "X-Forwarded-Proto": "https",
            **({"Authorization": f"Bearer {key}"} if key else {}),
            **(headers or {}),
        }
        content = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        event = {
            "resource": resource,
            "path": path,
            "httpMethod": method,
            "headers": headers,
            "multiValueHeaders": {name: [value] for name, value in headers.items()},
            "queryStringParameters": {name: values[-1] for name, values in parse_qs(query).items()} or None,
            "multiValueQueryStringParameters": parse_qs(query) or None,
            "pathParameters": matches[resource].groupdict() or None,
            "stageVariables": None,
            "requestContext": {
                "resourcePath": resource,
                "httpMethod": method,
                "path": "/live" + path,
                "stage": "live",
                "requestId": "request-1",
            },
            "body": content and base64.b64encode(content).decode(),
            "isBase64Encoded": content is not None,
        }
        answer = self.invoke("app", event)
        assert answer["isBase64Encoded"]
        return Response(
            base64.b64decode(answer["body"]),
            answer["statusCode"],
            answer["headers"] | answer["multiValueHeaders"],
            request=None,
        )


@pytest.fixture
def deployed(built, tmp_path, monkeypatch):
    for name in ("boto3", "botocore", "s3transfer", "jmespath", "dateutil", "urllib3", "six"):
        origin = Path(importlib.util.find_spec(name).origin)
        source = origin.parent if origin.name == "__init__.py" else origin
        (tmp_path / source.name).symlink_to(source)
    template = json.loads((built / "sam.json").read_text())
    with moto_server() as url, open(tmp_path / "log", "w") as log:
        monkeypatch.setenv("AWS_ENDPOINT_URL", url)
        table = table_from(template)
        settings = {"BUNCO_TABLE": table, "BUNCO_OPERATOR_KEY_HASH": key_hash(OPERATOR)}
        assert (
            settings.keys()
            == template["Resources"]["APIHandler"]["Properties"]["Environment"]["Variables"].keys()
        )
        bare = {"PYTHONPATH": f"{built / 'task'}{os.pathsep}{tmp_path}", "PYTHONTZPATH": ""}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log, "text": True}
        with subprocess.Popen(
            [sys._base_executable, "-S", "-P", "-c", RUNTIME], env=os.environ | settings | bare, **pipes
        ) as process:
            yield Lambda(process, template, open_table(table, create=False).feed)


def test_the_package(built, deployed, tmp_path):
    """One test, so that one worker builds once."""
    the_template_and_the_zip_are_sound(built)
    club = ClubClient(deployed, "maple", (), {})
    it_does_the_main_job(club, deployed)
    its_pages_work_under_a_stage(club, deployed)
    its_calendar_needs_no_header(club, deployed)
    it_draws_pictures(club, deployed)
    logged = (tmp_path / "log").read_text()
    assert {json.loads(line).get("request_id") for line in logged.splitlines()} == {"request-1", None}
    assert not re.search(f"{club.key}|{OPERATOR}|Sybil", logged)


def the_template_and_the_zip_are_sound(built):
    # W2531 says that the packaging Python is nearing its end on Lambda, which depends on the day.
    lint = [Path(sys.executable).with_name("cfn-lint"), "--ignore-checks", "W2531", "--", built / "sam.json"]
    assert subprocess.run(lint).returncode == 0
    names = zipfile.ZipFile(built / "deployment.zip").namelist()
    assert {importlib.util.cache_from_source(name) for name in names if name.endswith(".py")} <= set(names)
    assert "chalicelib/pictures/font/OFL.txt" in names
    assert not [
        name
        for name in names
        if name.startswith(("boto", "waitress", "click", "chalicelib/cli", "chalicelib/aws", "tests"))
    ]
    with pytest.raises(click.ClickException, match="lacks absent, pydantic_core"):
        check_complete(built / "task", "absent==1.0\n", ({"arm64", "x86_64"} - {ARCHITECTURE}).pop())


def it_does_the_main_job(club, deployed):
    ok(club.post("/imports", RESULTS.replace(",", "\t").replace("Nora", "Zoë").encode("utf-16")))
    assert (club.totals()["Sybil"], club.totals()["Zoë"]) == (2, 0)
    assert csv_rows(club.get("/exports/2026/standings.csv").data)[0]["player"] == "Sybil"
    assert page_table(club.page("/standings/2026-03").text)["Sybil"]["Points"] == "44"
    workbook = club.get("/exports/2026/league.xlsx").data
    assert zipfile.ZipFile(io.BytesIO(workbook)).testzip() is None
    assert ok(club.post("/imports", workbook))["same"] == 4
    assert refused(club.get("/evenings/none"), 404)["request_id"] == "request-1"
    assert ok(deployed.call("GET", "/v1/openapi.json"))["servers"] == [{"url": "/live"}]


def its_pages_work_under_a_stage(club, deployed):
    entered = deployed.call("GET", f"/clubs/maple?key={club.key}")
    assert entered.location == "/live/clubs/maple"
    assert re.search("Path=/live;.*Secure", entered.headers["Set-Cookie"])
    cookie = {"Cookie": entered.headers["Set-Cookie"].split(";")[0]}
    token = re.search(
        r'name="token" value="(\w+)"', deployed.call("GET", "/clubs/maple/roster", headers=cookie).text
    )[1]
    form = urlencode({"token": token, "drawing": "0" * 32, "date": "2026-04-11", "names": "Ann"}).encode()
    assert (
        deployed.call("POST", "/clubs/maple/new-evening", form, headers=cookie).location
        == "/live/clubs/maple/evenings/2026-04-11"
    )
    assert (
        f"https://{HOST}/live/clubs/maple/evenings/2026-04-11/score?key="
        in club.page("/evenings/2026-04-11").text
    )
    seen, waiting = set(), {"/live/"}
    while waiting:
        seen.add(link := waiting.pop())
        assert link.startswith("/live/")
        answer = deployed.call("GET", link.removeprefix("/live"), headers=cookie)
        assert answer.status_code in (200, 303) or link == "/live/start", link
        if answer.mimetype == "text/html":
            waiting |= set(re.findall(r'(?:href|src)="(/[^"#]*)', answer.text)) - seen
    static = ROOT / "chalicelib/web/static"
    assert any(link.endswith("/scorer.built.js") for link in seen)
    for path in static.rglob("*.*"):
        shipped = deployed.call("GET", f"/assets/any/{path.relative_to(static).as_posix()}")
        assert shipped.status_code == 200, path


def its_calendar_needs_no_header(club, deployed):
    club.evening("far-off", "2040-07-10", time="19:00")
    deployed.settle()
    address = ok(club.get("/me"))["calendar_url"].removeprefix(f"https://{HOST}/live")
    assert "DTSTART:20400711T020000Z" in deployed.call("GET", address).text


def it_draws_pictures(club, deployed):
    club.add("王芳")
    club.card("王芳", 3, 3, evening="2026-04-11")
    assert club.page("/evenings/2026-04-11/picture.png").data.startswith(b"\x89PNG")
    # These differ in their words alone, and without its font the library draws none.
    assert club.page("/standings/2020/picture.png").data != club.page("/standings/2021/picture.png").data
    ok(club.call("PATCH", "", {"public": True}))
    picture = f"https://{HOST}/live/clubs/maple/standings/2026-03/picture.png"
    assert f'property="og:image" content="{picture}"' in club.page("/standings/2026-03", key=None).text
