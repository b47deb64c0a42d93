import json
import os
import re
import shutil
import socket
import subprocess
import sys
from functools import partial

import pytest
import requests
from click.testing import CliRunner

from chalicelib.cli.main import bunco
from chalicelib.local.backends import open_folder, open_table
from chalicelib.service.backups.backup import read_backup
from chalicelib.service.backups.validation import validate_backup
from chalicelib.store import kinds
from tests.support.aws import eventually, moto_server
from tests.support.installed import install, wheel_in
from tests.support.server import BUNCO, ROOT, options_for, serving
from tests.support.service import Service, csv_rows, ok, page_table, table_path
from tests.support.sheets import RESULTS, SLIPS


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("chalicelib.logs.to_stderr", lambda _: None)

    def invoke(*arguments, status=0):
        outcome = CliRunner().invoke(bunco, list(map(str, arguments)), catch_exceptions=False)
        assert outcome.exit_code == status, outcome.output
        return outcome.output

    return invoke


def where(service):
    return options_for(service.backend)


def test_import_names_each_slip_and_takes_her_answers(service, run, tmp_path):
    club = service.new_club(names=())
    (tmp_path / "night.csv").write_text(SLIPS)
    command = ["import", "night.csv", "--date", "2026-03-14", *where(service)]
    assert re.findall(r"Line (\d+)", run(*command, status=1)) == ["4", "7", "8"]
    answers = ["--same", "Mab::Mabel", "--same", "Syybil::Sybil", "--fix", "D7:Sybil"]
    assert "Would import" in run(*command, *answers, "--dry-run")
    assert "2 new, 0 the same" in run(*command, *answers)
    assert ok(club.get("/standings/2026"))["players"][0]["wins"] == 2
    run("export", "2026", "results.csv", *where(service))
    assert (tmp_path / "maple-2026-results.csv").read_bytes() == club.get("/exports/2026/results.csv").data
    assert "recounted 1 evening" in run("rebuild", *where(service))


def test_a_club_moves_to_dynamodb_and_back_with_its_history_and_keys(laptop, on_moto, run, tmp_path):
    club = laptop.new_club()
    club.evening()
    club.record()
    club.card("Lou", 3, 3)
    ok(club.put(table_path(), club.result(b=30), etag="*"))
    before = club.standings()["players"], ok(club.get(table_path() + "/history"))
    back_home = Service(open_folder(tmp_path / "back", create=True))
    for number, (source, target) in enumerate([(laptop, on_moto), (on_moto, back_home)]):
        run("backup", f"{number}.bunco", *where(source))
        run("restore", f"{number}.bunco", *where(target))
        club.service = target
        assert (
            ok(club.get("/standings/2026-03"))["players"],
            ok(club.get(table_path() + "/history")),
        ) == before


def test_nothing_is_overwritten_silently(laptop, run, tmp_path):
    club = laptop.new_club()
    run("backup", "old.bunco", *where(laptop))
    club.add("Newcomer")
    assert "File exists" in run("backup", "old.bunco", *where(laptop), status=1)
    assert "--replace" in run("restore", "old.bunco", *where(laptop), status=1)
    listed = run("restore", "old.bunco", "--replace", *where(laptop))
    assert "organiser: Organiser, made by the operator" in listed
    assert "Newcomer" not in club.get("/players").text
    run("restore", next(tmp_path.rglob("replaced/maple/*.bunco")), "--club", "kept", *where(laptop))
    assert "Newcomer" in laptop.call("GET", "/v1/clubs/kept/players", key=club.key).text
    assert "--club: kept, maple" in run("backup", *where(laptop), status=1)
    run("delete", "kept", "--confirm", "kept", *where(laptop))
    assert run("clubs", *where(laptop)) == "maple\tMaple Street\n"
    ok(club.get("/keys", key=run("organiser-link", *where(laptop)).split("key=")[1].strip()))


def test_a_table_without_a_stream_can_be_backed_up(on_moto, run):
    on_moto.new_club()
    on_moto.backend.store.client.update_table(TableName="bunco", StreamSpecification={"StreamEnabled": False})
    assert "Wrote" in run("backup", "rescued.bunco", *where(on_moto))
    assert "no stream" in run("restore", "rescued.bunco", "--club", "again", *where(on_moto), status=1)


def test_a_damaged_club_keeps_no_other_from_being_listed_or_recounted(laptop, run):
    laptop.new_club("broken")
    laptop.new_club().evening()
    store = laptop.backend.store
    store.put(store.get(kinds.club("broken").key)._replace(body=b"damaged"), None)
    said = run("rebuild", *where(laptop), status=1)
    assert "broken: cannot be read" in said
    assert "maple: recounted 1 evening." in said
    assert "maple\tMaple Street" in run("clubs", *where(laptop))


def test_a_damaged_club_can_be_deleted_and_restored(laptop, run):
    club, store = laptop.new_club(), laptop.backend.store
    run("backup", "good.bunco", *where(laptop))
    store.put(store.get(kinds.club("maple").key)._replace(body=b"damaged"), None)
    assert "is damaged" in run("restore", "good.bunco", "--replace", *where(laptop), status=1)
    run("delete", "maple", "--confirm", "maple", *where(laptop))
    run("restore", "good.bunco", *where(laptop))
    assert len(ok(club.get("/players"))["players"]) == 12


def test_a_mistyped_folder_is_not_created(run, tmp_path):
    assert "no Bunco data" in run("rebuild", "--data", "typo", status=1)
    assert not (tmp_path / "typo").exists()


def does_the_main_job(server):
    club = server.new_club(names=())
    ok(club.post("/imports", RESULTS.encode()))
    assert eventually(lambda: club.totals().get("Sybil") == 2 and sum(club.totals().values()) == 6)
    assert page_table(club.page("/standings/2026-03").text)["Sybil"]["Points"] == "44"
    assert csv_rows(club.get("/exports/2026/standings.csv").data)[0]["wins"] == "2"


@pytest.mark.long
def test_serve_creates_a_dynamodb_table_and_follows_its_stream():
    with moto_server() as url, serving("--dynamodb", "league", env={"AWS_ENDPOINT_URL": url}) as server:
        does_the_main_job(server)


def test_a_damaged_club_does_not_keep_the_server_of_a_table_from_starting(monkeypatch):
    with moto_server() as url:
        monkeypatch.setenv("AWS_ENDPOINT_URL", url)
        service = Service(open_table("league", create=True))
        sound, store = service.new_club(), service.backend.store
        service.new_club("broken")
        store.put(store.get(kinds.club("broken").key)._replace(body=b"damaged"), None)
        with serving("--dynamodb", "league") as server:
            ok(server.call("GET", "/v1/clubs/maple/standings/2026", key=sound.key))


def test_the_first_start_prints_an_operator_key_that_lasts(tmp_path):
    with serving("--data", tmp_path, operator=None) as server:
        key = re.search(r"/start\?key=(\w+)", server.banner)[1]
    with serving("--data", tmp_path, operator=None) as server:
        ok(server.call("GET", "/v1/clubs", key=key))
    assert key not in server.banner
    assert not any(key.encode() in file.read_bytes() for file in tmp_path.iterdir())


@pytest.mark.long
def test_the_demo_has_a_year_of_evenings_and_leaves_her_data_alone(tmp_path):
    with serving("--demo", "--data", tmp_path) as server:
        season = ok(server.call("GET", "/v1/clubs/demo/standings/this-season"))
        links = re.findall(r"  http://[^/]+(\S+)", server.banner)
        assert [requests.get(server.url + link, timeout=60).status_code for link in links] == [200] * 6
        key = re.search(r"Member .*key=(\S+)", server.banner)[1]
        member = partial(requests.get, headers={"Authorization": f"Bearer {key}"}, timeout=60)
        club = f"{server.url}/v1/clubs/demo"
        planned = [night for night in member(f"{club}/evenings").json()["evenings"] if night["planned"]]
        first = min(night["id"] for night in planned)
        assert member(f"{club}/evenings/{first}/replies").json()["open_seats"] == 2
        assert (len(planned), len(member(f"{club}/contacts").json()["contacts"])) == (12, 15)
        organiser = re.search(r"Organiser .*key=(\S+)", server.banner)[1]
        backup = member(f"{club}/backup", headers={"Authorization": f"Bearer {organiser}"}).content
    assert not validate_backup(read_backup(backup))
    assert season["evenings"] == 13
    assert any(player["sub"] for player in season["players"])
    assert list(tmp_path.iterdir()) == []


def test_a_port_in_use_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*BUNCO, "serve", "--data", tmp_path, "--port", str(taken.getsockname()[1])]
        outcome = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert (outcome.returncode, "is in use" in outcome.stderr, "Traceback" in outcome.stderr) == (
        1,
        True,
        False,
    )


def serves_outside_the_checkout(commands, folder):
    with serving("--data", folder / "data", command=[commands / "bunco"], cwd=folder) as server:
        does_the_main_job(server)
        assert server.call("GET", "/assets/any/site.css").status_code == 200
        club = server.new_club("drawn")
        # They differ in their words alone, which need the font.
        assert club.page("/standings/2020/picture.png").data != club.page("/standings/2021/picture.png").data


@pytest.mark.usefixtures("everything")
@pytest.mark.parametrize("version", ["3.11", "3.15"])
def test_the_wheel_does_the_main_job_on_the_oldest_and_the_newest_python(tmp_path, version):
    python = sys.executable
    if not sys.version.startswith(version):
        if not shutil.which("micromamba"):
            pytest.skip(f"micromamba is not installed, so Python {version} cannot be fetched")
        create = ["micromamba", "create", "-q", "-y", "-p", tmp_path / "python", "-c", "conda-forge"]
        subprocess.run([*create, f"python={version}"], check=True)
        python = tmp_path / "python/bin/python"
    serves_outside_the_checkout(install(tmp_path, wheel_in(tmp_path), python), tmp_path)


@pytest.mark.usefixtures("everything")
def test_an_install_from_git_does_the_main_job(tmp_path):
    serves_outside_the_checkout(install(tmp_path, f"git+{ROOT.as_uri()}"), tmp_path)


@pytest.mark.usefixtures("everything")
def test_the_dockerfiles_steps_work_without_an_engine(tmp_path):
    """Its files, its install and its command. Its base image and its user are not tried."""
    steps = [line.split(" ", 1) for line in (ROOT / "Dockerfile").read_text().splitlines()]
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "image"], check=True)
    environment = {"PATH": f"{tmp_path / 'image/bin'}{os.pathsep}{os.environ['PATH']}"}
    (tmp_path / "src").mkdir()
    for step, words in steps:
        if step == "COPY":
            *sources, target = words.split()
            subprocess.run(["cp", "-r", *sources, tmp_path / "src" / target], cwd=ROOT, check=True)
        elif step == "RUN" and words.startswith("pip"):
            subprocess.run(words.split(), cwd=tmp_path / "src", env=os.environ | environment, check=True)
    program, serve, *options = json.loads(dict(steps)["CMD"])
    assert (serve, options) == ("serve", ["--host", "0.0.0.0"])
    with serving(
        command=[program], env=environment | {"BUNCO_DATA": str(tmp_path / "data")}, cwd=tmp_path
    ) as server:
        does_the_main_job(server)


@pytest.mark.usefixtures("everything")
@pytest.mark.parametrize(
    "computer",
    ["x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin"],
)
def test_windows_and_macos_need_no_compiler(tmp_path, computer):
    wheels_only = ["--only-binary", ":all:", "--python-platform", computer, "--python-version", "3.14"]
    command = [sys.executable, "-m", "uv", "pip", "install", "--dry-run", "--target", tmp_path, *wheels_only]
    subprocess.run([*command, "-r", ROOT / "requirements-run.txt"], check=True)


def test_every_club_is_backed_up_into_a_file_of_its_own(laptop, tmp_path):
    for club_id in ("maple", "oak"):
        laptop.new_club(club_id)
    command = [*BUNCO, "backup", "--all", tmp_path / "all", *options_for(laptop.backend)]
    subprocess.run(command, cwd=ROOT, check=True)
    assert [read_backup(file.read_bytes()).id for file in sorted((tmp_path / "all").iterdir())] == [
        "maple",
        "oak",
    ]
